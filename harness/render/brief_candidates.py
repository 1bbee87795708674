"""Tried candidates, for an agent."""

from collections.abc import Iterator

from msgspec.structs import replace

from harness.render.lines import Line, line
from harness.service.candidates import Candidate, Candidates
from harness.service.generated import described
from harness.text.phrases import one_line, some_of


def candidate_views(tried: Candidates) -> Iterator[Candidates]:
    """The whole, and then with short texts. Where some must go, the best come first."""
    yield tried
    short = replace(tried, tactics=[replace(it, tactic=one_line(it.tactic)) for it in tried.tactics])
    yield short
    yield replace(short, tactics=sorted(short.tactics, key=_rank))


def candidate_lines(tried: Candidates) -> Iterator[Line]:
    """The best first, each under its number in the order given."""
    yield line(f"Together they close {tried.union}/{tried.total} on {described(tried.goal_set)}.", "bold")
    for it in sorted(tried.tactics, key=_rank):
        only = f", alone closes {some_of(it.only, 4)}" if it.only and len(tried.tactics) > 1 else ""
        why = f". {one_line(it.reason, 200)}" if it.reason else ""
        outcome = f"error {one_line(it.error, 200)}" if it.error else f"{it.heartbeats} heartbeats{only}{why}"
        yield line(f"#{it.number} `{one_line(it.tactic)}`: {it.solved} closed, {outcome}")


def unclosed_lines(tried: Candidates) -> list[Line]:
    names = one_line(some_of(tried.unclosed, 40), 800)
    return [line(f"No candidate closes {names}.")] if tried.unclosed else []


def candidate_alarms(tried: Candidates) -> list[str]:
    numbers = [f"#{it.number}" for it in tried.tactics if it.judge_counts_fewer]
    return (
        [f"The judge would count fewer goals for {some_of(numbers, 20)}: see each error."] if numbers else []
    )


def _rank(it: Candidate) -> tuple[bool, int, int]:
    return bool(it.error), -it.solved, it.heartbeats
