"""The limit on a submission's size, and reading one from disk."""

import os
from pathlib import Path

from harness.errors import UserError
from harness.profiles.challenge import MAX_BYTES, TACTIC
from harness.rules.characters import BYTE_ORDER_MARK
from harness.rules.findings import Finding
from harness.text.files import read_text
from harness.text.lines import Lines

_NEAR_LIMIT = MAX_BYTES * 9 // 10


def size_finding(text: str, saved_with_bom: bool) -> Finding | None:
    """An error where the text passes the limit, or a warning on its first line when it comes near."""
    hidden = len(BYTE_ORDER_MARK.encode()) if saved_with_bom and not text.startswith(BYTE_ORDER_MARK) else 0
    encoded = text.encode(errors="surrogatepass")
    size = hidden + len(encoded)
    if size < _NEAR_LIMIT:
        return None
    if size <= MAX_BYTES:
        lines = Lines(text.partition("\n")[0])
        message = (
            f"The file has {size} bytes, and the judge refuses one of more than {MAX_BYTES}. "
            "Comments count, so shorten those first."
        )
        return Finding.at(lines.span(0, lines.line_end(0)), "size", "warning", message)
    lines = Lines(text[: 2 * MAX_BYTES])
    start = len(encoded[: MAX_BYTES - hidden].decode(errors="ignore"))
    message = (
        f"The file has {size} bytes and passes the limit of {MAX_BYTES} here, so the submission is "
        f"refused. Remove at least {size - MAX_BYTES}; comments count."
    )
    return Finding.at(lines.span(start, max(lines.line_end(start), start + 1)), "size", "error", message)


def read_submission(path: Path) -> str:
    """The file exactly as the judge would get it: line ends and a byte order mark are kept."""
    if os.path.isdir(path):  # noqa: PTH112 (`Path` raises for a name that is too long)
        raise UserError(f"{path} is a folder. Name the Lean file that defines {TACTIC}.")
    if not os.path.lexists(path):
        raise UserError(f"{path} does not exist. Check the name, or start one with `dmi-lean init`.")
    return read_text(path)
