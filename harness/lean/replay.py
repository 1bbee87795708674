"""Have the kernel check compiled modules again, in a process where none of their code runs."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from harness.errors import UserError
from harness.lean.access import Access
from harness.lean.one_shot import run_once
from harness.processes.scratch import scratch_folder
from harness.toolchain import Lean
from harness.toolchain.programs import find_program

# For toolchains before 4.28, which have no `leanchecker`. It reports as that program does.
_SCRIPT = """\
import Lean.Replay
import Lean.Util.Path
open Lean

def main (names : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  for name in names do
    let header := (← importModules #[{ module := name.toName }] {}).header
    let some (_, data) := (header.moduleNames.zip header.moduleData).find? (·.1 == name.toName)
      | throw (.userError s!"there is no module {name}")
    let imported ← importModules data.imports {}
    try
      discard <| imported.replay (.ofList (data.constNames.zip data.constants).toList)
    catch objection =>
      IO.eprintln s!"leanchecker found a problem in {name}"
      throw objection
"""
_OBJECTION = re.compile(r"^leanchecker found a problem in .*\n(?:uncaught exception: )?((?s:.+))", re.M)
_MOST_CHARACTERS = 3000


class ReplayError(UserError):
    """The kernel gave no answer, as when it was stopped at a limit."""


async def kernel_objection(
    lean: Lean,
    modules: Sequence[str],
    search_path: Sequence[Path],
    *,
    seconds: float | None = None,
    memory_mb: int = 1 << 20,
) -> str | None:
    """Why the kernel refuses a declaration of `modules`, or None if it accepts them all.

    Each is checked on top of its imports, which are trusted unless they are listed too. `leanchecker` also
    takes every module below a listed name, so `A` brings `A.B`. Axioms, `sorryAx` included, are accepted.
    """
    if not modules:
        return None
    programs = lean.executable.resolve().parent
    variables = {"LEAN_SYSROOT": str(programs.parent), "LEAN_PATH": os.pathsep.join(map(str, search_path))}
    # The replay panics at a type whose constructor is missing, and would go on without it.
    variables["LEAN_ABORT_ON_PANIC"] = "1"
    with scratch_folder() as folder:
        if checker := find_program("leanchecker", programs):
            command = [str(checker)]
        else:
            (folder / "Replay.lean").write_text(_SCRIPT, "utf-8")
            command = [str(lean.executable), "--run", "Replay.lean"]
        finished = await run_once(
            [*command, *modules],
            folder,
            access=Access(tuple(search_path), variables=tuple(variables.items())),
            seconds=seconds,
            memory_mb=memory_mb,
        )
    if finished.status == 0:
        return None
    if finished.status is None:
        raise ReplayError(f"The kernel's check was stopped for {finished.stopped_for}.")
    if objection := _OBJECTION.search(finished.output):
        return objection[1].strip()[:_MOST_CHARACTERS]
    said = finished.output.strip()[-_MOST_CHARACTERS:]
    raise ReplayError(f"The kernel's check ended with status {finished.status}. {said}".strip())
