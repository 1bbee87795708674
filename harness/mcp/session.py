"""What lasts from one call to the next: the warm Leans, and the last score of a text that is no file."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from harness.attempts.run import Attempts
from harness.errors import UserError
from harness.processes.scratch import scratch_folder
from harness.scoring.report import Change, Progress, Report
from harness.scoring.request import OnProgress
from harness.scoring.scorer import Scorer
from harness.service.holes import HoleChecker
from harness.toolchain import find_lean

# An agent may think for a long time between two calls.
_IDLE_SECONDS = 1800.0
_REMEMBERED_SETS = 100
_VARIABLES = (
    "An agent may not pass your shell's variables on. Name DMI_LEAN_BIN in its entry for this server."
)


class _LastScore(NamedTuple):
    source_sha256: str
    closed: list[str]
    change: Change | None


class Session:
    def __init__(self) -> None:
        self._scorer: Scorer | None = None
        self.hole_checker = HoleChecker()
        self.attempts = Attempts()
        self._cleanup = ExitStack()
        self._turn = asyncio.Lock()
        self._resting: asyncio.Task[None] | None = None
        self._finding_lean = asyncio.Lock()
        self._last_scores: dict[str, _LastScore] = {}

    async def scorer(self) -> Scorer:
        """A missing Lean is looked for again at each call. It is never installed behind the user's back."""
        async with self._finding_lean:
            if self._scorer is None:
                try:
                    lean = await asyncio.to_thread(find_lean)
                except UserError as error:
                    raise UserError(f"{error}\n{_VARIABLES}") from None
                self._scorer = Scorer(lean, idle_seconds=_IDLE_SECONDS)
            return self._scorer

    @cached_property
    def prove_results(self) -> Path:
        """The file that keeps what the last `prove` found."""
        return self._cleanup.enter_context(scratch_folder()) / "prove.jsonl"

    @asynccontextmanager
    async def turn(self, on_progress: OnProgress) -> AsyncIterator[None]:
        if self._turn.locked():
            on_progress(Progress(0, 1, 0, stage="Waiting for an earlier call"))
        async with self._turn:
            if self._resting:
                self._resting.cancel()
            try:
                yield
            finally:
                self._resting = asyncio.create_task(self._free_imports_when_idle())

    async def _free_imports_when_idle(self) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        async with self._turn:
            await self.attempts.close()

    async def close(self) -> None:
        if self._resting:
            self._resting.cancel()
        await self.hole_checker.close()
        await self.attempts.close()
        self._cleanup.close()
        if self._scorer:
            await self._scorer.close()

    def closed_before(self, goals_key: str) -> frozenset[str] | None:
        last = self._last_scores.get(goals_key)
        return frozenset(last.closed) if last else None

    def remember(self, goals_key: str, report: Report, *, set_change: bool) -> None:
        """Keep a whole run. `set_change` is for a text whose history has not said what changed."""
        last = self._last_scores.pop(goals_key, None)
        if last and set_change:
            same_text = last.source_sha256 == report.source_sha256
            report.change = last.change if same_text else Change.between(last.closed, report.closed)
        self._last_scores[goals_key] = _LastScore(report.source_sha256, report.closed, report.change)
        if len(self._last_scores) > _REMEMBERED_SETS:
            del self._last_scores[next(iter(self._last_scores))]


@dataclass(frozen=True)
class Call:
    session: Session
    on_progress: OnProgress

    def turn(self) -> AbstractAsyncContextManager[None]:
        """For a call that starts Leans besides the scorer's. Such calls run one at a time."""
        return self.session.turn(self.on_progress)
