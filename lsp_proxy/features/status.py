"""`dmi/status`: the state of each submission, for the clients that draw more than LSP can."""

from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from harness.render import wording
from harness.render.markdown import goal_reasons
from harness.render.tactic_profile import stuck_text
from harness.scoring.report import Report
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission


def register(server: DmiServer) -> None:
    sent: WeakKeyDictionary[OpenSubmission, object] = WeakKeyDictionary()

    def notify(submission: OpenSubmission) -> None:
        if not server.editor.wants_status:
            return
        state, text = _state(server, submission)
        results = submission.scored, submission.explained, submission.profiled, submission.current_part
        news = state, text, submission.tactic, results
        if sent.get(submission) == news:
            return
        sent[submission] = news
        status: dict[str, Any] = {"uri": submission.uri, "state": state, "text": text}
        if submission.tactic:
            status["tactic"] = server.to_json(submission.tactic)
        if state in ("scored", "stale"):
            status |= _results(submission)
        if state != "running" and (part := submission.current_part):
            status["part"] = {"text": part_title(part), "report": msgspec.to_builtins(part)}
        server.protocol.notify("dmi/status", status)

    server.submissions.observe(notify)


def judge_warnings(report: Report) -> list[str]:
    """Short marks that go wherever the total does, when the judge would not give that total."""
    return list(dict.fromkeys(f"⚠ {finding.code}" for finding in report.judge_errors))


def part_title(part: Report) -> str:
    """It is worded unlike a total, so that nobody takes it for one."""
    change = (
        f" (+{len(it.gained)}, -{len(it.lost)})" if (it := part.change) and (it.gained or it.lost) else ""
    )
    counts = f"part run of {part.total} in {part.part_of} goals: {part.solved} closed{change}"
    return " ".join([counts, *judge_warnings(part)])


def _state(server: DmiServer, submission: OpenSubmission) -> tuple[str, str]:
    if not submission.is_open:
        return "closed", ""
    if run := server.runs.visible(submission):
        return "running", server.runs.forecast(submission) or f"{run.kind.title.lower()}…"
    if not submission.checked.valid:
        return "invalid", "invalid"
    if submission.scored is None:
        return "unscored", "not scored"
    report = submission.scored.value
    headline = " ".join([report.headline, *judge_warnings(report)])
    return ("stale", f"{headline} (stale)") if submission.is_stale else ("scored", headline)


def _results(submission: OpenSubmission) -> dict[str, Any]:
    assert submission.scored
    report = submission.scored.value
    results = {
        "report": msgspec.to_builtins(report),
        "goalSet": wording.goals_of(report),
        "judgeCountsFewer": bool(report.judge_errors),
    }
    if explanation := submission.explanation_of_report:
        results["reasons"] = {goal.name: goal_reasons(goal, explanation) for goal in explanation.open_goals}
    if profile := submission.profile_of_report:
        results["stuck"] = {goal.name: stuck_text(goal, profile) for goal in profile.open_goals}
    return results
