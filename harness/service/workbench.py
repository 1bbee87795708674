"""The Python interface for anyone's Lean."""

import asyncio
import atexit
import os
import threading
from collections.abc import Awaitable, Callable, Iterable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Self, TypeVar

from harness.attempts.additions import Additions
from harness.attempts.rows import Keys
from harness.attempts.run import Attempts
from harness.attempts.sources import Origin, Rows, Skipped, Text, additions_from
from harness.bench.plan import Plan
from harness.bench.report import BenchReport
from harness.errors import UserError
from harness.leaneval.holes.report import HolesReport
from harness.profiles.leaneval import Allowance
from harness.prove.plan import DEFAULT_SECONDS, ProvePlan
from harness.prove.report import ProveReport
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, DEFAULT_MEMORY_MB, Limits
from harness.service.bench import BenchRequest, bench
from harness.service.holes import HoleChecker
from harness.service.prove import ProveRequest, prove
from harness.service.writing import write_all

T = TypeVar("T")
AnyPath = str | os.PathLike[str]
AnyRow = Mapping[str, object]
Sources = AnyPath | AnyRow | Iterable[AnyPath | AnyRow]
"""A path, Lean text or a row, or several. A string with a blank in it is text, unless it names a file."""


class Workbench:
    """Keeps Lean's imports warm from one call to the next, until the end of its `with` block.

    Lean runs beside a thread of its own, so a call also works where an event loop is running, as in Jupyter.
    """

    def __init__(self, project: AnyPath | None = None, *, trusted: bool = False) -> None:
        """With `trusted`, rows from memory may run on a system that cannot confine Lean."""
        self._project, self._trusted = _optional_path(project), trusted
        self._loop: asyncio.AbstractEventLoop | None = None
        self._turn = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def bench(
        self,
        source: Sources,
        tactics: str | Iterable[str] = (),
        *,
        helpers: AnyPath | Iterable[AnyPath] = (),
        imports: str | Iterable[str] = (),
        theorems: str | Iterable[str] = (),
        keys: Mapping[str, str] | None = None,
        sample: int | None = None,
        heartbeats: int | None = None,
        allow_axioms: str | Iterable[str] = (),
        goal_timeout: float = DEFAULT_GOAL_SECONDS,
        memory_limit: int = DEFAULT_MEMORY_MB,
        baseline: AnyPath | None = None,
        out: AnyPath | None = None,
        diff: bool = False,
        write: bool = False,
    ) -> BenchReport:
        """As `dmi-lean bench`. With no tactic, it checks the proofs as they are written."""
        files, additions = _additions(helpers, imports)
        limits = Limits(goal_timeout, memory_limit)
        request = BenchRequest(
            self._origins(source),
            Plan(_texts(tactics), additions, heartbeats, limits, _texts(allow_axioms)),
            self._project,
            _optional_path(out),
            leaving_out=files,
            keys=Keys.of((keys or {}).items()),
            theorems=_texts(theorems),
            sample=sample,
            baseline=_optional_path(baseline),
            diff=diff,
            write=write,
        )
        report = self._call(lambda: bench(request, self._attempts))
        _require_a_source(report.total, report.skipped)
        return report

    def prove(
        self,
        source: Sources,
        tactics: str | Iterable[str] = (),
        *,
        helpers: AnyPath | Iterable[AnyPath] = (),
        imports: str | Iterable[str] = (),
        theorems: str | Iterable[str] = (),
        keys: Mapping[str, str] | None = None,
        timeout: float = DEFAULT_SECONDS,
        memory_limit: int = DEFAULT_MEMORY_MB,
        out: AnyPath | None = None,
        write: bool = False,
    ) -> ProveReport:
        """As `dmi-lean prove`."""
        files, additions = _additions(helpers, imports)
        request = ProveRequest(
            self._origins(source),
            ProvePlan(timeout, _texts(tactics), _texts(theorems), additions, memory_limit),
            self._project,
            _optional_path(out),
            leaving_out=files,
            for_editing=True,
            for_writing=write,
            keys=Keys.of((keys or {}).items()),
        )
        report, changes = self._call(lambda: prove(request, self._attempts))
        _require_a_source(report.total, report.skipped)
        if write:
            write_all(changes)
        return report

    def holes(self, folder: AnyPath, *, timeout: float | None = None) -> HolesReport:
        """As `dmi-lean holes`."""
        allowance = Allowance() if timeout is None else Allowance(timeout)
        return self._call(lambda: self._holes.check(Path(folder), allowance))

    def close(self) -> None:
        """End every Lean. A later call starts anew."""
        with self._turn:
            if loop := self._loop:
                try:
                    self._call(self._close)
                finally:
                    self._loop = None
                    atexit.unregister(self.close)
                    loop.call_soon_threadsafe(loop.stop)

    async def _close(self) -> None:
        await asyncio.gather(self._attempts.close(), self._holes.close())

    def _call(self, work: Callable[[], Awaitable[T]]) -> T:
        """If the caller is interrupted, the work has ended before the next call begins."""
        ended = threading.Event()

        async def run() -> T:
            try:
                return await work()
            finally:
                ended.set()

        with self._turn:
            result: Future[T] = asyncio.run_coroutine_threadsafe(run(), self._started())
            try:
                # Windows cannot interrupt a wait that has no limit.
                while not ended.wait(0.2):
                    pass
            except BaseException:
                result.cancel()
                ended.wait(10)
                raise
            return result.result()

    def _started(self) -> asyncio.AbstractEventLoop:
        if self._loop is None:
            self._attempts, self._holes = Attempts(keep_files=True), HoleChecker()
            self._loop = asyncio.new_event_loop()
            threading.Thread(target=_serve, args=[self._loop], name="dmi-lean", daemon=True).start()
            atexit.register(self.close)
        return self._loop

    def _origins(self, source: Sources) -> list[Origin]:
        is_one = isinstance(source, str | bytes | os.PathLike | Mapping) or not isinstance(source, Iterable)
        given: list[object] = [source] if is_one else list(source)  # type: ignore[arg-type]
        if not given:
            raise UserError("There are no rows or sources.")
        if any(isinstance(it, Mapping) for it in given):
            return [Rows(given, trusted=self._trusted)]
        names = (f"<text {it}>" if len(given) > 1 else "<text>" for it in range(1, len(given) + 1))
        return list(map(_origin, given, names))


def _require_a_source(total: int, skipped: list[Skipped]) -> None:
    """A row that cannot be used is a result like any other, but a source that cannot be read is not."""
    if not total and (whole := [it for it in skipped if it.line is None]):
        raise UserError(f"Nothing was tried. {whole[0].id}: {whole[0].message}")


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    try:
        loop.run_forever()
    finally:
        loop.close()


def _origin(given: object, name: str) -> Origin:
    if isinstance(given, str) and given.split() != [given] and not _names_a_file(given):
        return Text(given, name)
    if isinstance(given, str | os.PathLike):
        return Path(given)
    raise UserError(f"A source is a path, Lean text or rows as dictionaries, not {type(given).__name__}.")


def _names_a_file(text: str) -> bool:
    is_like_one = text.endswith((".lean", ".json", ".jsonl", "/")) and ":=" not in text
    return "\n" not in text and (is_like_one or os.path.exists(text))  # noqa: PTH110


def _additions(
    helpers: AnyPath | Iterable[AnyPath], imports: str | Iterable[str]
) -> tuple[list[Path], Additions]:
    files = list(map(Path, [helpers] if isinstance(helpers, str | os.PathLike) else helpers))
    return files, additions_from(files, _texts(imports))


def _texts(given: str | Iterable[str]) -> tuple[str, ...]:
    listed = (given,) if isinstance(given, str) else tuple(given or ())
    if wrong := [it for it in listed if not isinstance(it, str)]:
        raise UserError(f"Tactics and names are strings, not {type(wrong[0]).__name__}.")
    return listed


def _optional_path(given: AnyPath | None) -> Path | None:
    return None if given is None else Path(given)
