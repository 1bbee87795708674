"""A list of goals as styled lines."""

from collections import Counter
from collections.abc import Iterator

from harness.render.escaping import word
from harness.render.lines import Line, line, quoted
from harness.service.generated import described
from harness.service.listing import GoalListing
from harness.text.phrases import one_line, plural, some_of


def goal_lines(listing: GoalListing) -> Iterator[Line]:
    """The statements come first, and then each definition once."""
    families = [f"{word(name)} {count}" for name, count in Counter(it.family for it in listing.goals).items()]
    of_listed = "" if listing.total == len(listing.goals) else f" Among the first {len(listing.goals)}"
    yield line(f"{plural(listing.total, 'goal')} of {described(listing.goal_set)}.", "bold")
    yield line(f"Families{of_listed.lower()}: {some_of(families, 12)}.")
    for it in listing.goals:
        yield line(f"{word(it.id)}{it.name.removeprefix(it.id)} {one_line(it.sig, 300)}")
    for preamble in dict.fromkeys(it.preamble for it in listing.goals):
        yield from quoted(preamble, 0, most=60)
