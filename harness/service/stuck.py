"""Where a report's first open goals are stuck, at the cost of running only those again."""

from contextlib import suppress

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.limits import Limits
from harness.scoring.report import Report
from harness.scoring.request import OnProgress
from harness.scoring.scorer import Scorer
from harness.scoring.tactic_profile.model import TacticProfile

STUCK_GOALS = 3


async def stuck_states(
    scorer: Scorer,
    text: str,
    selection: Selection,
    report: Report,
    *,
    limits: Limits,
    on_progress: OnProgress | None = None,
    most: int = STUCK_GOALS,
) -> TacticProfile | None:
    """Goals that the last edit lost come first. One that timed out is too dear to run again unasked."""
    lost = set(report.change.lost if report.change else ())
    goals = sorted((it for it in report.goals if it.status == "open"), key=lambda it: it.name not in lost)
    if not goals[:most] or report.does_not_compile:
        return None
    # The report is finished, and is worth more than the states.
    with suppress(UserError):
        request = await scorer.prepare(text, selection, limits=limits, on_progress=on_progress)
        return await scorer.engine.profile(request, report, goals[:most])
    return None
