"""An explanation, short enough for an agent."""

from collections.abc import Iterator

from msgspec.structs import replace

from harness.render.brief import DETAILED_GOALS, FEW_GOALS, gravest_first
from harness.render.lines import Line
from harness.render.terminal import attempt_lines, branch_lines
from harness.scoring.explanation import Explanation
from harness.text.phrases import one_line


def explanation_views(explanation: Explanation) -> Iterator[Explanation]:
    """The whole, and then with ever fewer open goals."""
    better = explanation.reordering and replace(explanation.reordering, edit=None)
    whole = replace(explanation, findings=gravest_first(explanation.findings), reordering=better)
    yield whole
    branches = [replace(it, text=one_line(it.text, 80)) for it in whole.branches]
    # A branch's own figures show that it is unused.
    findings = [it for it in whole.findings if it.code != "branch-unused"]
    for count in (DETAILED_GOALS, 4, 2, 1):
        yield replace(whole, findings=findings, branches=branches, open_goals=whole.open_goals[:count])


def brief_explanation_lines(file: str, explanation: Explanation) -> list[Line]:
    table, attempts = list(branch_lines(file, explanation)), list(attempt_lines(explanation))
    return attempts + table if explanation.total <= FEW_GOALS else table + attempts
