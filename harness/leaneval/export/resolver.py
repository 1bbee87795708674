"""Ask the worker what an export must know about each preamble."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from harness.errors import UserError
from harness.lean.environment import Environment
from harness.lean.pool import core_count
from harness.lean.protocol import ExportResolved, HoleText, ResolveExport
from harness.lean.supervisor import Cores, Fault, Supervisor
from harness.lean.worker import Worker, WorkerLostError
from harness.profiles.challenge import SECONDS
from harness.toolchain import Lean

_MEMORY_MB = 4096


@dataclass(frozen=True)
class Job:
    preamble: str
    holes: list[HoleText] = field(default_factory=list)
    tactics: list[str] = field(default_factory=list)
    sigs: list[str] = field(default_factory=list)

    @property
    def in_words(self) -> str:
        if self.holes:
            return f"the preamble or a statement of the goals from `{self.holes[0].name}` on"
        return "the tactic" if self.tactics else "the preambles as one file"


async def ask(lean: Lean, jobs: Sequence[Job]) -> list[ExportResolved]:
    answers: dict[int, ExportResolved] = {}

    async def prepare(worker: Worker) -> Callable[[int], ResolveExport]:
        imports = await worker.imports()
        return lambda index: ResolveExport(
            imports, jobs[index].preamble, jobs[index].holes, jobs[index].tactics, jobs[index].sigs
        )

    def on_answer(index: int, answer: ExportResolved | Fault) -> None:
        if isinstance(answer, Fault):
            raise UserError(f"Lean could not read {jobs[index].in_words}. {answer.reason}.")
        answers[index] = answer

    supervisor = Supervisor(Environment(lean), Cores(core_count()))
    seconds = SECONDS + max((len(job.holes) + len(job.sigs) for job in jobs), default=0)
    try:
        await supervisor.run(
            deque(range(len(jobs))), prepare, on_answer, seconds=seconds, memory_mb=_MEMORY_MB
        )
    except WorkerLostError as loss:
        raise UserError(f"{loss} as it started.") from loss
    finally:
        await supervisor.close()
    return [answers[index] for index in range(len(jobs))]
