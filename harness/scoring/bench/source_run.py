"""Read one source in a Lean of its own, and try the tactics on its theorems while the reading goes on."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Collection
from typing import NamedTuple

import msgspec

from harness.goals.sources import Skipped
from harness.lean.environment import Environment
from harness.lean.protocol import LeanError
from harness.lean.supervisor import Cores, Fault, Supervisor, ask_line_by_line
from harness.lean.worker import Worker, WorkerLostError
from harness.processes.tasks import gather_or_cancel
from harness.profiles.in_place import IN_PLACE
from harness.scoring.bench.plan import Job
from harness.scoring.bench.protocol import (
    OpenSource,
    Piece,
    ReadTheorems,
    TacticTried,
    TheoremFound,
    TheoremsRead,
    TryTactic,
)
from harness.scoring.bench.report import Attempt, BenchGoal

Position = tuple[int, int]
"""Of a theorem: the number of its row in the source, or 0 in a file, and its own number there."""
_Try = tuple[Position, int]

# The proofs of one batch run side by side, and its theorems are tried once they have ended. Cores can be
# idle while the last of those proofs runs, so batches are few.
_COMMANDS_IN_A_BATCH = 128
_ALL_COMMANDS = 10**6
# The budget is for the tactics. A file's own commands may need more.
_LEAST_READING_SECONDS = 60


class Tried(NamedTuple):
    position: Position
    goal: BenchGoal
    found: TheoremFound


class _Opened(NamedTuple):
    """The source in one worker."""

    key: int
    batches: Counter[int]
    turn: asyncio.Lock


async def run_source(
    job: Job, cores: Cores, on_tried: Callable[[Tried], None], known: Collection[Position] = ()
) -> list[Skipped]:
    """Theorems that are `known` are read, but not tried."""
    supervisor = Supervisor(
        Environment(job.setup.lean, job.setup.search_path, header=None, program="InPlace"), cores
    )
    run = _SourceRun(job, supervisor, on_tried, known)
    try:
        await gather_or_cancel([run.read(), run.try_tactics()])
    except WorkerLostError as loss:
        run.skip(job.source.file, f"{loss}, so not all of its theorems were tried.")
    finally:
        await asyncio.shield(supervisor.close())
    return sorted(run.skipped, key=lambda it: it.line or 0)


class _SourceRun:
    def __init__(
        self,
        job: Job,
        supervisor: Supervisor,
        on_tried: Callable[[Tried], None],
        known: Collection[Position],
    ) -> None:
        self._job, self._supervisor, self._on_tried, self._known = job, supervisor, on_tried, known
        self._file, self._rows, self._limits = job.source.file, job.source.rows, job.plan.limits
        self._batch_size = _ALL_COMMANDS if self._rows else _COMMANDS_IN_A_BATCH
        self._batches: Counter[int] = Counter()
        self._waiting: asyncio.Queue[list[_Try] | None] = asyncio.Queue()
        self._trying = asyncio.Lock()
        self._unfinished: dict[Position, tuple[TheoremFound, dict[int, Attempt]]] = {}
        self.skipped: list[Skipped] = []

    def skip(self, name: str, message: str, line: int | None = None) -> None:
        self.skipped.append(Skipped(name, message, self._file, line))

    async def read(self) -> None:
        known_rows = {piece for piece, _ in self._known}
        # Lean keeps the last header that it read.
        for piece in sorted(range(len(self._rows)), key=lambda it: self._rows[it].header):
            if piece not in known_rows:
                await self._read_row(piece)
        if not self._rows:
            await self._read_file()
        self._waiting.put_nowait(None)

    async def try_tactics(self) -> None:
        while (tries := await self._waiting.get()) is not None:
            while not self._waiting.empty():
                if (more := self._waiting.get_nowait()) is None:
                    self._waiting.put_nowait(None)
                    break
                tries += more
            async with self._trying:
                await self._supervisor.run(
                    deque(tries),
                    self._prepare,
                    self._record,
                    seconds=self._limits.goal_seconds,
                    memory_mb=self._limits.memory_mb,
                )

    async def _read_file(self) -> None:
        line: int | None = 1
        count = 0
        while line is not None:
            read = await self._next_batch(0)
            if isinstance(read, str):
                rest = "" if line == 1 else f" Nothing from line {line} on was tried."
                return self.skip(self._file, read + rest)
            for error in read.errors:
                self.skip(
                    f"{self._file}:{error.range.line}", _refusal("this command", error), error.range.line
                )
            for found in read.theorems:
                self._add((0, count), found)
                count += 1
            line = read.next_line
        return None

    async def _read_row(self, piece: int) -> None:
        row = self._rows[piece]
        name = row.id or f"{self._file}:{row.line}"
        read = await self._next_batch(piece)
        if isinstance(read, str):
            self.skip(name, read, row.line)
        elif read.errors:
            self.skip(name, _refusal("this row", read.errors[0]), row.line)
        elif not read.theorems:
            self.skip(name, "This row states no theorem.", row.line)
        else:
            last = read.theorems[-1]
            found = msgspec.structs.replace(last, name=row.id or last.name, line=row.line)
            self._add((piece, len(read.theorems) - 1), found)

    def _add(self, position: Position, found: TheoremFound) -> None:
        tactics = range(len(self._job.plan.tactics))
        if found.error is not None:
            self.skip(found.name, f"Lean refuses the statement: {found.error}", found.line)
        elif position in self._known:
            pass
        elif found.altered_to is not None:
            message = f"{self._job.plan.helpers_name} changes this theorem, or a definition in it: "
            self._finish(
                position, found, [Attempt("altered", message + found.altered_to, 0, 0) for _ in tactics]
            )
        else:
            self._unfinished[position] = found, {}
            self._waiting.put_nowait([(position, it) for it in tactics])

    def _record(self, attempted: _Try, answer: TacticTried | Fault) -> None:
        position, tactic = attempted
        found, attempts = self._unfinished[position]
        attempts[tactic] = _attempt(found.name, answer)
        if len(attempts) == len(self._job.plan.tactics):
            del self._unfinished[position]
            self._finish(position, found, [attempts[it] for it in sorted(attempts)])

    def _finish(self, position: Position, found: TheoremFound, attempts: list[Attempt]) -> None:
        self._on_tried(Tried(position, BenchGoal(found.name, self._file, found.line, attempts), found))

    async def _next_batch(self, piece: int) -> TheoremsRead | str:
        """Or else why there is none."""

        async def attempt() -> TheoremsRead | Fault | None:
            worker = await self._supervisor.worker()
            with worker.memory_limit(self._limits.memory_mb):
                return await self._read_up_to(worker, piece, self._batches[piece] + 1)

        read = await attempt()
        if isinstance(read, Fault):
            # A tactic may have been the cause, so the reading gets a second chance with none running.
            async with self._trying:
                read = await attempt() if read.status == "crashed" else read
        assert read
        if isinstance(read, Fault):
            return f"{read.reason}."
        if read.header_error:
            return _refusal("the header", read.header_error)
        if error := read.helpers_error:
            return _refusal(
                f"line {error.range.line} of {self._job.plan.helpers_name} below this header", error
            )
        self._batches[piece] += 1
        return read

    async def _prepare(self, worker: Worker) -> Callable[[_Try], TryTactic] | Fault:
        """A worker that follows a lost one has to read again what is still to be tried."""
        for piece in dict.fromkeys(piece for piece, _ in self._unfinished):
            if isinstance(read := await self._read_up_to(worker, piece, self._batches[piece]), Fault):
                return read
        key = (await self._opened(worker)).key
        return lambda it: TryTactic(key, *it[0], it[1])

    async def _read_up_to(self, worker: Worker, piece: int, batches: int) -> TheoremsRead | Fault | None:
        try:
            opened = await self._opened(worker)
        except WorkerLostError as loss:
            return Fault("crashed", str(loss))
        seconds = max(4 * self._limits.goal_seconds, _LEAST_READING_SECONDS)
        request = ReadTheorems(opened.key, piece, self._batch_size)
        read = None
        while opened.batches[piece] < batches:
            async with opened.turn:
                if opened.batches[piece] < batches:
                    read = await ask_line_by_line(worker, request, seconds, "the text")
                    if isinstance(read, Fault):
                        break
                    opened.batches[piece] += 1
        return read

    async def _opened(self, worker: Worker) -> _Opened:
        async def open_source(key: int) -> _Opened:
            source, setup, plan = self._job.source, self._job.setup, self._job.plan
            request = OpenSource(
                key=key,
                file_name=source.file,
                module_name=setup.module,
                options=setup.options,
                pieces=[Piece(it.header, it.statement) for it in source.rows] or [Piece(None, source.text)],
                imports=plan.imports,
                helpers=plan.helpers,
                tactics=plan.unindented,
                max_heartbeats=plan.heartbeats,
            )
            await worker.ask(request)
            return _Opened(key, Counter(), asyncio.Lock())

        return await worker.keep(OpenSource, open_source)


def _refusal(what: str, error: LeanError) -> str:
    return f"Lean refuses {what}: {error.text.strip()}"


def _attempt(name: str, answer: TacticTried | Fault) -> Attempt:
    if isinstance(answer, Fault):
        return Attempt(*IN_PLACE.verdict(name, answer), round(answer.seconds * 1000), 0)
    if (proof := answer.proof) is None:
        return Attempt(
            "open", f"The tactic does not parse here: {answer.syntax_error}", 0, 0, syntax_error=True
        )
    return Attempt(*IN_PLACE.verdict(name, proof), round(proof.nanos / 1e6), round(proof.heartbeats / 1000))
