"""Folder and theorem names for goals, whose ids may be any text."""

import re
import unicodedata
from collections.abc import Container, Sequence

_MAX_LENGTH = 64
_DEVICES = re.compile("con|prn|aux|nul|com[0-9]|lpt[0-9]", re.IGNORECASE)


def folder_names(ids: Sequence[str]) -> list[str]:
    """Safe on every platform, and distinct where case is ignored. An id that is safe already is kept."""
    wanted = [_safe(text) for text in ids]
    names = list(wanted)
    taken = set()
    numbers: dict[str, int] = {}
    for index in sorted(range(len(ids)), key=lambda index: wanted[index] != ids[index]):
        stem = wanted[index].lower()
        while names[index].lower() in taken:
            numbers[stem] = numbers.get(stem, 1) + 1
            names[index] = f"{wanted[index]}_{numbers[stem]}"
        taken.add(names[index].lower())
    return names


def theorem_name(folder: str, taken: Container[str]) -> str:
    name = folder.replace("-", "_")
    if name[0].isdigit():
        name = f"goal_{name}"
    while name in taken:
        name = f"goal_{name}"
    return name


def _safe(text: str) -> str:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    name = re.sub("[^A-Za-z0-9_-]+", "_", unaccented)[:_MAX_LENGTH].strip("_-") or "goal"
    return f"goal_{name}" if _DEVICES.fullmatch(name) else name
