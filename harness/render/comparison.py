"""Tactics side by side."""

from collections.abc import Iterator

from harness.render import wording
from harness.render.lines import Line, line, table
from harness.render.terminal import alarm_lines, finding_lines
from harness.service.comparison import Comparison
from harness.service.generated import described
from harness.text.phrases import plural, some_of


def comparison_lines(comparison: Comparison) -> Iterator[Line]:
    gained, lost = comparison.gained, comparison.lost
    goals = f"{plural(comparison.total, 'goal')} of {described(comparison.goal_set)}"
    yield [(f"B gains {len(gained)} and loses {len(lost)}", "bold"), (f" against A, on {goals}", "")]
    rows = [
        [letter, it.file, f"{it.solved}/{comparison.total}", it.heartbeats, it.shared_heartbeats]
        for letter, it in zip("AB", comparison.tactics, strict=True)
    ]
    yield from table(["", "Tactic", "Closed", "Heartbeats", "On goals that both close"], rows, "llrrr")
    for letter, it in zip("AB", comparison.tactics, strict=True):
        yield from alarm_lines(f"{letter}: {alarm}" for alarm in wording.judge_alarms(it))
    if gained:
        yield line(f"Gained: {some_of(gained, wording.NAMED_GOALS)}.", "green")
    if lost:
        yield line(f"Lost: {some_of(lost, wording.NAMED_GOALS)}.", "red")
    for it in comparison.tactics:
        yield from finding_lines(it.file, it.findings)
