"""From a text and a choice of goals to a request, before Lean runs."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

from harness.errors import UserError
from harness.goals.model import GoalSet
from harness.goals.selection import Selection
from harness.lean.allowed import require_allowed
from harness.scoring.arguments import Arguments
from harness.scoring.choice import Choice, goals_by_name
from harness.scoring.history import History
from harness.scoring.limits import Limits
from harness.scoring.request import OnProgress, ScoreRequest
from harness.scoring.validity import check_against, require_valid


def prepared(
    given: Arguments, on_progress: OnProgress | None, part: Choice | None
) -> tuple[ScoreRequest, str]:
    """The request and, for a file, the key of its goals in the history."""
    text, selection, limits, submission = given
    if not (part is None or isinstance(part, Choice)):
        raise UserError("`part` takes a `Part(goals, families, only_open)`, from harness.service.part.")
    request = request_for(text, selection, limits, on_progress)
    checked = require_valid(check_against(request.text, request.goal_sets))
    goals_key, closed, only = "", part.closed_before if part else None, None
    if submission:
        goals_key = selection.key()
        try:
            closed = History(submission).closed_last_time(goals_key)
        except UserError:
            # Otherwise the history only orders the work, and recording the run reports the fault.
            if part and part.only_open:
                raise
    if part and not part.is_whole:
        only = part.names(
            goals_by_name(request.goal_sets, name_seeds=request.name_seeds), request.label, closed
        )
    known = frozenset(closed or ())
    return dataclasses.replace(
        request, findings=checked.findings, closed_last_time=known, only=only
    ), goals_key


def request_for(
    text: str, selection: Selection, limits: Limits, on_progress: OnProgress | None
) -> ScoreRequest:
    if not (on_progress is None or callable(on_progress)):
        raise UserError("`on_progress` takes a function.")
    return ScoreRequest(
        # An editor's buffer may hold half a surrogate pair, and a file's name need not be UTF-8.
        text=text.encode(errors="replace").decode(),
        label=selection.label.encode(errors="replace").decode(),
        goal_sets=tuple(runnable_sets(selection)),
        limits=limits,
        name_seeds=bool(selection.seeds),
        on_progress=on_progress,
    )


def runnable_sets(selection: Selection) -> Iterator[GoalSet]:
    """Those that Lean is about to run."""
    if selection.problems is not None:
        require_allowed(Path(selection.problems))
    return selection.goal_sets()
