"""Run Lean's own command line on a text, as Lake would."""

import contextlib
import shutil
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.attempts.model import Message
from harness.attempts.setup import Setup
from harness.lean.one_shot import run_once
from harness.lean.supervisor import Fault
from harness.processes.scratch import scratch_folder
from harness.text.lines import Lines

_MOST_CHARACTERS = 3000


class _Position(msgspec.Struct):
    line: int
    column: int


class Said(msgspec.Struct):
    """A line of `lean --json`."""

    pos: _Position
    severity: str
    data: str

    @property
    def text(self) -> str:
        return self.data if len(self.data) <= _MOST_CHARACTERS else f"{self.data[:_MOST_CHARACTERS]} …"


@dataclass(frozen=True)
class Compiled:
    errors: list[Message]
    fault: Fault | None = None
    """Set if Lean did not get to the end of the text."""

    @property
    def succeeded(self) -> bool:
        return not self.errors and self.fault is None


def lean_command(setup: Setup, folder: Path) -> list[str]:
    """It reads the text from standard input. `folder` is its temporary folder."""
    command = [str(setup.lean.executable), *setup.arguments, *setup.lean.past_errors, "--json", "--stdin"]
    if setup.from_lake is not None:
        (file := folder / "setup.json").write_bytes(msgspec.json.encode(setup.from_lake))
        command += ["--setup", str(file)]
    return command + ([str(setup.file)] if setup.file else [])


def message_in(line: str | bytes) -> Said | None:
    with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(line, type=Said)
    return None


def last_words(status: int, lines: Iterable[str]) -> str:
    said = " ".join(" ".join(lines).split())[-600:]
    return f"Lean exited with status {status} ({said})" if said else f"Lean exited with status {status}"


async def compile_text(
    text: str, setup: Setup, seconds: float, memory_mb: int, olean: Path | None = None
) -> Compiled:
    """If it succeeds, the compiled module is at `olean`, whose folder must exist."""
    started = time.monotonic()
    with scratch_folder() as folder:
        olean = olean or folder / "Compiled.olean"
        finished = await run_once(
            [*lean_command(setup, folder), "-o", str(olean)],
            folder,
            access=setup.process_access(),
            writable=[olean.parent],
            stdin=text,
            seconds=seconds,
            memory_mb=memory_mb,
        )
        written = olean.is_file()
    spent = time.monotonic() - started
    if finished.status is None:
        return Compiled([], Fault("timeout", f"Lean was stopped for {finished.stopped_for}", spent))
    lines, output = Lines(text), [(it, message_in(it)) for it in finished.output.split("\n")]
    errors = [
        Message(lines.offset(said.pos.line, said.pos.column + 1), said.text)
        for _, said in output
        if said and said.severity == "error"
    ]
    # Text can end Lean early, with any status, but then nothing is written.
    if (finished.status == 0 and written) or (finished.status == 1 and errors):
        return Compiled(errors)
    cause = last_words(finished.status, (line for line, said in output if said is None))
    return Compiled(errors, Fault("crashed", cause, spent))


def link_to(file: str | Path, link: str | Path) -> None:
    """Windows lets few users make links."""
    if sys.platform == "win32":
        shutil.copy(file, link)
    else:
        Path(link).symlink_to(file)
