"""Rows that bring their own proof, under `import Lean`: `python -m tests.bench.rows [--rows N] [--sample N]`.

It times `bench` on all the rows, and a fresh `lean` on each row of a sample. It fails if their verdicts
differ, if `bench` is not ten times quicker, or if its memory grows.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from harness.lean.pool import core_count
from harness.processes.memory import private_bytes
from harness.toolchain import find_lean

HEADER = "import Lean\nset_option maxHeartbeats 400000\n"
LEAST_GAIN, MOST_GROWTH = 10, 1.25


def row_and_file(number):
    """A third of the rows are false. The file is the same proof as a model's user would give it to `lean`."""
    a, b, wrong = number + 2, number % 17 + 1, int(number % 3 == 2)
    name, lemma = f"theorem row_{number}", ""
    statement, tactics = [
        (f"(x y : Nat) (h : x + {a} = y) : x + {a + b + wrong} = y + {b}", "omega"),
        (f"(l : List Nat) : (l ++ [{a}, {b}]).length = l.length + {2 + wrong}", "simp"),
        (f"(x : Nat) : {b} * (x + {a}) = {b} * x + {a * b + wrong}", "rw [Nat.mul_add]\n  <;> omega"),
        (f"(p : Prop) (h : p) : p ∧ {a} < {a + 1 - wrong}", "refine ⟨h, ?_⟩\n  decide"),
        (f"(x : Nat) : x + {wrong} < x + {a} - {a - 1}", "have := aid x\n  omega"),
    ][number % 5]
    if "aid" in tactics:
        lemma = "theorem aid (x : Nat) : x < x + 1 := Nat.lt_succ_self x\n"
    file = f"{HEADER}{lemma}{name} {statement} := by\n  {tactics}\n"
    proof = f"```lean4\n{file}```" if lemma or number % 2 else f"  {tactics}"
    row = {
        "name": f"row_{number}",
        "header": HEADER,
        "formal_statement": f"{name} {statement} := by",
        "proof": proof,
    }
    return row, f"{file}#print axioms row_{number}\n"


def measured(work):
    """What it gives, its seconds, and the seconds of CPU of its processes."""
    started, before = time.perf_counter(), sum(psutil.Process().cpu_times()[2:4])
    result = work()
    return result, time.perf_counter() - started, sum(psutil.Process().cpu_times()[2:4]) - before


def with_bench(rows, folder):
    """The verdicts, and samples of the megabytes of Python and its Leans together."""
    (path := folder / "rows.jsonl").write_text("".join(f"{json.dumps(it)}\n" for it in rows), "utf-8")
    samples = []
    with (folder / "report.json").open("w+b") as output:
        process = psutil.Popen([sys.executable, "-m", "harness.cli", "bench", path, "--json"], stdout=output)
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=0.5)
            samples.append(sum(private_bytes(process.pid, children=it) for it in (False, True)) >> 20)
        output.seek(0)
        return [it["own"]["status"] == "closed" for it in json.load(output)["goals"]], samples


def with_fresh_leans(files):
    def accepts(text):
        done = subprocess.run([lean, "--stdin"], input=text.encode(), capture_output=True)
        return done.returncode == 0 and b"sorryAx" not in done.stdout

    lean = find_lean().executable
    with ThreadPoolExecutor(core_count()) as cores:
        return list(cores.map(accepts, files))


def main(count, sample_size):
    rows, files = zip(*map(row_and_file, range(count)), strict=True)
    sample = random.Random(0).sample(range(count), sample_size)
    with tempfile.TemporaryDirectory() as folder:
        with_bench(rows[:1], Path(folder))
        (ours, memory), seconds, cpu = measured(lambda: with_bench(rows, Path(folder)))
    theirs, fresh_seconds, fresh_cpu = measured(lambda: with_fresh_leans([files[it] for it in sample]))
    scale = count / sample_size
    peaks = [max(memory[it * len(memory) // 4 : (it + 1) * len(memory) // 4], default=0) for it in range(4)]
    print(f"bench: {sum(ours)} of {count} accepted in {seconds:.0f} s, with {cpu:.0f} s of CPU")
    print(
        f"a fresh Lean for each, from {sample_size}: {fresh_seconds * scale:.0f} s, {fresh_cpu * scale:.0f} s"
    )
    print(f"{fresh_seconds * scale / seconds:.1f} times quicker, {fresh_cpu * scale / cpu:.1f} by CPU")
    print(f"peak MB in each quarter: {peaks}")
    assert ours == [it % 3 != 2 for it in range(count)]
    assert theirs == [ours[it] for it in sample]
    assert fresh_seconds * scale / seconds >= LEAST_GAIN
    assert peaks[3] <= MOST_GROWTH * peaks[1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--sample", type=int, default=30)
    given = parser.parse_args()
    main(given.rows, given.sample)
