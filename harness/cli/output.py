"""Write to a terminal or a pipe, and end cleanly when that cannot be done."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

import msgspec

from harness.errors import UserError
from harness.render.escaping import visible
from harness.render.lines import Line, message_lines, plain_text

INVALID = 1
BAD_INPUT = 2
_CLOSED_PIPE = 141
"""What a shell reports for a program that SIGPIPE ended."""


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def show(lines: Iterable[Line]) -> None:
    if not is_terminal(sys.stdout):
        print_bytes(plain_text(lines).encode(errors="backslashreplace"))
        return
    from rich.console import Console
    from rich.text import Text

    styled = (Text.assemble(*((visible(text), style) for text, style in it)) for it in lines)
    with _writing():
        Console(highlight=False, soft_wrap=True).print(Text("\n").join(styled))


def print_bytes(content: bytes) -> None:
    if sys.stdout is None:
        raise UserError("Cannot write the output: standard output is closed.")
    with _writing():
        sys.stdout.buffer.write(content)
        sys.stdout.flush()


def print_json(value: object) -> None:
    print_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def flush() -> None:
    if sys.stdout is not None:
        with _writing():
            sys.stdout.flush()


def note(message: str) -> None:
    note_lines(message_lines(message))


def note_lines(lines: Iterable[Line]) -> None:
    """The result matters more than a remark, so a run goes on when standard error cannot be written."""
    if sys.stderr is not None:
        try:
            print(plain_text(lines), end="", file=sys.stderr, flush=True)
        except OSError:
            _discard(sys.stderr)


def complain(message: str) -> None:
    note(f"dmi-lean: {message}")


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            sys.exit(_CLOSED_PIPE)
        raise UserError(f"Cannot write the output: {error.strerror}.") from error


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again as it exits, and would report the same failure as an exception."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
