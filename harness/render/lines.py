"""Styled lines, from which every terminal view is made."""

from collections.abc import Iterable, Iterator, Sequence

from harness.render.escaping import visible

Line = Sequence[tuple[str, str]]
"""Pieces of text, each with its Rich style. Showing a line escapes any line break in it."""

BLANK: Line = []
_QUOTED_LINES = 12


def line(text: str, style: str = "") -> Line:
    return [(text, style)]


def plain_text(lines: Iterable[Line]) -> str:
    return "".join(visible("".join(text for text, _ in it)).rstrip() + "\n" for it in lines)


def quoted(text: str, indent: int = 2, style: str = "", most: int = _QUOTED_LINES) -> Iterator[Line]:
    """Lean's or the user's lines, behind a bar that sets them apart from ours."""
    lines = [it.rstrip() for it in text.split("\n") if it.strip()]
    if len(lines) > most:
        # A proof state ends with the goal itself, so the middle is what can go.
        tail = max(1, most // 4)
        lines[most - tail - 1 : -tail] = ["…"]
    yield from ([(" " * indent + "| ", "dim"), (it, style)] for it in lines)


def message_lines(message: str) -> list[Line]:
    """A message of ours, whose later lines are usually Lean's."""
    first, _, rest = message.partition("\n")
    return [line(first), *quoted(rest, most=60)]


def aligned(rows: Sequence[Sequence[object]], sides: str) -> list[list[str]]:
    """The cells, padded to their column's width. `sides` has an `l` or an `r` for each column."""
    cells = [[visible(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        [it.ljust(w) if side == "l" else it.rjust(w) for it, w, side in zip(row, widths, sides, strict=True)]
        for row in cells
    ]


def table(header: Sequence[str], rows: Sequence[Sequence[object]], sides: str) -> list[Line]:
    head, *body = ("  ".join(row) for row in aligned([header, *rows], sides))
    return [line(head, "bold"), *map(line, body)]
