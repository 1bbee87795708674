"""What the rules and Lean find in the submission's own text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from harness.lean.protocol import Range, SubmissionRead, UnknownName
from harness.rules import Finding
from harness.rules.goal_names import resolved_definitions
from harness.text.lines import Lines, Span
from harness.text.phrases import one_line

# After one of these slips Lean's parser loses its way, and complains further on in the same command.
_SYNTAX_SLIPS = frozenset({"stray-character", "unmatched-bracket", "not-a-comment", "unfinished-command"})


def submission_findings(
    text: str, readings: Sequence[SubmissionRead], alone: SubmissionRead | None, known: Sequence[Finding]
) -> Iterator[Finding]:
    """The findings that the rules made `known`, and Lean's. `alone` is the reading with no preamble."""
    if readings:
        # The rules had to guess what a name stands for.
        named = {it.range.span: it.declaration for reading in readings for it in reading.preamble_names}
        others = (it for it in known if it.code != "goal-definition")
        known = sorted([*others, *resolved_definitions(text, named)], key=lambda it: (it.line, it.column))
    yield from known
    errors = {it.range.span: (it, reading) for reading in readings for it in reading.output.errors}
    in_editor = {it.range.span for it in alone.output.errors} if alone else set()
    for span, (error, reading) in sorted(errors.items(), key=lambda it: (it[0].line, it[0].column)):
        where, said = _placed(text, error.range), one_line(error.text, 300)
        if _is_explained(where.line, reading.command_lines, known):
            continue
        if span in in_editor:
            yield Finding.at(where, "lean-error", "warning", f"Lean says: {said}")
        else:
            message = f"Only in the judge's file, below the goals' definitions, Lean says: {said}"
            yield Finding.at(where, "judge-context", "error", message)
    flagged = {(it.line, it.column) for it in known}
    for name in readings[0].unknown_names if readings else ():
        span = name.range.span
        if (span.line, span.column) not in flagged and all(name in it.unknown_names for it in readings):
            yield Finding.at(span, "unknown-name", "warning", unknown_name_message(name))


def line_span(text: str, line: int) -> Span:
    """The line of the text that is nearest to `line`."""
    lines = Lines(text.rstrip()).lines
    line = min(max(line, 1), len(lines))
    return Span(line, 1, line, len(lines[line - 1].rstrip()) + 1)


def unknown_name_message(it: UnknownName) -> str:
    if it.defined_below:
        return f"`{it.name}` is defined below this macro, which cannot see it. Move it above."
    guess = f" Did you mean `{it.nearest}`?" if it.nearest else ""
    return f"Lean knows no `{it.name}`, so this step can never work.{guess}"


def _is_explained(line: int, command_lines: list[int], known: Sequence[Finding]) -> bool:
    start = command_lines[index - 1] if (index := bisect_right(command_lines, line)) else 1
    return any(
        (it.severity == "error" and it.line == line)
        or (it.code in _SYNTAX_SLIPS and start <= it.line <= line)
        for it in known
    )


def _placed(text: str, place: Range) -> Span:
    """An error that has no width, or that Lean noticed just outside the submission, gets its nearest line."""
    last = text.rstrip().count("\n") + 1
    inside = 1 <= place.line <= place.end_line <= last
    if inside and (place.line, place.column) != (place.end_line, place.end_column):
        return place.span
    return line_span(text, place.line)
