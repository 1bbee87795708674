"""Our generated goals: as a file, and told from others."""

import re

from harness.errors import UserError
from harness.goals.problems import encode_problems
from harness.goals.selection import DEFAULT_SEED, Selection

_DEFAULT_SET = re.compile(rf"seed {DEFAULT_SEED}(, \d+ goals?)?")


def described(label: str) -> str:
    """The label for a reader, who may take our seed 1 for the challenge's public set, also a seed 1."""
    return f"{label} (ours, not the challenge's public set)" if _DEFAULT_SET.fullmatch(label) else label


def problems_file(selection: Selection) -> tuple[bytes, int]:
    """Its content, and the number of its goals."""
    goal_set = next(selection.goal_sets())
    return encode_problems(goal_set), len(goal_set.goals)


def origin_of(file: Selection) -> Selection:
    """The generated set that a problems file is. Only that set has the reference proofs."""
    given = next(file.goal_sets())
    if given.seed is not None:
        origin = Selection(seed=given.seed, count=len(given.goals), tier=given.tier)
        pairs = zip(given.goals, next(origin.goal_sets()).goals, strict=True)
        if all((it.id, it.sig, it.preamble) == (ours.id, ours.sig, ours.preamble) for it, ours in pairs):
            return origin
    raise UserError(f"{file.label} is not a set that this version generates, so it has no reference proofs.")
