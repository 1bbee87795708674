"""Find the few that fail among many changes, with few runs of Lean."""

from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)
Why = TypeVar("Why")


def batches(items: Iterable[tuple[Item, int, Hashable]]) -> list[list[Item]]:
    """Each item comes with the place that it changes and its sort. A batch has one sort, each place once."""
    found: dict[Hashable, list[Item]] = {}
    taken: Counter[Hashable] = Counter()
    for item, place, sort in items:
        taken[place, sort] += 1
        found.setdefault((sort, taken[place, sort]), []).append(item)
    return list(found.values())


async def sift(
    items: Sequence[Item],
    objections: Callable[[Sequence[Item]], Awaitable[dict[Item | None, Why]]],
    *,
    jointly: bool,
) -> dict[Item, Why]:
    """Those that fail, each with its objection.

    `objections` tries some together, and files what it cannot pin on one of them under None. With `jointly`,
    all that are left have passed together. Otherwise each has passed in some company.
    """
    kept: list[Item] = []
    failed: dict[Item, Why] = {}
    groups = [list(items)]
    while groups:
        if not (group := groups.pop()):
            continue
        found = await objections([*kept, *group])
        if not found:
            kept += group if jointly else []
        elif blamed := {it: found[it] for it in group if it in found}:
            failed |= blamed
            groups.append([it for it in group if it not in blamed])
        elif len(group) == 1:
            failed[group[0]] = next(iter(found.values()))
        else:
            groups += [group[len(group) // 2 :], group[: len(group) // 2]]
    return failed
