"""Text for a terminal or a pipe. Users' text stays text: it is never markup and never a control code."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.render.terminal import Line

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def show(lines: Iterable[Line]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.writelines(harmless("".join(text for text, _ in line)).rstrip() + "\n" for line in lines)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    console.print(
        Text("\n").join(Text.assemble(*((harmless(text), style) for text, style in line)) for line in lines)
    )


def print_bytes(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.flush()


def print_json(value: object) -> None:
    print_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def write_new(path: Path, content: bytes) -> None:
    """Write a file, unless that would lose what it holds."""
    try:
        if (
            path.is_file()
            and (size := path.stat().st_size)
            and (size != len(content) or path.read_bytes() != content)
        ):
            raise UserError(
                f"{path} exists already, and was left as it is. Remove it or choose another name."
            )
        path.write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def note(message: str) -> None:
    print(harmless(message), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    note(f"dmi-lean: {message}")
