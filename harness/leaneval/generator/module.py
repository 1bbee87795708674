"""One problem's module, with all that both layouts need to know of it."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from harness.leaneval.generator.contract import Problem, ResolvedHole, first_repeat
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.imports import ImportGraph
from harness.leaneval.generator.spans import DeclarationRange, Metadata, hole_span
from harness.leaneval.names import basename
from harness.leaneval.text import header, uncommented, words
from harness.text.lines import Lines, Replacement

_PREFIX_COMMANDS = {"variable", "set_option", "open", "attribute", "include", "omit", "local", "scoped"}


class Hole(NamedTuple):
    resolved: ResolvedHole
    span: DeclarationRange
    text: str

    @property
    def name(self) -> str:
        return self.span.name


class Module:
    def __init__(self, problem: Problem, graph: ImportGraph) -> None:
        _check(problem, graph)
        self._graph = graph
        self.name = problem.module_name
        self.source = problem.module_content
        self.lines = Lines(self.source)
        self.import_end = header(self.source).import_end
        self.imports = graph.imports(self.name)
        self.local_bodies = [graph.body(name) for name in self.imports.local]
        spans = [hole_span(self.lines, hole) for hole in problem.resolved_holes]
        self.holes = [
            Hole(hole, span, self.source[span.start : span.end])
            for hole, span in zip(problem.resolved_holes, spans, strict=True)
        ]
        """In the request's order."""
        self.hole_names = {hole.name for hole in self.holes}

    @cached_property
    def spans(self) -> list[DeclarationRange]:
        """The listed declarations and the holes, by start. Asking for them makes the `.ilean` necessary."""
        listed = Metadata(self._graph.root, self.name).spans(self.lines)
        others = [span for span in listed if span.name not in self.hole_names]
        return sorted([*others, *(hole.span for hole in self.holes)])

    @cached_property
    def references(self) -> dict[str, str]:
        """Evidence for the workarounds, which must do without it when the `.ilean` is not there."""
        try:
            return Metadata(self._graph.root, self.name).references()
        except GeneratorError:
            return {}

    def deletion(self, span: DeclarationRange) -> Replacement:
        return Replacement(self.prefix_start(span), span.end)

    def prefix_start(self, span: DeclarationRange) -> int:
        """Where the `… in` commands that belong to a declaration begin."""
        earlier = bisect_right(self._ends, span.start)
        floor = max(self._ends[earlier - 1] if earlier else 0, self.import_end)
        gap = self.source[floor : span.start]
        first = _first_prefix_line(list(map(words, uncommented(gap).split("\n")))) if "in" in gap else None
        if first is None:
            return span.start
        return self.lines.line_starts[self.lines.line_index(floor) + first] if first else floor

    @cached_property
    def _ends(self) -> list[int]:
        return sorted(span.end for span in self.spans)


def _first_prefix_line(lines: list[list[str]]) -> int | None:
    commands = [index for index, line in enumerate(lines) if line and line[0] in _PREFIX_COMMANDS]
    first = None
    index = len(lines)
    while (index := index - 1) >= 0:
        if lines[index]:
            if lines[index][-1] != "in":
                break
            above = bisect_right(commands, index)
            first = index = commands[above - 1] if above else index
    return first


def _check(problem: Problem, graph: ImportGraph) -> None:
    if tag := first_repeat(problem.tags):
        raise GeneratorError(f"duplicate tag `{tag}`")
    if len(problem.holes) != len(problem.resolved_holes):
        raise GeneratorError(
            f"holes has {len(problem.holes)} entries, but resolvedHoles has {len(problem.resolved_holes)}"
        )
    source = graph.root.source(problem.module_name)
    if source != problem.module_content:
        path = graph.root.source_path(problem.module_name)
        fault = "does not exist" if source is None else "differs from moduleContent"
        raise GeneratorError(f"{path}, the source of module {problem.module_name}, {fault}")
    for listed, hole in zip(problem.holes, problem.resolved_holes, strict=True):
        name = hole.declaration_name
        if hole.module != problem.module_name:
            raise GeneratorError(
                f"hole `{name}` is resolved in module {hole.module}, not {problem.module_name}"
            )
        if listed not in (name, basename(name)):
            raise GeneratorError(
                f"the listed hole `{listed}` does not match the resolved declaration `{name}`"
            )
