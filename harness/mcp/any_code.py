"""What `prove` and `bench` share: how Lean code is named, and how edits are handed over."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta

from harness.attempts.additions import Additions
from harness.attempts.rows import Keys
from harness.attempts.sources import Origin, Skipped, Text, additions_from
from harness.errors import UserError
from harness.mcp.answer import DEFAULT_BYTES
from harness.mcp.arguments import Arguments, path_from
from harness.mcp.fitting import size
from harness.mcp.next_step import NextStep, advice
from harness.render.lines import Line, line
from harness.text.lines import Edit

_APPLY_EDITS = (
    "Apply the edits, which Lean has checked together, from the last to the first. "
    "Lines and columns count from 1, in code points, and the end is exclusive."
)


class CodeArguments(Arguments, kw_only=True):
    path: Annotated[
        tuple[str, ...], Meta(description="Lean files, folders of them, problems files or data sets.")
    ] = ()
    source: Annotated[str | None, Meta(description="Lean text, with its imports. Give this or `path`.")] = (
        None
    )
    theorems: Annotated[tuple[str, ...], Meta(description="Only these declarations.")] = ()
    helpers_path: Annotated[tuple[str, ...], Meta(description="Files of your own macros and lemmas.")] = ()
    imports: Annotated[tuple[str, ...], Meta(description="Modules to import too.")] = ()
    project: Annotated[
        str | None, Meta(description="The Lake project to read it in. Default: the one that holds each file.")
    ] = None
    keys: Annotated[
        tuple[str, ...],
        Meta(description='Where a data set has its name, header, statement or proof, as in "proof=answer".'),
    ] = ()

    def row_keys(self) -> Keys:
        if bad := [it for it in self.keys if "=" not in it]:
            raise UserError(f"Each of `keys` is PART=KEY, as in statement=goal, and {bad[0]} is not.")
        return Keys.of(it.partition("=")[::2] for it in self.keys)

    def origins(self) -> list[Origin]:
        if bool(self.path) == (self.source is not None):
            raise UserError(
                "Give the Lean code as either `path`, its files or folders, or `source`, its text."
            )
        return [path_from(it) for it in self.path] if self.source is None else [Text(self.source, "source")]

    def helper_files(self) -> list[Path]:
        return [path_from(it) for it in self.helpers_path]

    async def additions(self) -> Additions:
        return await asyncio.to_thread(additions_from, self.helper_files(), self.imports)


def require_tried(total: int, skipped: list[Skipped]) -> None:
    if skipped and not total:
        raise UserError(f"Nothing was tried. {skipped[0].id}: {skipped[0].message}")


class _FileEdits(Protocol):
    file: str
    edits: list[Edit]


@dataclass(frozen=True)
class Handover:
    """Edits are confirmed together, so an answer has all of them or none."""

    fits: bool
    steps: list[NextStep]
    lines: list[Line]


def hand_over(files: Sequence[_FileEdits], tool: str, arguments: Arguments) -> Handover:
    # They may take half of the answer.
    needed = 2 * size(msgspec.to_builtins(files))
    if needed > arguments.answer_bytes:
        step = arguments.longer(tool, "The edits need a longer answer.", needed + DEFAULT_BYTES)
        return Handover(False, [step], [])
    return Handover(True, [advice(_APPLY_EDITS)] if files else [], [*_edit_lines(files)])


def _edit_lines(files: Sequence[_FileEdits]) -> Iterator[Line]:
    """Each new text is a JSON string, so that its blanks and line breaks are exact."""
    for file in files:
        yield line(f"Edits to {file.file}:")
        for it in file.edits:
            place = f"{it.span.line}:{it.span.column}-{it.span.end_line}:{it.span.end_column}"
            yield line(f"  {place} {json.dumps(it.new_text, ensure_ascii=False)}")
