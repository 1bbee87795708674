"""Recognise a problems file that we generated."""

from harness.errors import UserError
from harness.goals.selection import Selection


def origin_of(file: Selection) -> Selection:
    """The generated set that a problems file is. Only that set has the reference proofs."""
    given = next(file.goal_sets())
    if given.seed is not None:
        origin = Selection(seed=given.seed, count=len(given.goals), tier=given.tier)
        pairs = zip(given.goals, next(origin.goal_sets()).goals, strict=True)
        if all((it.id, it.sig, it.preamble) == (ours.id, ours.sig, ours.preamble) for it, ours in pairs):
            return origin
    raise UserError(f"{file.label} is not a set that this version generates, so it has no reference proofs.")
