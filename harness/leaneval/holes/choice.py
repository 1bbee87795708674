"""Which driver serves a Lean: the worker, if it compiles there and has once agreed with the plain one."""

import hashlib
import json
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress

from harness.errors import UserError
from harness.lean.build import SOURCES, DoesNotCompileError, worker_library
from harness.leaneval.holes.building import BuildFolder
from harness.leaneval.holes.check import Check
from harness.leaneval.holes.driver import Driver
from harness.leaneval.holes.handout import Handout
from harness.leaneval.holes.layout import read_workspace
from harness.leaneval.holes.libraries import Libraries
from harness.leaneval.holes.plain.driver import PlainDriver
from harness.leaneval.holes.report import Hole
from harness.leaneval.holes.worker import WorkerDriver
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import Allowance
from harness.toolchain import Lean, cache_folder

_CHALLENGE = """\
structure Pair where (a b : Nat)
def limit := 1
theorem honest (p : Pair) : p.a + p.b = p.b + p.a := sorry
theorem unfinished : 1 = 2 := sorry
theorem assumed : 1 = 2 := sorry
theorem unchecked : 1 = 2 := sorry
theorem redefined : limit = 2 := sorry
theorem restated : 1 = 2 := sorry
theorem failing : 1 = 2 := sorry
"""
_SOLUTION = """\
structure Pair where (a b : Nat)
def limit := 2
axiom given : 1 = 2
theorem honest (p : Pair) : p.a + p.b = p.b + p.a := by omega
theorem unfinished : 1 = 2 := sorry
theorem assumed : 1 = 2 := given
set_option debug.skipKernelTC true in
theorem unchecked : 1 = 2 := by decide +kernel
theorem redefined : limit = 2 := rfl
theorem restated : 1 = 1 := rfl
theorem failing : 1 = 2 := by fail
"""
_CONFIG = {
    "challenge_module": "Challenge",
    "solution_module": "Solution",
    "theorem_names": [it.split()[1] for it in _CHALLENGE.splitlines() if it.startswith("theorem")],
    "permitted_axioms": ["propext", "Quot.sound", "Classical.choice"],
}
_SELF_TEST = {
    "Challenge.lean": _CHALLENGE,
    "Solution.lean": _SOLUTION,
    "config.json": json.dumps(_CONFIG),
    "lakefile.toml": 'lean_lib = [{name = "Challenge"}, {name = "Solution"}]',
}
_PASSED = "It passed."


async def why_plain(lean: Lean) -> str | None:
    """Why the worker does not serve this Lean, or None if it does. It raises if neither driver can."""
    if os.environ.get("DMI_LEAN_DRIVER") == "plain":
        await _once(lean, _test_plain)
        return "DMI_LEAN_DRIVER asks for it."
    outcome = await _once(lean, _test_both)
    return None if outcome == _PASSED else outcome


async def _once(lean: Lean, test: Callable[[Lean], Awaitable[str]]) -> str:
    """The outcome is kept in a file that is named by all that it depends on."""
    build = lean.executable.resolve(), lean.version, lean.executable.stat().st_mtime_ns
    digest = hashlib.sha256(repr((build, test.__name__, _SELF_TEST)).encode())
    for folder in ("Core", "Check", "Holes"):
        for file in sorted((SOURCES / "Dmi" / folder).glob("*.lean")):
            digest.update(file.read_bytes())
    record = cache_folder() / "self-tests" / f"holes-1-{digest.hexdigest()[:16]}"
    with suppress(OSError, ValueError):
        if outcome := record.read_text("utf-8"):
            return outcome
    outcome = await test(lean)
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(outcome, "utf-8")
    return outcome


async def _test_plain(lean: Lean) -> str:
    await _plain_verdicts(lean)
    return _PASSED


async def _test_both(lean: Lean) -> str:
    plain = await _plain_verdicts(lean)
    try:
        await worker_library(lean, "Holes")
    except DoesNotCompileError:
        return f"The worker does not compile on Lean {lean.version}."
    with suppress(UserError):
        worker = await _verdicts(lean, WorkerDriver(lean))
        if [(it.status, it.axioms) for it in worker] == [(it.status, it.axioms) for it in plain]:
            return _PASSED
    return f"The worker does not agree with plain Lean {lean.version}."


async def _plain_verdicts(lean: Lean) -> list[Hole]:
    """A new Lean could change its files or its replay so that nothing is checked, and no error shows it."""
    holes = await _verdicts(lean, PlainDriver(lean))
    for hole in holes:
        if (hole.status == "proved") != (hole.name == "honest"):
            raise UserError(
                f"Holes cannot be checked on Lean {lean.version}, where our self-test's `{hole.name}` is "
                f"`{hole.status}`. Use `lake test`. {hole.message}".strip()
            )
    return holes


async def _verdicts(lean: Lean, driver: Driver) -> list[Hole]:
    with scratch_folder() as root, scratch_folder() as builds:
        workspace = read_workspace(root, _SELF_TEST)
        libraries, handout = Libraries(lean, workspace), Handout(workspace, {}, {})
        try:
            report = await Check(
                handout, libraries, driver, driver, BuildFolder(builds), Allowance()
            ).report()
        finally:
            await driver.close()
    return report.holes
