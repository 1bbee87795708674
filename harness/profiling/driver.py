"""A driver that runs each theorem once more, watched. No verdict comes from that run."""

from collections.abc import Awaitable, Callable

from harness.attempts.model import Job, Propose, Refusal, Report, Tried
from harness.attempts.verdicts import within_budget
from harness.attempts.worker.driver import Goal, WorkerDriver
from harness.attempts.worker.warm import WarmLeans
from harness.lean.protocol import Alternative, Settings
from harness.profiling.protocol import MacroFile, TheoremWatched, WatchTheorem

PROGRAM = "Profile"


class WatchingDriver(WorkerDriver):
    """Serves one source, on whose theorems there is one candidate each."""

    def __init__(self, leans: WarmLeans, macros: MacroFile) -> None:
        super().__init__(leans, keep_files=False, program=PROGRAM)
        self._macros = macros
        self._tried: dict[int, Tried] = {}
        self.watched: dict[int, TheoremWatched] = {}
        """By where each theorem starts in the text that Lean reads."""
        self.alternatives: list[Alternative] | None = None

    async def run(self, job: Job, propose: Propose, report: Report) -> None:
        def note(it: Tried | Refusal) -> None:
            if isinstance(it, Tried) and it.results:
                self._tried[it.theorem.start] = it
            report(it)

        await super().run(job, propose, note)

    async def visit(self, job: Job, visit: Callable[[Goal], Awaitable[None]], report: Report) -> None:
        async def try_then_watch(goal: Goal) -> None:
            await visit(goal)
            if tried := self._tried.pop(goal.theorem.start, None):
                await self._watch(job, goal, tried)

        await super().visit(job, try_then_watch, report)

    async def _watch(self, job: Job, goal: Goal, tried: Tried) -> None:
        [result] = tried.results
        # The clock or a crash would strike again.
        if result.syntax_error or result.status == "crashed" or result.ms >= round(1000 * job.budget.seconds):
            return
        theorem, candidate = within_budget(goal.theorem, tried.candidates[0], job.budget)
        settings = Settings(with_states=result.status != "closed")

        def request(key: int, places: dict[int, int]) -> WatchTheorem:
            place, is_first = places[goal.number], self.alternatives is None
            return WatchTheorem(key, place, candidate.text, theorem.index, self._macros, settings, is_first)

        # The first request also waits for the file to be marked.
        answer = await goal.reading.ask(request, job.budget.reading_seconds)
        if isinstance(answer, TheoremWatched):
            self.watched[goal.theorem.start] = answer
            self.alternatives = self.alternatives or answer.alternatives
