"""Some of a selection's goals: `--goal`, `--family` and `--only-open`."""

import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from harness.errors import UserError
from harness.goals.model import Goal
from harness.service.generated import described
from harness.text.phrases import some_of


@dataclass(frozen=True)
class Part:
    """`goals` and `families` add up, and `only_open` narrows what they give."""

    goals: Sequence[str] = ()
    """An id stands for that goal of every seed, and a name such as `list_1 (seed 3)` for one."""
    families: Sequence[str] = ()
    only_open: bool = False
    closed_before: frozenset[str] | None = None
    """What the last whole run closed, from a caller that keeps it for a text with no history."""

    def __post_init__(self) -> None:
        for name in ("goals", "families"):
            given = getattr(self, name)
            names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
            if given is not None and not all(isinstance(it, str) for it in names):
                raise UserError(f"`{name}` takes a name or a list of names, not {reprlib.repr(given)}.")
            object.__setattr__(self, name, () if given is None else names)

    @property
    def is_whole(self) -> bool:
        return not (self.goals or self.families or self.only_open)

    def names(
        self, goals: Mapping[str, Goal], label: str, closed_last_time: Collection[str] | None
    ) -> frozenset[str]:
        """The chosen ones among the names of `goals`. There is at least one, or else a `UserError`."""
        label = described(label)
        _require("goal", self.goals, [*(it.id for it in goals.values()), *goals], label)
        _require("family", self.families, [it.family for it in goals.values()], label)
        wanted = set(self.goals)
        names = frozenset(
            name for name, it in goals.items() if {name, it.id} & wanted or it.family in self.families
        ) or frozenset(goals)
        if not self.only_open:
            return names
        if closed_last_time is None:
            raise UserError(
                f"No goal is known to be open: there is no whole run of this submission on {label}. "
                "Score it on all the goals first."
            )
        if names := names.difference(closed_last_time):
            return names
        raise UserError(f"There is nothing to run: the last whole run on {label} closed all these goals.")


WHOLE = Part()


def _require(kind: str, asked: Sequence[str], present: Sequence[str], label: str) -> None:
    known = dict.fromkeys(present)
    for name in asked:
        if name not in known:
            near = get_close_matches(name[:200], list(known)[:2000])
            offer = f"Did you mean {' or '.join(near)}?" if near else f"It has {some_of(list(known))}."
            raise UserError(f"There is no {kind} {name} in {label}. {offer}")
