"""The harness's places as lsprotocol's types."""

from lsprotocol import types

from harness.text.lines import Lines, Span


def position_at(lines: Lines, offset: int) -> types.Position:
    return types.Position(*lines.to_utf16(offset))


def range_between(lines: Lines, start: int, end: int) -> types.Range:
    return types.Range(position_at(lines, start), position_at(lines, end))


def range_of(lines: Lines, span: Span) -> types.Range:
    return range_between(lines, *lines.offsets(span))


def touches(first: types.Range, second: types.Range) -> bool:
    return first.start <= second.end and second.start <= first.end
