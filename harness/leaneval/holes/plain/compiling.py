"""Compile a module with `lean` alone.

`lean` writes nothing for a file with errors. So that the other holes still get a status, the commands that
fail are then silenced, or else blanked, and the file is compiled again. Its errors stand all the same.
"""

import asyncio
import os
import re
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from harness.lean.access import Access
from harness.lean.holes_protocol import Declared, ModuleCompiled
from harness.lean.one_shot import run_once
from harness.lean.protocol import LeanError, Range
from harness.leaneval.holes.driver import AS_COMPARATOR
from harness.leaneval.holes.layout import stem_of
from harness.leaneval.holes.plain.constants import declaration_ranges, read_olean
from harness.leaneval.holes.plain.olean import MalformedError
from harness.leaneval.holes.sources import BuildError, Source
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import Allowance
from harness.text.declarations import KEYWORDS
from harness.text.header import header_of
from harness.text.lines import Lines
from harness.text.tokens import COMMANDS, Tokens
from harness.toolchain import Lean

_SILENCER = "#guard_msgs (drop all) in "
_MOST_RUNS = 8
_MOST_ERRORS = 100
_MOST_CHARACTERS = 3000


class _Position(msgspec.Struct):
    line: int
    column: int


class _Message(msgspec.Struct, rename="camel"):
    severity: str
    data: str
    pos: _Position
    end_pos: _Position | None = None


class _Failure(NamedTuple):
    error: LeanError
    """The command's first."""
    is_blanked: bool


class _Text:
    """A source with its failing commands put out of the way. Every line keeps its number."""

    def __init__(self, text: str) -> None:
        self._lines = Lines(text)
        self._starts: list[int] = []
        self._failures: dict[int, _Failure] = {}

    def __str__(self) -> str:
        text, pieces, done = self._lines.text, [], 0
        for command, failure in sorted(self._failures.items()):
            start, end = self._starts[command : command + 2]
            written = (
                re.sub(r"[^\r\n]", " ", text[start:end])
                if failure.is_blanked
                else _SILENCER + text[start:end]
            )
            pieces += [text[done:start], written]
            done = end
        return "".join([*pieces, text[done:]])

    def work_around(self, errors: list[LeanError]) -> bool:
        """Say whether each error is in a command, and so whether another run is worth trying."""
        self._starts = self._starts or _command_starts(self._lines.text)
        failing = {self._command_at(self.original(it.range)): it for it in reversed(errors)}
        for command, error in failing.items():
            earlier = self._failures.get(command)
            if command < 0 or (earlier and earlier.is_blanked):
                return False
            self._failures[command] = _Failure(earlier.error if earlier else error, bool(earlier))
        return True

    def original(self, shown: Range) -> Range:
        start, end = self._column(shown.line, shown.column), self._column(shown.end_line, shown.end_column)
        return Range(shown.line, start, shown.end_line, end)

    def error_at(self, original: Range) -> LeanError | None:
        failure = self._failures.get(self._command_at(original)) if self._failures else None
        return failure.error if failure else None

    def _column(self, line: int, column: int) -> int:
        start = self._lines.offset(line, 1)
        command = bisect_right(self._starts, start - 1)
        while command < len(self._starts) and (at := self._starts[command] - start) < column:
            if self._lines.line_start(start + at) != start:
                break
            if (failure := self._failures.get(command)) and not failure.is_blanked:
                column = max(at, column - len(_SILENCER))
            command += 1
        return column

    def _command_at(self, original: Range) -> int:
        offset = self._lines.offset(original.line, original.column + 1)
        return bisect_right(self._starts, offset, hi=len(self._starts) - 1) - 1


def _command_starts(text: str) -> list[int]:
    """The last is the text's end. `mutual … end` is one command."""
    tokens, header_end = Tokens(text, COMMANDS | KEYWORDS), header_of(text).end
    starts, in_mutual = [], False
    for keyword in tokens.commands:
        continues = tokens.token(keyword - 1) in ("deriving", "class", "@[", "[", ",")
        if not (in_mutual or continues) and tokens.starts[keyword] >= header_end:
            starts.append(tokens.modifiers_start(keyword))
        in_mutual = {"mutual": True, "end": False}.get(tokens.tokens[keyword], in_mutual)
    return [*starts, len(text)]


async def compile_module(
    lean: Lean, source: Source, search_path: tuple[Path, ...], output: Path, allowance: Allowance
) -> ModuleCompiled:
    text = _Text(source.text)
    errors = latest = await _run(lean, source, source.text, search_path, output, allowance)
    for runs in range(1, _MOST_RUNS + 1):
        if not latest:
            break
        if runs == _MOST_RUNS or not text.work_around(latest):
            raise BuildError(source.file, f"Lean reports an error.\n{errors[0].text}", errors[0].range.line)
        latest = await _run(lean, source, str(text), search_path, output, allowance)
    try:
        ranges = await asyncio.to_thread(lambda: declaration_ranges(read_olean(output / "module")))
    except MalformedError as fault:
        raise BuildError(source.file, f"Lean exited without writing the module: {fault}.") from None
    placed = [(name, text.original(whole), text.original(its_name)) for name, whole, its_name in ranges]
    declared = [Declared(name, whole, its_name, text.error_at(whole)) for name, whole, its_name in placed]
    return ModuleCompiled(errors[:_MOST_ERRORS], declared, None)


async def _run(
    lean: Lean, source: Source, text: str, search_path: tuple[Path, ...], output: Path, allowance: Allowance
) -> list[LeanError]:
    """The errors, of which there are none only if `lean` succeeded."""
    options, arguments = source.settings
    file = Path(f"{stem_of(source.module)}.lean")
    command = [str(lean.executable), "--json", *arguments, *lean.past_errors]
    command += [f"-D{name}={str(it).lower() if isinstance(it, bool) else it}" for name, it in options.items()]
    access = Access(search_path, None, (*AS_COMPARATOR, search_variable(search_path)), (output,))
    # A folder that an earlier run could write to may hold links, so each run has its own.
    with scratch_folder() as folder:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(text.encode())
        command += ["-o", str(output / "module.olean"), str(folder / file)]
        finished = await run_once(
            command, folder, access=access, seconds=allowance.seconds, memory_mb=allowance.memory_mb
        )
    if finished.status is None:
        raise BuildError(source.file, f"Lean was stopped for {finished.stopped_for}.")
    errors = [_as_error(it) for it in messages_in(finished.output) if it.severity == "error"]
    if finished.status not in (0, 1) or (finished.status and not errors):
        said = " ".join(it for it in finished.output.split("\n") if not it.startswith("{")).strip()[:600]
        raise BuildError(
            source.file, f"Compiling it failed: Lean exited with status {finished.status} ({said})."
        )
    return errors if finished.status else []


def search_variable(search_path: tuple[Path, ...]) -> tuple[str, str]:
    return "LEAN_PATH", os.pathsep.join(map(str, search_path))


def messages_in(output: str) -> list[_Message]:
    """Of `lean --json`."""
    messages = []
    for line in output.split("\n"):
        with suppress(msgspec.DecodeError, RecursionError):
            messages.append(msgspec.json.decode(line, type=_Message))
    return messages


def _as_error(message: _Message) -> LeanError:
    start, end = message.pos, message.end_pos or message.pos
    text = message.data if len(message.data) <= _MOST_CHARACTERS else f"{message.data[:_MOST_CHARACTERS]} …"
    return LeanError(Range(start.line, start.column, end.line, end.column), text)
