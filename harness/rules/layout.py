"""Moves the alternatives of a `first` about without changing how Lean, which reads columns, parses them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from harness.rules.alternatives import Arm, arm_between
from harness.rules.source import Source, source_of
from harness.text.lines import Edit, Span
from harness.text.tokens import CLOSERS


class Writer:
    """Builds the text that replaces the source from `start` on, and knows the column that it has reached."""

    def __init__(self, source: Source, start: int) -> None:
        self.source = source
        self.column = start - source.line_start(start)
        self._pieces: list[str] = []

    def __str__(self) -> str:
        return "".join(self._pieces)

    def write(self, text: str) -> None:
        self._pieces.append(text)
        self.column = len(text) - text.rindex("\n") - 1 if "\n" in text else self.column + len(text)

    def new_line(self, column: int) -> None:
        self.write(self.source.newline + " " * column)

    def move(self, start: int, end: int, *, aligned: bool = False) -> None:
        """Copy a piece of the source, shifting all its lines by as much as the first.

        If `aligned`, none of them ends up left of the present column.
        """
        source = self.source
        first_line, *lines = source.text[start:end].split("\n")
        column = start - source.line_start(start)
        movable = []
        offset = start + len(first_line)
        for line in lines:
            around = source.region_at(offset)
            movable.append(bool(line.strip()) and (around is None or around.kind in ("comment", "doc")))
            offset += len(line) + 1
        indents = [_indent(line) for line, moves in zip(lines, movable, strict=True) if moves]
        leftmost = min([column, *indents])
        shift = max(self.column - (leftmost if aligned else column), -leftmost)
        self.write(" " * (column + shift - self.column) + first_line)
        for line, moves in zip(lines, movable, strict=True):
            self.write("\n" + (" " * (_indent(line) + shift) + line.lstrip(" ") if moves else line))

    def enclose(self, arm: Arm) -> None:
        self.write("(")
        self.move(self.source.starts[arm.bar + 1], self.source.end(arm.last), aligned=True)
        self.write(")")

    def rejoin(self, arm: Arm) -> None:
        """After the last alternative: code that follows on its line may need its old column."""
        if _code_follows(self.source, arm):
            end = self.source.end(arm.last)
            self.new_line(end - self.source.line_start(end))


class _Comments(NamedTuple):
    """Offsets of the comments that travel with an alternative."""

    above: tuple[int, int] | None
    after: str
    """What follows the tactic up to the end of its last comment, without any closing brackets."""
    ends_line: bool


def reordered(text: str, alternatives: Sequence[Span], order: Sequence[int]) -> Edit | None:
    """The edit that puts alternative `order[i]` in place `i`; none unless they are all written out."""
    source = source_of(text)
    ranges = [source.offsets(span) for span in alternatives]
    arms = [
        arm_between(source, source.index_at(start) - 1, source.index_at(end) - 1) for start, end in ranges
    ]
    adjoin = all(one.last + 1 == other.bar for one, other in pairwise(arms))
    return rearranged(source, arms, order) if adjoin and source.token(arms[0].bar - 1) == "first" else None


def rearranged(source: Source, arms: Sequence[Arm], order: Sequence[int]) -> Edit:
    """The edit that leaves the alternatives `order`, in that order, each with its comments."""
    start = source.end(arms[0].bar - 1)
    if source.begins_line(arms[0].bar):
        start = _own_comments_end(source, start, arms[0].bar)
    closers, end = _tail(source, arms[-1])
    comments = _comments(source, arms, range(start, end), closers)
    column = source.column(arms[0].bar)
    out = Writer(source, start)
    must_break = False
    for place, index in enumerate(order):
        slot, arm, own = arms[place], arms[index], comments[index]
        if source.begins_line(slot.bar) or must_break or own.above:
            indent = source.column(slot.bar) if source.begins_line(slot.bar) else column
            out.write(source.newline * _blank_lines_before(source, slot.bar, comments[place]))
            out.new_line(indent)
            if own.above:
                out.move(*own.above)
                out.new_line(indent)
        else:
            out.write(" " * (column - out.column) if place == 0 else " ")
        if place == len(order) - 1:
            _write_arm(out, arm, next_bar=-1)
            out.write(closers)
        else:
            # A bar on the same line stands right of everything in this alternative.
            following = arms[place + 1].bar
            _write_arm(out, arm, source.column(following) if source.begins_line(following) else math.inf)
        out.write(own.after)
        must_break = own.ends_line or "\n" in source.text[source.starts[arm.bar] : source.end(arm.last)]
    if _code_follows(source, arms[-1]) and (comments[order[-1]].ends_line or _opens_lines(source, arms[-1])):
        out.rejoin(arms[-1])
    return Edit(source.span(start, end), str(out))


def _write_arm(out: Writer, arm: Arm, next_bar: float) -> None:
    """Brackets are added only where the alternative would otherwise take in what follows it."""
    source = out.source
    bar, first, end = source.starts[arm.bar], source.starts[arm.bar + 1], source.end(arm.last)
    shift = out.column - source.column(arm.bar)
    captures = next_bar >= 0 and (
        arm.takes_any_bar or (arm.inner_bar is not None and source.column(arm.inner_bar) + shift <= next_bar)
    )
    lines = source.text[bar:end].split("\n")[1:]
    hangs_left = any(_indent(line) + shift < 0 for line in lines if line.strip())
    if captures or hangs_left:
        out.move(bar, first)
        out.enclose(arm)
    else:
        out.move(bar, end)


def _tail(source: Source, last: Arm) -> tuple[str, int]:
    """The brackets that end the last alternative's line, and the end of a comment after them."""
    end = source.end(last.last)
    if _code_follows(source, last):
        return "", end
    line_end = source.line_end(end)
    closed = end + len(source.code[end:line_end].rstrip())
    around = source.region_at(line_end)
    if (around and around.start < line_end and source.text.startswith("/-", around.start)) or (
        source.text[end:closed] != source.code[end:closed]
    ):
        return "", end
    return source.text[end:closed], closed + len(source.text[closed:line_end].rstrip())


def _comments(source: Source, arms: Sequence[Arm], extent: range, closers: str) -> list[_Comments]:
    found = []
    above_from = extent.start
    for arm, following in zip(arms, [*arms[1:], None], strict=True):
        above = _trimmed(source, above_from, source.starts[arm.bar])
        after_from = source.end(arm.last) + (0 if following else len(closers))
        above_from = _own_comments_end(source, after_from, following.bar) if following else extent.stop
        last_region = source.region_at(above_from - 1) if above_from > after_from else None
        after = source.text[after_from:above_from].rstrip()
        is_line_comment = last_region is not None and source.text.startswith("--", last_region.start)
        found.append(_Comments(above, after, is_line_comment or "\n" in after))
    return found


def _own_comments_end(source: Source, end: int, next_bar: int) -> int:
    """Comments on the line of `end` belong to what ends there, and so do later ones right of the next bar."""
    stop = source.starts[next_bar]
    while gap := _trimmed(source, end, stop):
        comment = source.region_at(gap[0])
        on_new_line = "\n" in source.text[end : gap[0]]
        if not comment or (on_new_line and gap[0] - source.line_start(gap[0]) <= source.column(next_bar)):
            break
        end = gap[0] + len(source.text[gap[0] : comment.end].rstrip())
    return end


def _trimmed(source: Source, start: int, end: int) -> tuple[int, int] | None:
    text = source.text[start:end]
    return (end - len(text.lstrip()), start + len(text.rstrip())) if text.strip() else None


def _blank_lines_before(source: Source, bar: int, comments: _Comments) -> int:
    start = comments.above[0] if comments.above else source.starts[bar]
    before = source.text[source.end(bar - 1) : start]
    return max(0, before.count("\n", len(before.rstrip())) - 1)


def _code_follows(source: Source, arm: Arm) -> bool:
    """Whether more than closing brackets follows the alternative on its line."""
    index = arm.last + 1
    while index < len(source.tokens) and not source.begins_line(index):
        if source.tokens[index] not in CLOSERS:
            return True
        index += 1
    return False


def _opens_lines(source: Source, arm: Arm) -> bool:
    """Whether the next line is indented past the alternative's end, and so may be aligned with this one."""
    end = source.end(arm.last)
    following = source.index_at(source.line_end(end))
    return following < len(source.tokens) and source.column(following) > end - source.line_start(end)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
