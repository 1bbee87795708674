"""Run Lean once, to its end, confined and within limits."""

import asyncio
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.lean.access import NO_ACCESS, Access
from harness.lean.process import ConfinedProcess

_MAX_OUTPUT_BYTES = 64 << 20


@dataclass(frozen=True)
class Finished:
    status: int | None
    """As a shell would give it. None if we stopped it."""
    output: str
    """Both streams. Empty if we stopped it."""
    stopped_for: str = ""
    partial_output: str = ""
    """What it had written when we stopped it."""


async def run_once(
    command: Sequence[str],
    folder: Path,
    *,
    access: Access = NO_ACCESS,
    stdin: str = "",
    readable: Sequence[Path] = (),
    writable: Sequence[Path] = (),
    environment: Mapping[str, str] | None = None,
    seconds: float | None = None,
    memory_mb: int = 1 << 20,
) -> Finished:
    """`folder` is its temporary folder. `readable`, `writable` and `environment` add to `access`."""
    access = Access(
        (*access.readable, *readable),
        access.working_folder,
        (*access.variables, *(environment or {}).items()),
        (*access.writable, *writable),
    )
    # The files have no names, so the command cannot put others in their place.
    with tempfile.TemporaryFile(dir=folder) as given, tempfile.TemporaryFile(dir=folder) as log:
        given.write(stdin.encode())
        given.seek(0)
        process = await ConfinedProcess.start(command, folder, access, stdin=given, stdout=log)
        stopped_for = await _wait(process, seconds, memory_mb)
        status = await process.wait()
        # The axiom lines come last, so the end is the part to keep.
        log.seek(max(0, log.seek(0, os.SEEK_END) - _MAX_OUTPUT_BYTES))
        output = log.read().decode(errors="replace")
    if stopped_for:
        return Finished(None, "", stopped_for, output)
    return Finished(status if status >= 0 else 128 - status, output)


async def _wait(process: ConfinedProcess, seconds: float | None, memory_mb: int) -> str | None:
    """Wait until the process ends, or stop it at a limit and say which."""
    ended = asyncio.create_task(process.wait())
    too_large = asyncio.create_task(process.until_over(memory_mb))
    try:
        done, _ = await asyncio.wait([ended, too_large], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        too_large.cancel()
        process.kill()
        await process.wait()
    if ended in done:
        return None
    return f"using more than {memory_mb} MB" if done else f"running for {seconds:g} s"
