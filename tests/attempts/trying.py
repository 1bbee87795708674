"""Try tactics on a file with either driver, without any front."""

import asyncio
import subprocess
from dataclasses import dataclass

from harness.attempts.additions import Additions
from harness.attempts.edits import Proposal
from harness.attempts.model import Budget
from harness.attempts.plain.driver import PlainDriver
from harness.attempts.proofs import with_tactic
from harness.attempts.run import Attempts, Task
from harness.attempts.setups import Setups
from harness.attempts.sources import Source, read_lean
from harness.attempts.tasks import task_for
from harness.toolchain.project import project_tools

CLOSED, OPEN, REJECTED = "closed", "open", "rejected"


@dataclass
class Trial:
    task: Task
    tried: dict
    skipped: list
    driver: str

    @property
    def statuses(self):
        return {name: [each.status for each in it.results] for name, it in self.tried.items()}

    @property
    def own(self):
        return {name: it.own.status for name, it in self.tried.items()}

    def proposal(self, name, index=0):
        it = self.tried[name]
        assert it.results[index].status == CLOSED, it.results[index]
        return Proposal(self.task, it.theorem, it.candidates[index], it.results[index])


async def try_async(path, tactics, driver=None, additions=None, **budget):
    """`driver` is "plain", or else the one that a user would get."""
    source, tried = Source(path.name, read_lean(path)), []
    task = await task_for(
        source, path, additions or Additions(), Budget(**{"seconds": 120} | budget), Setups()
    )
    async with Attempts() as attempts:
        chosen = (
            PlainDriver(attempts.cores)
            if driver == "plain"
            else await attempts.drivers.driver_for(task.setup)
        )
        skipped = await attempts.run(
            task, lambda it: [with_tactic(it, each) for each in tactics], tried.append, chosen
        )
    tried.sort(key=lambda it: it.theorem.start)
    return Trial(task, {task.id_of(it.theorem): it for it in tried}, skipped, chosen.name)


def try_tactics(*arguments, **keywords):
    return asyncio.run(try_async(*arguments, **keywords))


def lake(root, *arguments):
    return subprocess.run(
        [project_tools(root).lake, *arguments], cwd=root, capture_output=True, encoding="utf-8"
    )


def built(root):
    finished = lake(root, "build")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return root


def write_project(root, settings="", **modules):
    (root / "P").mkdir(parents=True, exist_ok=True)
    lakefile = f'name = "p"\ndefaultTargets = ["P"]\n[[lean_lib]]\nname = "P"\nglobs = ["P.+"]\n{settings}\n'
    (root / "lakefile.toml").write_text(lakefile, "utf-8")
    for name, text in modules.items():
        (root / "P" / f"{name}.lean").write_bytes(text.encode())
    return root
