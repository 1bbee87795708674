"""`dmi/status`: the state of each submission, for the clients that draw more than LSP can."""

from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission


def register(server: DmiServer) -> None:
    sent: WeakKeyDictionary[Submission, object] = WeakKeyDictionary()

    def notify(submission: Submission) -> None:
        if not server.editor.wants_status:
            return
        state, text = _state(server, submission)
        news = state, text, submission.tactic, submission.scored, submission.explained
        if sent.get(submission) == news:
            return
        sent[submission] = news
        status: dict[str, Any] = {"uri": submission.uri, "state": state, "text": text}
        if submission.tactic:
            status["tactic"] = server.to_json(submission.tactic)
        if state in ("scored", "stale"):
            status |= _results(submission)
        server.protocol.notify("dmi/status", status)

    server.observe(notify)


def _state(server: DmiServer, submission: Submission) -> tuple[str, str]:
    if not submission.is_open:
        return "closed", ""
    if run := server.runs.visible(submission):
        return "running", f"{run.title.lower()}…"
    if not submission.checked.valid:
        return "invalid", "invalid"
    if submission.scored is None:
        return "unscored", "not scored"
    headline = submission.scored.result.headline
    return ("stale", f"{headline} (stale)") if submission.is_stale else ("scored", headline)


def _results(submission: Submission) -> dict[str, Any]:
    from harness.render.markdown import goal_reasons

    assert submission.scored
    results = {"report": msgspec.to_builtins(submission.scored.result)}
    if explanation := submission.explanation_of_report:
        results["reasons"] = {goal.name: goal_reasons(goal, explanation) for goal in explanation.open_goals}
    return results
