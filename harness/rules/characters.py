"""Characters that editors hide or that look like others, and that Lean refuses."""

import re
import unicodedata
from collections.abc import Iterator

from harness.rules.findings import Finding
from harness.rules.source import Source

BYTE_ORDER_MARK = "\ufeff"

# Each character that Lean refuses in code, and what was meant by it.
MEANT = {
    **dict.fromkeys(map(chr, [*range(0x20), 0x7F, 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF]), ""),
    **dict.fromkeys(map(chr, [0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]), " "),
    **dict.fromkeys("\r\x85\u2028\u2029", "\n"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("–—", "--"),
    "−": "-",
    "\t": "  ",
}
del MEANT["\n"]

_NAMES = {"\t": "a tab", "\r": "a carriage return with no line feed"}
# The judge adds a line feed after the file, so a last carriage return is not alone.
_STRAY = re.compile(f"([{re.escape(''.join(MEANT))}])(?<!\r(?=\n|\\Z))(?:\\1(?<!\r(?=\n)))*+")
_LONE_RETURN = re.compile("\r(?!\n|\\Z)")


def byte_order_mark(source: Source, saved_with_bom: bool) -> Iterator[Finding]:
    if saved_with_bom or source.text.startswith(BYTE_ORDER_MARK):
        message = (
            "The file is saved with a byte order mark, which lands in the middle of the judge's file, where "
            "Lean refuses it and can lose every goal. Save it as UTF-8 without a BOM."
        )
        yield source.finding(0, min(1, source.line_end(0)), "byte-order-mark", "error", message)


def strays(source: Source) -> Iterator[tuple[int, int]]:
    """Each run of one stray character."""
    if "\n" not in source.text and "\r" in source.text:
        # With no line feed at all, the first line comment hides the rest of the file.
        yield from (found.span() for found in _LONE_RETURN.finditer(source.text))
        return
    found = list(_STRAY.finditer(source.code, 1 if source.text.startswith(BYTE_ORDER_MARK) else 0))
    # A file may make a token of any visible character.
    own = set("".join(source.atoms)) - _NAMES.keys() if found else set()
    yield from (run.span() for run in found if run[1] not in own)


def stray_characters(source: Source) -> Iterator[Finding]:
    for start, end in strays(source):
        character = source.text[start]
        name = (
            _NAMES.get(character)
            or f"U+{ord(character):04X} ({unicodedata.name(character, 'control').lower()})"
        )
        meant = MEANT[character]
        replacement = {" ": "a space", "  ": "spaces", "\n": "a line break"}.get(meant, f"`{meant}`")
        remedy = f"Replace it with {replacement}." if meant else "Remove it."
        message = f"Lean refuses {name} in code, so this command fails for the judge too. {remedy}"
        yield source.finding(start, end, "stray-character", "error", message)
