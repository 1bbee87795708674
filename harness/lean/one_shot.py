"""Run Lean once, to its end, confined and within limits."""

import asyncio
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.lean.confinement import confined
from harness.processes.memory import until_over
from harness.processes.tether import tethered

_MAX_OUTPUT_BYTES = 64 << 20


@dataclass(frozen=True)
class Finished:
    status: int | None
    """None if we stopped it."""
    output: str
    stopped_for: str = ""


async def run_once(
    command: Sequence[str],
    folder: Path,
    *,
    readable: Sequence[Path] = (),
    writable: Sequence[Path] = (),
    cwd: Path | None = None,
    environment: Mapping[str, str] | None = None,
    seconds: float | None = None,
    memory_mb: int = 1 << 20,
) -> Finished:
    """`folder` is the command's temporary folder, and its working folder unless `cwd` names another.

    It can write only there and below the folders `writable`, which must exist.
    """
    temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder.absolute()))
    # The file has no name, so the command cannot put another in its place.
    with tempfile.TemporaryFile(dir=folder) as log:
        process = await asyncio.create_subprocess_exec(
            *tethered(confined(command, [folder, *writable])),
            cwd=cwd or folder,
            env={**os.environ, **temporary, **(environment or {})},
            stdin=asyncio.subprocess.PIPE,
            stdout=log,
            stderr=log,
        )
        if stopped_for := await _wait(process, seconds, memory_mb):
            return Finished(None, "", stopped_for)
        # The axiom lines come last, so the end is the part to keep.
        log.seek(max(0, log.seek(0, os.SEEK_END) - _MAX_OUTPUT_BYTES))
        return Finished(process.returncode, log.read().decode(errors="replace"))


async def _wait(process: asyncio.subprocess.Process, seconds: float | None, memory_mb: int) -> str | None:
    """Wait until the process ends, or stop it at a limit and say which."""
    assert process.stdin
    ended = asyncio.create_task(process.wait())
    too_large = asyncio.create_task(until_over(process.pid, memory_mb, children=True))
    try:
        done, _ = await asyncio.wait([ended, too_large], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        too_large.cancel()
        process.stdin.close()
        await process.wait()
    if ended in done:
        return None
    return f"using more than {memory_mb} MB" if done else f"running for {seconds:g} s"
