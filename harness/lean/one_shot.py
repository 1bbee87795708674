"""Run Lean once, to its end, within limits."""

import asyncio
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.lean.memory import until_over
from harness.lean.tether import tethered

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
    environment: Mapping[str, str] | None = None,
    seconds: float | None = None,
    memory_mb: int = 1 << 20,
) -> Finished:
    log = folder / "output.log"
    with log.open("wb") as sink:
        process = await asyncio.create_subprocess_exec(
            *tethered(command),
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=asyncio.subprocess.PIPE,
            stdout=sink,
            stderr=sink,
        )
    assert process.stdin
    ended = asyncio.create_task(process.wait())
    too_large = asyncio.create_task(until_over(process.pid, memory_mb, children=True))
    try:
        done, _ = await asyncio.wait([ended, too_large], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        too_large.cancel()
        process.stdin.close()
        await process.wait()
    if ended not in done:
        return Finished(None, "", f"using more than {memory_mb} MB" if done else f"running for {seconds:g} s")
    with log.open("rb") as written:
        # The axiom lines come last, so the end is the part to keep.
        written.seek(max(0, log.stat().st_size - _MAX_OUTPUT_BYTES))
        return Finished(process.returncode, written.read().decode(errors="replace"))
