"""See inside a tactic: what each alternative does, and where each open goal is stuck."""

from typing import Unpack

from harness.goals.selection import Selection
from harness.scoring.arguments import AnyPath, Options, Text
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.request import OnProgress
from harness.scoring.scorer import Scorer
from harness.scoring.tactic_profile.model import TacticProfile
from harness.service.part import WHOLE, Part


async def profile(
    scorer: Scorer,
    text: Text,
    selection: Selection | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
    on_progress: OnProgress | None = None,
    submission: AnyPath | None = None,
    part: Part = WHOLE,
    **options: Unpack[Options],
) -> TacticProfile:
    """A score, unless the scorer remembers it, and then one watched run."""
    request = await scorer.prepare(
        text, selection, limits=limits, on_progress=on_progress, submission=submission, part=part, **options
    )
    report = await scorer.engine.score(request)
    return await scorer.engine.profile(request, report, report.goals)
