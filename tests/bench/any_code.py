"""`bench` on Lean's own source: `python -m tests.bench.any_code ratio|library [PATH] [--tactic T]`.

`ratio` times one file against the serial program, and fails if their verdicts differ. `library` gives the
time and the memory of a folder. Paths begin in Lean's `src/lean`.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from harness.lean.build import worker_library
from harness.processes.memory import private_bytes
from harness.toolchain import find_lean
from tests.oracle.serial_bench import own_source, serial_bench


def run(path, tactic, sample_seconds=None):
    """The whole command: its report, its seconds, and samples of (Python's MB, the Leans' MB)."""
    samples = []
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        command = [sys.executable, "-m", "harness.cli", "bench", path, "--tactic", tactic, "--json"]
        process = psutil.Popen(command, stdout=output)
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=sample_seconds)
            samples.append([private_bytes(process.pid, children=it) >> 20 for it in (False, True)])
        seconds = time.perf_counter() - started
        assert process.returncode == 0
        output.seek(0)
        return json.load(output), seconds, samples


def ratio(lean, path, tactic, repeats):
    ratios = []
    for _ in range(repeats):
        expected, serial = serial_bench(lean, path, tactic)
        report, seconds, _ = run(path, tactic)
        ours = {goal["line"]: goal["results"][0]["status"] == "closed" for goal in report["goals"]}
        assert ours == expected, f"Verdicts differ on {sorted(ours.items() ^ expected.items())}"
        ratios.append(seconds / serial)
        print(f"{report['union']} of {report['total']} closed: {seconds:.1f} s, and {serial:.1f} s serially")
    print(f"ratio {statistics.median(ratios):.2f}")


def library(path, tactic):
    report, seconds, samples = run(path, tactic, sample_seconds=0.5)
    print(
        f"{report['union']} of {report['total']} closed in {len(report['files'])} files, in {seconds:.0f} s"
    )
    print(f"{len(report['skipped'])} skipped", *(it["id"] for it in report["skipped"][:10]))
    for quarter in range(4):
        part = samples[quarter * len(samples) // 4 : (quarter + 1) * len(samples) // 4] or [(0, 0)]
        python, leans = map(max, zip(*part, strict=True))
        print(f"peak in quarter {quarter + 1}: Python {python} MB, all Leans together {leans} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["ratio", "library"])
    parser.add_argument("path", nargs="?")
    parser.add_argument("--tactic", default="simp_all")
    parser.add_argument("--repeats", type=int, default=3)
    given, lean = parser.parse_args(), find_lean()
    asyncio.run(worker_library(lean))
    if given.what == "ratio":
        ratio(
            lean,
            own_source(lean) / (given.path or "Init/Data/Option/Lemmas.lean"),
            given.tactic,
            given.repeats,
        )
    else:
        library(own_source(lean) / (given.path or "Init/Data/List"), given.tactic)
