"""A row of a data set, in any of the shapes in use, as a text that Lean can read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple

import msgspec

from harness.attempts.outline import KEYWORDS, outline
from harness.errors import UserError
from harness.text.files import MAX_BYTES
from harness.text.header import header_of
from harness.text.phrases import one_line, some_of
from harness.text.tokens import Tokens

_GOAL = "dmi_goal"
_FENCE = re.compile(r"^[ \t]*```+[ \t]*([\w+-]*)[ \t]*$|```+\s*\Z", re.M)


@dataclass(frozen=True)
class Keys:
    """Where a row has each of its parts. The first key with a value counts, and a dot leads inside one."""

    name: tuple[str, ...] = ("name", "id", "theoremName", "problem_id", "custom_id")
    header: tuple[str, ...] = ("header", "preamble", "srcContext")
    statement: tuple[str, ...] = ("formal_statement", "theoremStatement", "lean_code", "sig")
    proof: tuple[str, ...] = ("proof", "formal_proof", "full_code", "code", "proofMetadata.proof")

    @classmethod
    def of(cls, chosen: Iterable[tuple[str, str]]) -> "Keys":
        """From pairs of a part and its key. An empty key means that rows do not have that part."""
        given, parts = dict(chosen), [it.name for it in fields(cls)]
        if unknown := [it for it in given if it not in parts]:
            raise UserError(f"A row has no part `{one_line(unknown[0])}`. Its parts are {', '.join(parts)}.")
        defaults = {it: tuple(key for key in getattr(cls, it) if key not in given.values()) for it in parts}
        return cls(**defaults | {part: (key,) if key else () for part, key in given.items()})


USUAL_KEYS = Keys()


class Row(msgspec.Struct, frozen=True):
    id: str | None
    """None leaves the naming to the theorem."""
    line: int
    """In a problems file or a JSON array, the row's number."""
    text: str
    header_end: int
    proof: str = ""
    """One that it brings apart from its statement, as it was given. `text` does not have it."""

    @classmethod
    def of(cls, row_id: str | None, line: int, header: str, statement: str, proof: str = "") -> "Row":
        header, statement, proof = (
            it.replace("\r\n", "\n").removeprefix("\ufeff") for it in (header, statement, proof)
        )
        statement = unfenced(statement)
        if header.strip() and (inner := header_of(statement)).end:
            # Lean takes imports only at the top.
            at = header_of(header).end
            imports = "".join(f"\n{statement[it.start : it.end]}" for it in inner.imports)
            header, statement = f"{header[:at]}{imports}\n{header[at:]}", statement[inner.end :]
        header += "\n" if header else ""
        statement = _completed(statement.rstrip())
        last = outline(statement)[-1:] if proof else []
        if last and last[0].name is None:
            # Only of a named declaration can Lean show that the proof's lemmas have not changed it.
            start, end = (last[0].offset + it for it in last[0].name_stretch)
            keyword = "instance" if last[0].kind == "instance" else "def"
            statement = f"{statement[:start]}{keyword} {_GOAL}{statement[end:]}"
            row_id = row_id or f"{last[0].kind}:{line}"
        return cls(row_id, line, f"{header}{statement}\n", len(header), proof)


class Unreadable(NamedTuple):
    id: str | None
    line: int
    message: str


def row_from(found: object, number: int, keys: Keys = USUAL_KEYS) -> Row | Unreadable:
    if not isinstance(found, Mapping):
        return Unreadable(None, number, "This is not a row: a row is a JSON object.")
    _, name = value_at(found, keys.name)
    row_id = (
        str(name).encode(errors="replace").decode() if name != "" and isinstance(name, str | int) else None
    )
    texts = []
    for choices in (keys.header, keys.statement, keys.proof):
        key, value = value_at(found, choices)
        if choices is keys.proof and not isinstance(value, str):
            # Of several proofs the first counts. A key of that name may also hold something else.
            value = value[0] if isinstance(value, list) and isinstance(value[0], str) else ""
        if not isinstance(value, str) or value.encode(errors="replace").decode() != value:
            return Unreadable(row_id, number, f'This row\'s "{key}" is not text.')
        if len(value) > MAX_BYTES:
            return Unreadable(row_id, number, f'This row\'s "{key}" is over {MAX_BYTES >> 20} MB.')
        texts.append(theorem_of(value) if key == "sig" else value)
    if not texts[1]:
        present = some_of([one_line(str(it)) for it in found], 12) or "none"
        wanted = f'"{keys.statement[0]}"' if keys.statement else "statement"
        message = f"This row has no {wanted}. Its keys are {present}. Name one with --key statement=KEY."
        return Unreadable(row_id, number, message)
    return Row.of(row_id, number, *texts)


def value_at(row: Mapping[str, object], keys: Iterable[str]) -> tuple[str, object]:
    """The first of these keys that has a value, with it. Tables write an empty cell as null or NaN."""
    for key in keys:
        value: object = row
        for part in [key] if key in row else key.split("."):
            value = value.get(part) if isinstance(value, Mapping) else None
        is_empty = not value.strip() if isinstance(value, str) else isinstance(value, list) and not value
        if not (is_empty or value is None or isinstance(value, float)):
            return key, value
    return "", ""


def theorem_of(sig: str) -> str:
    return f"theorem {_GOAL} {sig}\n  := sorry"


def unfenced(text: str) -> str:
    """Of Markdown, its last block of Lean, or of those the last that declares something."""
    fences = list(_FENCE.finditer(text))
    region = Tokens(text).region_at(fences[0].end() - 1) if fences else None
    if not fences or (region and region.closed and text.startswith("/-", region.start)):
        return text
    # A model that was given the opening fence writes only the closing one.
    is_open = len(fences) % 2 and not fences[0][1] and text[: fences[0].start()].strip()
    start = 0 if is_open else None
    blocks, language = [], ""
    for fence in [*fences, None]:
        if start is not None and language.lower() in ("", "lean", "lean4"):
            blocks.append(text[start : fence.start() if fence else len(text)].strip("\n"))
        start, language = (fence.end(), fence[1] or "") if fence and start is None else (None, "")
    return next((it for it in reversed(blocks) if outline(it)), blocks[-1] if blocks else text)


def _completed(statement: str) -> str:
    """With `sorry` for a proof that has not been written."""
    tokens = Tokens(statement, KEYWORDS)
    if tokens.tokens[-1:] in (["by"], [":="]):
        return f"{statement}\n  sorry"
    last = outline(statement)[-1:]
    return f"{statement}\n  := sorry" if last and last[0].proof[0] == last[0].proof[1] else statement
