"""`dmi/status`: the state of each submission, for the clients that draw more than LSP can."""

from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from harness.render import wording
from harness.render.markdown import goal_reasons
from harness.render.tactic_profile import stuck_text
from harness.scoring.report import Report
from harness.service.generated import described
from lsp_proxy.server.record import set_name
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_CANCELLING = "cancelling…"


def register(server: DmiServer) -> None:
    sent: WeakKeyDictionary[OpenSubmission, object] = WeakKeyDictionary()
    verdicts_sent_for: WeakKeyDictionary[OpenSubmission, object] = WeakKeyDictionary()

    def notify(submission: OpenSubmission) -> None:
        if not server.editor.wants_status:
            return
        state, text = _state(server, submission)
        record, present = submission.record, (submission.judged_text, server.problems_stamps(submission))
        # A run sends its own verdicts one by one, so until it ends only a change of its input is news.
        verdicts = (
            present if state == "running" else [record.revision, *(it.stale for it in submission.verdicts)]
        )
        results = submission.scored, submission.explained, submission.profiled, submission.current_part
        news = state, text, submission.tactic, results, verdicts
        if sent.get(submission) == news:
            return
        sent[submission] = news
        status: dict[str, Any] = {"uri": submission.uri, "state": state, "text": text}
        if text == _CANCELLING:
            status["cancelling"] = True
        if submission.tactic:
            status["tactic"] = server.to_json(submission.tactic)
        if state in ("scored", "stale"):
            status |= _results(submission)
        if state != "running" and (part := submission.current_part):
            status["part"] = {"text": part_title(part), "report": msgspec.to_builtins(part)}
        if state != "closed" and (state != "running" or verdicts_sent_for.get(submission) != present):
            status["verdicts"] = _verdicts(submission)
        verdicts_sent_for[submission] = present
        server.protocol.notify("dmi/status", status)

    server.submissions.observe(notify)


def judge_warnings(report: Report) -> list[str]:
    """Short marks that go wherever the total does, when the judge would not give that total."""
    return list(dict.fromkeys(f"⚠ {finding.code}" for finding in report.judge_errors))


def _total(report: Report) -> str:
    return " ".join([report.headline, *judge_warnings(report)])


def stale_title(report: Report) -> str:
    return f"{_total(report)} (stale)"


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
    if server.runs.is_stopping(submission):
        return "running", _CANCELLING
    if not submission.checked.valid:
        return "invalid", "invalid"
    if submission.scored is None:
        return "unscored", "not scored"
    report = submission.scored.value
    return ("stale", stale_title(report)) if submission.is_stale else ("scored", _total(report))


def _verdicts(submission: OpenSubmission) -> dict[str, Any]:
    selection = submission.record.selection
    goals = [
        {key: getattr(it.goal, key) for key in ("name", "id", "family", "sig", "status", "message", "ms")}
        | ({} if it.goal.seed is None else {"seed": it.goal.seed})
        | {"stale": it.stale, "why": it.why}
        for it in submission.verdicts
    ]
    name, label = (set_name(selection), described(selection.label)) if selection else ("", "")
    return {"set": name, "label": label, "goals": goals}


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
