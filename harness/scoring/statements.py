"""Load a goal set's preambles and statements into a worker, before any submission has a say in them."""

import asyncio
import itertools
from bisect import bisect_right
from dataclasses import dataclass

from harness.errors import UserError
from harness.goals.model import Goal, GoalSet
from harness.lean.protocol import GoalStated, GoalText, LeanError, ReadCommands, StateGoals
from harness.lean.worker import Worker
from harness.profiles.challenge import SECONDS
from harness.profiles.challenge_judge import head_of
from harness.text.phrases import some_of

_NAMED_STATEMENTS = 5
_MATHLIB_TYPES = {"ℕ": "Nat", "ℤ": "Int", "ℚ": "Rat", "ℝ": None, "ℂ": None}


class BrokenGoalError(UserError):
    """A preamble or a statement does not elaborate, which is not the tactic's fault."""


@dataclass(frozen=True)
class Statements:
    key: int
    names: list[str]
    """The theorems' names: the ids, where Lean can use them."""
    auto_bound: list[list[str]]
    preamble_exits: bool
    preamble_axiom_lines: list[str]


async def load_statements(worker: Worker, goal_set: GoalSet) -> Statements:
    async def load(key: int) -> Statements:
        loop = asyncio.get_running_loop()
        clock = loop.call_later(SECONDS, worker.kill, f"Lean was stopped after {SECONDS} s")
        try:
            read = await worker.ask(ReadCommands(key, await worker.imports(), head_of(goal_set.preambles)))
            if read.output.errors:
                raise _broken_preamble(goal_set, read.output.errors[0])
            stated = await worker.ask(StateGoals(key, key, _texts(goal_set.goals)))
        finally:
            clock.cancel()
        if any(it.error for it in stated):
            raise _broken_statements(goal_set, stated)
        names, auto_bound = [it.name for it in stated], [it.auto_bound for it in stated]
        return Statements(key, names, auto_bound, read.exits, read.output.axiom_lines)

    return await worker.keep(goal_set, load)


def auto_bound_note(goal_set: GoalSet, statements: Statements) -> str | None:
    pairs = [it for it in zip(goal_set.goals, statements.auto_bound, strict=True) if it[1]]
    if not pairs:
        return None
    places = some_of([f"{', '.join(f'`{name}`' for name in names)} in {goal.id}" for goal, names in pairs])
    advice = _mathlib_advice(" ".join(name for _, names in pairs for name in names))
    return (
        f"Lean made a new variable of each name that a statement does not bind: {places}. "
        f"The judge does the same, but the statement may not say what was meant.{advice}"
    )


def _texts(goals: tuple[Goal, ...]) -> list[GoalText]:
    ids = {goal.id for goal in goals}
    spare = (name for number in itertools.count(1) if (name := f"dmi_goal_{number}") not in ids)
    return [GoalText(goal.id, name, goal.sig) for goal, name in zip(goals, spare, strict=False)]


def _mathlib_advice(text: str) -> str:
    return "".join(
        f" Core Lean has no `{symbol}`" + (f": write `{name}`." if name else ", which needs Mathlib.")
        for symbol, name in _MATHLIB_TYPES.items()
        if symbol in text
    )


def _broken_preamble(goal_set: GoalSet, error: LeanError) -> BrokenGoalError:
    preambles, place = goal_set.preambles, error.range
    first_lines = list(itertools.accumulate((text.count("\n") + 1 for text in preambles), initial=2))
    index = min(max(bisect_right(first_lines, place.line) - 1, 0), len(preambles) - 1)
    # The parser notices an unfinished preamble only at the first word of the next.
    if index and (place.line, place.column) == (first_lines[index], 0) and "expected" in error.text:
        index -= 1
    goal = next(goal for goal in goal_set.goals if goal.preamble == preambles[index])
    return BrokenGoalError(
        f"The preamble of goal {goal.id} does not elaborate, so nothing was scored."
        f"{_mathlib_advice(goal.preamble)} Lean says: {error.text}"
    )


def _broken_statements(goal_set: GoalSet, stated: list[GoalStated]) -> BrokenGoalError:
    ids_by_cause: dict[str, list[str]] = {}
    for goal, it in zip(goal_set.goals, stated, strict=True):
        if it.error:
            ids_by_cause.setdefault(_mathlib_advice(goal.sig).strip() or it.error, []).append(goal.id)
    causes = list(ids_by_cause.items())
    lines = [
        f"The statement of goal {some_of(ids)} does not elaborate: {cause}"
        for cause, ids in causes[:_NAMED_STATEMENTS]
    ]
    if more := [each for _, ids in causes[_NAMED_STATEMENTS:] for each in ids]:
        lines.append(f"Nor do those of {some_of(more)}.")
    return BrokenGoalError("\n".join([*lines, "Nothing was scored: this is the problems file's fault."]))
