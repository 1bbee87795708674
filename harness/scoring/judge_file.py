"""The one file that the judge writes, and how it reads Lean's answer."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import msgspec

from harness.goals.model import SET_SIZE, Goal, GoalSet
from harness.scoring.limits import JUDGE_HEARTBEATS

STANDARD_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
TACTIC = "dmi_auto"
# Past this, a weak tactic's errors alone would end the judge's Lean.
_LARGEST_SINGLE_FILE = 100


@dataclass(frozen=True)
class Sheet:
    """The goals that share a file, under the preambles of their whole set."""

    head: str
    goals: tuple[Goal, ...]
    goal_set: GoalSet = field(compare=False)
    above: str = ""
    """A submission that is read before the head, and so only once for many sheets."""


class Layout(msgspec.Struct):
    """The line on which each command begins, counted from 1 at the submission's first."""

    theorems: list[int]
    prints: list[int]


def head_of(preambles: Iterable[str]) -> str:
    """All that stands above the submission."""
    return f"set_option maxHeartbeats {JUDGE_HEARTBEATS}\n" + "\n".join(preambles) + "\n"


def sheets_of(goal_set: GoalSet) -> Iterator[Sheet]:
    head, goals = head_of(goal_set.preambles), goal_set.goals
    size = SET_SIZE if len(goals) > _LARGEST_SINGLE_FILE else _LARGEST_SINGLE_FILE
    for start in range(0, len(goals), size):
        yield Sheet(head, goals[start : start + size], goal_set)


def theorem_text(name: str, sig: str, proof: str = TACTIC) -> str:
    return f"theorem {name} {sig} := by\n  " + proof.replace("\n", "\n  ")


def body_of(submission: str, names: Sequence[str], theorems: Sequence[str]) -> tuple[str, Layout]:
    """The file from the submission down."""
    parts = [submission, "", *theorems, "", *(f"#print axioms {name}" for name in names), ""]
    starts = list(accumulate((part.count("\n") + 1 for part in parts), initial=1))
    first_print = 3 + len(theorems)
    return "\n".join(parts), Layout(
        starts[2 : first_print - 1], starts[first_print : first_print + len(names)]
    )


def printed_axioms(name: str, output: str) -> list[str] | None:
    """The axioms that the judge would read for this theorem, or None if it would find no answer."""
    if f"'{name}' does not depend on any axioms" in output:
        return []
    listed = re.search(rf"'{re.escape(name)}' depends on axioms: \[([^]]*)\]", output)
    return [axiom.strip() for axiom in listed[1].split(",")] if listed else None


def judge_accepts(axioms: Iterable[str] | None) -> bool:
    return axioms is not None and STANDARD_AXIOMS.issuperset(axioms)


def fingerprint(closed_ids: Iterable[str]) -> str:
    return hashlib.sha256(msgspec.json.encode(sorted(closed_ids))).hexdigest()[:16]
