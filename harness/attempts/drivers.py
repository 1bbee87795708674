"""Choose the driver for a Lean: the worker where it has proved itself, and plain Lean everywhere else."""

import asyncio
import os
from contextlib import suppress

from harness.attempts.model import Driver, Job, Refusal, Tried
from harness.attempts.plain.driver import PlainDriver
from harness.attempts.proofs import with_tactic
from harness.attempts.setup import Setup
from harness.attempts.worker.driver import WorkerDriver
from harness.attempts.worker.warm import WarmLeans, split_arguments
from harness.lean.build import DoesNotCompileError, build_folder, worker_library
from harness.lean.supervisor import Cores
from harness.toolchain import Lean

MISSING_WITH_PLAIN = (
    "warm imports, so each row and each stopped try costs a new start of Lean",
    "theorems that a macro other than `lemma` writes",
    "profiles",
)
_SELF_TEST = """\
namespace Test
opaque k : Nat
@[simp] theorem admitted : k = 1 := sorry
theorem leaning : k + 1 = 2 := sorry
private theorem simple (n : Nat) (h : n < 2) : n ≤ 1 := by omega
example : 1 = 2 := sorry
theorem refused : Nat.nothing := sorry
"""
_TACTICS = ("omega", "simp", "set_option debug.skipKernelTC true in decide +kernel")
_EXPECTED = {"Test.leaning": ["rejected", "open", "rejected"], "Test.simple": ["closed", "closed"]}


class Drivers:
    def __init__(self, cores: Cores, *, keep_files: bool) -> None:
        self.leans = WarmLeans(cores)
        self._keep_files = keep_files
        self._objections: dict[tuple[Lean, str], str | None] = {}
        self._testing = asyncio.Lock()

    async def driver_for(self, setup: Setup) -> Driver:
        return await self.worker_for(setup) or PlainDriver(self.leans.cores)

    async def worker_for(self, setup: Setup, program: str = "InPlace") -> WorkerDriver | None:
        """`program` is `InPlace`, or a worker that adds requests to it."""
        if split_arguments(setup) is None or await self.objection(setup.lean, program):
            return None
        return WorkerDriver(self.leans, keep_files=self._keep_files, program=program)

    async def objection(self, lean: Lean, program: str = "InPlace") -> str | None:
        """Why that worker cannot serve this Lean, as a clause."""
        if os.environ.get("DMI_LEAN_DRIVER") == "plain":
            return "DMI_LEAN_DRIVER asks for plain Lean"
        if program != "InPlace" and (objection := await self.objection(lean)):
            return objection
        async with self._testing:
            if (lean, program) not in self._objections:
                self._objections[lean, program] = await self._tested(lean, program)
        return self._objections[lean, program]

    async def _tested(self, lean: Lean, program: str) -> str | None:
        folder = build_folder(lean, program)
        passed, refused = (folder.with_name(f"{folder.name}.{it}") for it in ("passed", "refused"))
        does_not_compile = f"our worker does not compile on Lean {lean.version}"
        if refused.exists():
            return does_not_compile
        try:
            await worker_library(lean, program)
        except DoesNotCompileError as error:
            # A compiler that was killed says nothing, and may do better next time.
            if "error" in str(error):
                with suppress(OSError):
                    refused.write_text(str(error), "utf-8")
            return does_not_compile
        if program == "InPlace" and not passed.exists():
            worker = await _self_test(WorkerDriver(self.leans, keep_files=False), lean)
            if worker != await _self_test(PlainDriver(self.leans.cores), lean) or any(
                worker.get(name, [])[: len(statuses)] != statuses for name, statuses in _EXPECTED.items()
            ):
                return f"our worker does not pass its self-test on Lean {lean.version}"
            with suppress(OSError):
                passed.touch()
        return None


async def _self_test(driver: Driver, lean: Lean) -> dict[str | None, list[str]]:
    statuses: dict[str | None, list[str]] = {}

    def report(it: Tried | Refusal) -> None:
        if isinstance(it, Tried):
            statuses[it.theorem.name] = [each.status for each in (it.own, *it.results)]
        else:
            statuses[it.theorem.name if it.theorem else str(it.offset)] = [it.what]

    await driver.run(
        Job(_SELF_TEST, Setup(lean)), lambda it: [with_tactic(it, each) for each in _TACTICS], report
    )
    return statuses
