"""Run the goals of one sheet, so that whatever Lean does costs only the goals concerned."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from harness.lean.tasks import gather_or_cancel
from harness.lean.toolchain import Lean
from harness.lean.worker import WorkerLostError
from harness.scoring.evidence import Fault, GoalEvidence, Outcome, SubmissionEvidence
from harness.scoring.judge_file import TACTIC, Sheet, body_of, theorem_text
from harness.scoring.limits import Limits
from harness.scoring.loader import Loaded, Loader, watch_memory
from harness.scoring.plain import allows_quick_runs, needs_statements

_GRACE_SECONDS = 0.5
# A short goal timeout is meant for goals, not for the lemmas above them.
_LEAST_COMMAND_SECONDS = 10.0
# `set_option` needs the option's name as an identifier, written out or made by a macro.
_MAY_SKIP_THE_KERNEL = re.compile("skipKernelTC|[Ii]dent")


@dataclass(frozen=True)
class Job:
    index: int
    """The goal's place in the sheet."""
    skipped_branches: tuple[int, ...] = ()


@dataclass
class SheetRun:
    """A submission on a sheet. The runner fills in what it learns of the submission itself."""

    sheet: Sheet
    text: str
    limits: Limits
    reference_proofs: bool = False
    keeps_proofs: bool = True
    """Whether the sheet will still be loaded at the next run."""
    names: list[str] = field(default_factory=list)
    submission: SubmissionEvidence | Fault | None = None
    needs_statements: bool = field(init=False)
    quick: bool = field(init=False)

    def __post_init__(self) -> None:
        self.needs_statements = self.reference_proofs or needs_statements(self.text, self.sheet.goals)
        self.quick = allows_quick_runs(self.text, self.sheet.goal_set.preambles)

    def gives_up_short_cuts(self, read: SubmissionEvidence) -> bool:
        """They rest on our reading of the text, so they go when Lean's is another."""
        if read.only_tactic_macros or (self.needs_statements and not self.quick):
            return False
        self.needs_statements, self.quick = True, False
        return True

    def theorems(self) -> list[str]:
        return [
            theorem_text(name, goal.sig, (self.reference_proofs and goal.reference_proof) or TACTIC)
            for name, goal in zip(self.names, self.sheet.goals, strict=True)
        ]


OnOutcome = Callable[[Job, Outcome], None]


class Cores(asyncio.Semaphore):
    """A running goal holds one, whichever worker it is in."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count


class Runner:
    """One worker. It takes one run at a time."""

    def __init__(self, lean: Lean, cores: Cores) -> None:
        self._cores = cores
        self._loader = Loader(lean, cores.count)
        self._settling: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._loader.running_worker()

    async def load(self, sheet: Sheet, limits: Limits, *, statements: bool = True) -> Loaded:
        if self._settling:
            await asyncio.shield(self._settling)
        return await self._loader.load(sheet, limits, statements)

    async def run(self, run: SheetRun, jobs: Iterable[Job], on_outcome: OnOutcome) -> None:
        """Every job gets one outcome. A job that was running when Lean died is tried again, alone."""
        waiting, suspects = deque(jobs), deque[Job]()
        submission_is_suspect = False
        while run.submission is None or waiting or suspects:
            loaded = await self.load(run.sheet, run.limits, statements=run.needs_statements)
            run.names = loaded.names
            attempt = _Attempt(loaded, self._loader.new_key(), run, on_outcome, self._cores)
            watch = watch_memory(loaded.worker, run.limits)
            try:
                submission = await attempt.submit()
                if not isinstance(submission, Fault):
                    if run.gives_up_short_cuts(submission):
                        continue
                    run.submission, submission_is_suspect = submission, False
                    await attempt.prove(suspects, 1, None)
                    await attempt.prove(waiting, self._cores.count, suspects)
                elif submission.status == "crashed" and not submission_is_suspect:
                    submission_is_suspect = True
                else:
                    run.submission = submission
                    for job in (*suspects, *waiting):
                        on_outcome(job, submission)
                    return
            finally:
                watch.cancel()
                self._settling = asyncio.create_task(attempt.finish())

    async def close(self) -> None:
        await self._loader.close()
        if self._settling:
            await self._settling


class _Attempt:
    """As much of a run as one worker lives to do."""

    def __init__(self, loaded: Loaded, key: int, run: SheetRun, on_outcome: OnOutcome, cores: Cores) -> None:
        self._loaded = loaded
        self._cores = cores
        self._worker = loaded.worker
        self._key = key
        self._run = run
        self._on_outcome = on_outcome
        self._recheck = bool(_MAY_SKIP_THE_KERNEL.search(run.text))
        self._stuck = False

    async def submit(self) -> SubmissionEvidence | Fault:
        text, layout = body_of(self._run.text, self._run.names, self._run.theorems())
        seconds = max(self._run.limits.goal_seconds, _LEAST_COMMAND_SECONDS)
        line = 1

        def on_line(reached: int) -> None:
            nonlocal line
            line = max(reached, 1)
            if not clock.expired():
                clock.reschedule(asyncio.get_running_loop().time() + seconds)

        try:
            async with asyncio.timeout(seconds) as clock:
                return await self._worker.ask(
                    SubmissionEvidence,
                    on_line,
                    op="submit",
                    key=self._key,
                    base=self._loaded.base,
                    sheet=self._loaded.key if self._run.needs_statements else None,
                    names=self._run.names,
                    text=text,
                    layout=layout,
                )
        except TimeoutError:
            await self._worker.stop()
            reason = f"Lean was still at line {line} of the submission after {seconds:g} s"
            return Fault("timeout", reason, line=line)
        except WorkerLostError as loss:
            return Fault("crashed", f"{loss} while it read the submission", line=line)

    async def prove(self, jobs: deque[Job], width: int, suspects: deque[Job] | None) -> None:
        """Take jobs until none is left or the worker is. Without `suspects`, a crash is final."""

        async def take_jobs() -> None:
            while True:
                async with self._cores:
                    if not jobs or not self._worker.alive or self._stuck:
                        return
                    job = jobs.popleft()
                    outcome = await self._prove(job)
                if isinstance(outcome, Fault) and outcome.status == "crashed" and suspects is not None:
                    suspects.append(job)
                else:
                    self._on_outcome(job, outcome)

        await gather_or_cancel(take_jobs() for _ in range(width))
        if self._stuck:
            await self._worker.stop()

    async def finish(self) -> None:
        await self._worker.settle(_GRACE_SECONDS)
        self._worker.drop(self._key)

    async def _prove(self, job: Job) -> Outcome:
        seconds = self._run.limits.goal_seconds
        started = time.monotonic()
        try:
            async with asyncio.timeout(seconds):
                return await self._worker.ask(
                    GoalEvidence,
                    op="prove",
                    key=self._key,
                    index=job.index,
                    skipped=job.skipped_branches,
                    recheck=self._recheck,
                    quickSheet=self._loaded.key if self._run.quick else None,
                    keepProof=self._run.keeps_proofs,
                )
        except TimeoutError:
            self._stuck = True
            return Fault("timeout", f"Stopped by the clock after {seconds:g} s", seconds)
        except WorkerLostError as loss:
            return Fault("crashed", str(loss), time.monotonic() - started)
