"""Have `lean` read a text in pieces, with a clock for each and questions about it in between."""

import asyncio
import contextlib
import os
import re
import tempfile
import time
from bisect import bisect_right
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, field

from harness.attempts.compiling import Said, last_words, lean_command, message_in
from harness.attempts.model import Job, Message
from harness.lean.process import ConfinedProcess
from harness.lean.supervisor import Fault
from harness.processes.scratch import scratch_folder
from harness.text.lines import Lines

# Lean holds its output back until a buffer is full, so each piece ends by printing this much.
_PADDING = 17_000
_COST = re.compile(r"\[Elab\.command\] \[(\d+)")
_AXIOMS = re.compile(r"'.*' (?:does not depend on any axioms|depends on axioms: \[(.*)\])\s*", re.S)
PARSE_ERROR = re.compile(
    r"unknown tactic|unexpected (token|end of|identifier)|expected (token|')|unterminated"
)
_MEASURING = ("trace.profiler", "trace.Elab.command")


def spare_name() -> str:
    """Lean's searches pass over a name that begins with an underscore."""
    return f"_dmi_{os.urandom(6).hex()}"


@dataclass(frozen=True)
class Piece:
    text: str
    seconds: float
    indent: int = 0
    measured: bool = False
    """Only for one command, which can stand under `set_option … in`."""
    axioms_of: Sequence[str] = ()
    shown: Sequence[str] = ()
    """Commands such as `#check`, whose answers are wanted with every detail."""


@dataclass
class Heard:
    """What Lean said about a piece."""

    errors: list[Message] = field(default_factory=list)
    """Their offsets are in the piece."""
    notes: list[str] = field(default_factory=list)
    axioms: dict[str, list[str]] = field(default_factory=dict)
    """Lacks the names that Lean does not know, or of which its answer cannot be trusted."""
    shown: dict[str, str] = field(default_factory=dict)
    heartbeats: int = 0
    ms: int = 0


@dataclass(frozen=True)
class _Placed:
    piece: Piece
    line: int
    """The first of its own text."""
    end_line: int
    questions_line: int
    last_line: int


class _Script:
    def __init__(self, header: str, pieces: Sequence[Piece]) -> None:
        self._canary, padding = spare_name(), spare_name()
        self._parts: list[str] = []
        self._line = 1
        self._add(header)
        self._add(
            "set_option Elab.async false",
            "set_option trace.profiler.useHeartbeats true",
            f"set_option trace.profiler.threshold {10**18}",
            f"private axiom {self._canary} : Prop",
            f'private def {padding} := "{"." * _PADDING}"',
        )
        self.placed = [self._place(it, padding) for it in (Piece("", 0), *pieces)]
        self.first_lines = [0, *(it.last_line + 1 for it in self.placed[:-1])]
        self.text = "".join(self._parts)

    def _add(self, *texts: str) -> None:
        for text in texts:
            self._parts.append(f"{text}\n")
            self._line += text.count("\n") + 1

    def _place(self, piece: Piece, padding: str) -> _Placed:
        options = _MEASURING if piece.measured else ()
        # Only the outermost command is measured, since measuring its parts would use up its heartbeats.
        self._add(
            *(f"set_option {it} true" for it in options), *(f"set_option {it} false in" for it in options)
        )
        line = self._line
        self._add(" " * piece.indent + piece.text)
        end_line = self._line
        # No proof can run on into this command, as it could into a `set_option`.
        self._add('#print ""', *(f"set_option {it} false" for it in reversed(options)))
        questions_line = self._line
        self._add(*(f"#print axioms {it}" for it in piece.axioms_of))
        self._add(*(f"set_option pp.all true in set_option pp.proofs false in {it}" for it in piece.shown))
        self._add(f"#print axioms {self._canary}", f"#print {padding}")
        return _Placed(piece, line, end_line, questions_line, self._line - 1)

    def heard(self, placed: _Placed, messages: Sequence[Said], seconds: float) -> Heard:
        piece, heard = placed.piece, Heard(ms=round(seconds * 1000))
        lines = Lines(" " * piece.indent + piece.text)
        answers: dict[int, list[str]] = {}
        for said in messages:
            line = said.pos.line
            if placed.line <= line < placed.end_line or (
                line == placed.end_line and PARSE_ERROR.match(said.data)
            ):
                if said.severity == "error":
                    offset = lines.offset(line - placed.line + 1, said.pos.column + 1) - piece.indent
                    heard.errors.append(Message(max(offset, 0), said.text))
                elif said.severity == "information":
                    heard.notes.append(said.text)
            elif line < placed.line and (cost := _COST.match(said.data)):
                heard.heartbeats = max(heard.heartbeats, round(int(cost[1]) / 1000))
            elif said.severity == "information":
                answers.setdefault(line, []).append(said.data)
        # A macro can take the place of `#print axioms`, but it cannot tell our axiom from our theorems.
        if _axioms_in(answers.get(placed.last_line - 1, []), self._canary):
            for line, name in enumerate(piece.axioms_of, placed.questions_line):
                if (axioms := _axioms_in(answers.get(line, []))) is not None:
                    heard.axioms[name] = axioms
        for line, question in enumerate(piece.shown, placed.questions_line + len(piece.axioms_of)):
            heard.shown[question] = "\n".join(answers.get(line, []))
        return heard


def _axioms_in(answers: list[str], among: str = "") -> list[str] | None:
    if len(answers) != 1 or not (found := _AXIOMS.fullmatch(answers[0])) or among not in (found[1] or ""):
        return None
    return [it.strip() for it in (found[1] or "").split(",") if it.strip()]


class HeaderError(Exception):
    """Lean refuses the imports."""


async def hear(job: Job, header: str, pieces: Sequence[Piece]) -> AsyncGenerator[Heard | Fault, None]:
    """One for each piece, up to the first fault. Fewer come if the text ends early, at an `#exit`."""
    script = _Script(header, pieces)
    with scratch_folder() as folder, tempfile.TemporaryFile(dir=folder) as given:
        given.write(script.text.encode())
        given.seek(0)
        command = lean_command(job.setup, folder)
        process = await ConfinedProcess.start(command, folder, job.setup.process_access(), stdin=given)
        too_large = asyncio.create_task(process.until_over(job.budget.memory_mb))
        too_large.add_done_callback(lambda _: process.kill())
        try:
            listener = _Listener(script, process)
            for index, placed in enumerate(script.placed):
                seconds = placed.piece.seconds if index else job.budget.reading_seconds
                heard = await listener.until_end_of(index, seconds)
                if isinstance(heard, Fault) and too_large.done():
                    reason = f"Lean was stopped for using more than {job.budget.memory_mb} MB of memory"
                    heard = Fault("crashed", reason, heard.seconds)
                if not index and not isinstance(heard, Heard):
                    raise HeaderError(
                        listener.first_error or (heard.reason if heard else "it does not parse")
                    )
                if index and heard:
                    yield heard
                if not isinstance(heard, Heard):
                    return
        finally:
            too_large.cancel()
            process.kill()
            await process.wait()


class _Listener:
    def __init__(self, script: _Script, process: ConfinedProcess) -> None:
        self._script, self._process = script, process
        self._messages: dict[int, list[Said]] = {}
        self._noise: deque[str] = deque(maxlen=5)
        self._reached = 0
        self._exited = False
        self.first_error = ""

    async def until_end_of(self, index: int, seconds: float) -> Heard | Fault | None:
        placed, started = self._script.placed[index], time.monotonic()
        try:
            async with asyncio.timeout(seconds):
                with contextlib.suppress(ValueError):
                    while self._reached < placed.last_line - 1 and (
                        line := await self._process.stdout.readline()
                    ):
                        self._take(line)
                spent = time.monotonic() - started
                if self._reached >= placed.last_line - 1:
                    return self._script.heard(placed, self._messages.pop(index, []), spent)
                status = await self._process.wait()
        except TimeoutError:
            return Fault("timeout", f"Stopped by the clock after {seconds:g} s", seconds)
        return None if self._exited else Fault("crashed", last_words(status, self._noise), spent)

    def _take(self, line: bytes) -> None:
        if (said := message_in(line)) is None:
            self._noise.append(line.decode(errors="replace"))
            return
        index = bisect_right(self._script.first_lines, said.pos.line) - 1
        placed = self._script.placed[index]
        self._exited |= said.data.startswith("using 'exit' to interrupt Lean")
        if said.severity == "error":
            self.first_error = self.first_error or said.text
        if said.pos.line < placed.last_line:
            self._messages.setdefault(index, []).append(said)
        self._reached = max(self._reached, said.pos.line)
