"""The drivers' speed and memory: `python -m tests.bench.any_code WHAT`, perhaps with DMI_LEAN_DRIVER=plain.

`ratio` times a file of Lean's own source against the serial program, and fails if their verdicts differ.
`headers`, `helpers`, `hangs`, `theorems` and `rows` each compare two runs that differ in that one thing.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from harness.toolchain import find_lean
from tests.oracle.serial_bench import own_source, serial_bench


def private_megabytes(processes):
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += (usage := process.memory_info()).rss - getattr(usage, "shared", 0)
    return total >> 20


def run(path, tactic, *options, sample_seconds=0.5):
    """The whole command: its report, its seconds, and the peak MB of Python and of the largest Lean."""
    python = lean = 0
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        command = [sys.executable, "-m", "harness.cli", "bench", path, "--tactic", tactic, "--json", *options]
        process = psutil.Popen(command, stdout=output)
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=sample_seconds)
            with suppress(psutil.Error):
                python = max(python, private_megabytes([process]))
                lean = max([lean, *(private_megabytes([it]) for it in process.children(recursive=True))])
        seconds = time.perf_counter() - started
        assert process.returncode == 0
        output.seek(0)
        return json.load(output), seconds, python, lean


def ratio(folder, given):
    lean = find_lean()
    path, ratios = own_source(lean) / given.path, []
    for _ in range(given.repeats):
        expected, serial = serial_bench(lean, path, "simp_all")
        report, seconds, *_ = run(path, "simp_all", sample_seconds=None)
        # The serial program does not look at what a proof does to the rest of the file.
        results = {it["line"]: it["results"][0] for it in report["goals"]}
        relied_on = {
            line for line, it in results.items() if it["message"].startswith("The proof compiles, but")
        }
        ours = {line: it["status"] == "closed" for line, it in results.items()}
        assert all(line in relied_on for line, _ in ours.items() ^ expected.items()), (
            ours.items() ^ expected.items()
        )
        ratios.append(seconds / serial)
        print(f"{report['union']} of {report['total']} closed, and {sum(expected.values())} serially")
        print(f"{seconds:.1f} s, and {serial:.1f} s serially")
    print(f"ratio {statistics.median(ratios):.2f}")


def compare(*runs):
    for name, arguments in runs:
        report, seconds, python, lean = run(*arguments)
        closed = f"{report['union']} of {report['total']} closed"
        print(
            f"{name}: {closed} in {seconds:.1f} s; Python {python} MB, the largest Lean {lean} MB", flush=True
        )


def theorem(number):
    return f"theorem t{number} (a b : Nat) (h : a < b) : a + {number} < b + {number} := by"


def rows_file(path, count, *headers):
    rows = ({"header": headers[it % len(headers)], "formal_statement": theorem(it)} for it in range(count))
    path.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    return path


def lean_file(path, count, header=""):
    path.write_text(header + "".join(f"{theorem(it)} omega\n" for it in range(count)), "utf-8")
    return path


def headers(folder, given):
    one, two = ["import Lean\n"], ["import Lean\n", "import Lean\nimport Std\n"]
    files = {len(it): rows_file(folder / f"{len(it)}.jsonl", 40, *it) for it in (one, two)}
    compare(*((f"{count} headers", (file, "omega")) for count, file in files.items()))


def helpers(folder, given):
    file, macro = (
        lean_file(folder / "A.lean", 20, "import Lean\n"),
        'macro "mine" : tactic => `(tactic| omega)',
    )
    for name, imports in (("without", ""), ("with", "import Std.Data.HashMap\n")):
        (folder / "Mine.lean").write_text(imports + macro, "utf-8")
        compare((f"{name} an import line", (file, "mine", "--with", folder / "Mine.lean")))


def hangs(folder, given):
    files = {it: lean_file(folder / f"A{it}.lean", it) for it in (20, 60)}
    compare(
        *(
            (f"{count} theorems", (it, "sleep 1000000", "--goal-timeout", "0.5"))
            for count, it in files.items()
        )
    )


def theorems(folder, given):
    compare(*((f"{it} theorems", (lean_file(folder / f"A{it}.lean", it), "omega")) for it in (1000, 4000)))


def rows(folder, given):
    files = {it: rows_file(folder / f"{it}.jsonl", it, "import Lean\n") for it in (2500, 10000)}
    compare(*((f"{count} rows", (it, "omega")) for count, it in files.items()))


if __name__ == "__main__":
    measures = {it.__name__: it for it in (ratio, headers, helpers, hangs, theorems, rows)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=measures, nargs="+")
    parser.add_argument("--path", default="Init/Data/Option/Lemmas.lean", help="in Lean's src/lean")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        # The first run compiles and tests the worker.
        run(lean_file(Path(name, "First.lean"), 1), "omega")
        for what in arguments.what:
            measures[what](Path(name), arguments)
