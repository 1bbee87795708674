"""A goal, and a set of them as the judge would receive it."""

import msgspec

FAMILIES = ("arith", "list", "length", "modular", "bounds", "recursive")


class Goal(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    sig: str
    """Binders, colon and statement."""
    family: str
    hard: bool = False
    preamble: str = ""
    """The definitions that the statement needs."""
    family_inferred: bool = False
    shape: str | None = None
    """The generator's name for the form of the statement."""
    reference_proof: str | None = None
    """An unindented tactic block that proves a generated goal; never written to a problems file."""
    as_written: tuple[str, str] | None = None
    """The `sig` and `preamble` of the problems file, which the judge uses, if we had to clean them up."""


class GoalSet(msgspec.Struct, frozen=True, kw_only=True):
    goals: tuple[Goal, ...]
    seed: int | None = None
    tier: str | None = None

    @property
    def preambles(self) -> tuple[str, ...]:
        """Each distinct preamble once, in the order in which the judge writes them."""
        return tuple(dict.fromkeys(goal.preamble for goal in self.goals if goal.preamble))
