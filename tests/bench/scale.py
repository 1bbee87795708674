"""Time and memory for each goal as a set grows: `python -m tests.bench.scale`."""

import asyncio
import os
import time

import psutil

from harness.goals.selection import Selection
from harness.scoring.scorer import Scorer
from harness.tactics import shipped_tactic
from harness.toolchain import find_lean
from tests.scoring.support import private_mb, workers


def cpu_seconds():
    return sum(os.times()[:4])


async def measure(count):
    peaks = {"worker": 0.0, "own": 0.0}

    def sample(progress):
        if progress.done % 20 == 0:
            peaks["worker"] = max(peaks["worker"], *map(private_mb, workers()))
            peaks["own"] = max(peaks["own"], private_mb(psutil.Process()))

    started, spent = time.perf_counter(), cpu_seconds()
    async with Scorer(find_lean()) as scorer:
        report = await scorer.score(shipped_tactic("chain"), Selection(count=count), on_progress=sample)
    wall, cpu = (1000 * it / count for it in (time.perf_counter() - started, cpu_seconds() - spent))
    print(
        f"{count:6} {report.solved:7} {wall:10.1f} {cpu:10.1f} {peaks['worker']:10.0f} {peaks['own']:10.0f}"
    )


if __name__ == "__main__":
    print(" goals  closed    ms/goal  of CPU ms  worker MB  Python MB")
    for count in (40, 400, 4000):
        asyncio.run(measure(count))
