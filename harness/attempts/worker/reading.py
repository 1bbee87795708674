"""One text in a worker, read a command at a time. After the loss of a worker it finds its places again."""

import asyncio
from collections.abc import Callable

from harness.attempts.model import Job, Message, Theorem
from harness.attempts.worker.protocol import CommandRun, NextCommand, OpenText, RunCommand, TextOpened
from harness.attempts.worker.warm import Stopped, WarmLean
from harness.lean.protocol import Answer, LeanError, Range, Request
from harness.lean.supervisor import Fault
from harness.lean.worker import Worker
from harness.text.lines import Lines

Places = dict[int, int]
"""The worker's key for the place above each command that is still needed, by the command's number."""


class Reading:
    def __init__(self, lean: WarmLean, job: Job) -> None:
        self._lean, self._job, self._lines = lean, job, Lines(job.text)
        self._worker: Worker | None = None
        self._places: Places = {}
        self._read: list[str | None] = []
        """For each command so far, the text that was read in its stead."""
        self._restoring = asyncio.Lock()

    @property
    def number(self) -> int:
        """Of the command that is to be read next."""
        return len(self._read)

    async def open(self) -> TextOpened | Fault:
        async def work(worker: Worker) -> TextOpened | Stopped[TextOpened]:
            key = worker.new_key()
            opened = await self._lean.ask(worker, self._opening(key), key, self._job.budget.reading_seconds)
            self._worker, self._places = worker, {0: key}
            return opened

        opened = await self._lean.run(work, self._job.budget.memory_mb)
        return opened.fault if isinstance(opened, Stopped) else opened

    async def advance(self, check: tuple[int, ...] = (), instead: str | None = None) -> CommandRun | Fault:
        """Read the next command. After a fault, that command is still the next."""

        async def work(worker: Worker) -> CommandRun | Stopped[CommandRun]:
            places, key = await self._places_in(worker), worker.new_key()
            request = RunCommand(
                key, places[self.number], instead, True, True, check, meanings=self._job.meanings
            )
            run = await self._lean.ask(worker, request, key, self._job.budget.reading_seconds)
            if isinstance(run, CommandRun) and run.next:
                self._read.append(instead)
                self._places[self.number] = key
                self._lean.reading_seconds += 0 if self._job.row_start is not None else run.nanos / 1e9
            return run

        run = await self._lean.run(work, self._job.budget.memory_mb)
        return run.fault if isinstance(run, Stopped) else run

    async def ask(
        self, request: Callable[[int, Places], Request[Answer]], seconds: float
    ) -> Answer | Stopped[Answer] | Fault:
        """`request` gets a new key, by which `Cancel` will name it, and the places."""

        async def work(worker: Worker) -> Answer | Stopped[Answer]:
            places, key = await self._places_in(worker), worker.new_key()
            return await self._lean.ask(worker, request(key, places), key, seconds)

        return await self._lean.run(work, self._job.budget.memory_mb)

    def forget(self, wanted: Callable[[int], bool] = lambda _: False) -> None:
        """Free the places that are not wanted any more."""
        if self._worker and not self._restoring.locked():
            for number in [it for it in self._places if not wanted(it)]:
                self._worker.drop(self._places.pop(number))

    def offsets(self, found: Range) -> tuple[int, int]:
        return self._lines.offsets(found.span)

    def message(self, error: LeanError) -> Message:
        return Message(self.offsets(error.range)[0], error.text)

    def theorems(self, command: NextCommand) -> list[Theorem]:
        """Its declarations, with an empty proof for one that Lean cannot parse as far as that."""
        text = self._job.text
        start, end = self.offsets(command.range)
        written = text[start:end].rstrip()

        def within(found: Range | None) -> tuple[int, int]:
            first, last = self.offsets(found) if found else (end, end)
            return min(first - start, len(written)), min(last - start, len(written))

        return [
            Theorem(
                kind=it.kind,
                name=it.name,
                offset=start,
                command=written,
                indent=command.range.column,
                index=index,
                head=within(it.head),
                name_stretch=within(it.name_range),
                proof=within(it.proof_range),
                opening=it.opening,
            )
            for index, it in enumerate(command.declarations)
        ]

    def _opening(self, key: int) -> OpenText:
        return OpenText(key, self._job.text, self._job.text[: self._job.row_start or 0])

    async def _places_in(self, worker: Worker) -> Places:
        async with self._restoring:
            if self._worker is not worker:
                places, key = {}, worker.new_key()
                await worker.ask(self._opening(key))
                for number, instead in enumerate(self._read):
                    above, key = key, worker.new_key()
                    run = await worker.ask(RunCommand(key, above, instead, several=True, keep=True))
                    self._lean.reading_seconds += run.nanos / 1e9
                    if number in self._places:
                        places[number] = above
                    else:
                        worker.drop(above)
                self._worker, self._places = worker, places | {self.number: key}
        return self._places
