"""How fast the generator is, and that its time is linear: `python -m tests.bench.leaneval`."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness.leaneval import generate, parse_request
from tests.leaneval.project import problem, request, write

PROBLEMS = 300
TARGET_SECONDS = 2
GROWTH = 8
MAX_TIME_RATIO = 2 * GROWTH
HEADER = (
    "import Mathlib\nimport EvalTools.Markers\n\n/-! Weights on lists. -/\n\nnamespace Bench\nopen Nat\n\n"
)


def definition(n):
    return (
        f"⟦Bench.weight{n}|/-- The weight number {n}, which adds up `xs` once it is scaled. -/\n"
        f"def weight{n} (xs : List ℕ) (k : ℕ := {n}) : ℕ :=\n"
        f"  (xs.map fun x => k * x + weight{max(n - 1, 0)} [x]).sum -- never negative⟧\n\n"
    )


def theorem(n):
    return (
        f"⟦Bench.bound{n}|/-- No weight exceeds its bound. -/\n@[eval_problem]\n"
        f"theorem bound{n} (xs : List ℕ) (h : ∀ x ∈ xs, x ≤ 9) :\n    weight0 xs ≤ {n} := by\n  sorry⟧\n\n"
    )


def module(root, name, definitions, holes, *, imports="", filler=""):
    body = "".join(map(definition, range(definitions))) + filler + "".join(map(theorem, range(holes)))
    support = [f"Bench.weight{definitions // 2}"]
    hole = {"explicitParameters": ["xs", "h"], "sameModuleDependencies": support}
    resolved = {f"Bench.bound{n}": hole for n in range(holes)}
    return problem(root, f"{imports}{HEADER}{body}end Bench\n", resolved, module=name)


def many_problems(root, count):
    """One in five has the multi layout."""
    return [module(root, f"P{n}", 25, 1 if n % 5 else 3) for n in range(count)]


def many_imports(root, count):
    write(root, {f"L{n}.lean": f"import L{n + 1}\nimport X{n}\ndef l{n} := 1" for n in range(count)})
    return [module(root, "P", 1, 2, imports="".join(f"import L{n}\n" for n in range(count)))]


def repeated(piece):
    return lambda root, count: [
        module(root, f"P{holes}", 2, holes, filler=piece * (10 * count) + "\n") for holes in (1, 2)
    ]


SHAPES = {
    "problems": lambda root, count: many_problems(root, count // 10),
    "declarations, single layout": lambda root, count: [module(root, "P", 2 * count, 1)],
    "declarations, multi layout": lambda root, count: [module(root, "P", count, 2)],
    "holes": lambda root, count: [module(root, "P", 2, count, filler="variable {v : ℕ}\n" * count)],
    "imports": many_imports,
    "namespaces": repeated("namespace N\nend N\n"),
    "attribute blocks": repeated("@[eval_problem] "),
    "unclosed attribute blocks": repeated("@[a\n"),
    "unclosed interpolations": repeated('s!"{" '),
    "prefixes": repeated("unseal a in\n"),
    "mutual blocks": repeated("section\nopen A\nmutual\nend\n"),
}


def render_seconds(shape, count):
    with tempfile.TemporaryDirectory() as folder:
        data = json.dumps(request(folder, *shape(Path(folder), count))).encode()

        def once():
            started = time.process_time()
            generate(parse_request(data))
            return time.process_time() - started

        return min(once() for _ in range(3))


def whole_command():
    with tempfile.TemporaryDirectory() as folder:
        problems = many_problems(Path(folder), PROBLEMS)
        data = json.dumps(request(folder, *problems)).encode()
        command = [sys.executable, "-c", "from harness.leaneval.generator.cli import main; main()"]
        started = time.perf_counter()
        subprocess.run(command, input=data, stdout=subprocess.DEVNULL, check=True)
        wall = time.perf_counter() - started
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = usage.ru_utime + usage.ru_stime
    size = sum(len(each["moduleContent"].encode()) for each in problems) / PROBLEMS / 1000
    print(
        f"{PROBLEMS} problems of {size:.1f} KB: {wall:.2f} s, {cpu:.2f} s of CPU (target {TARGET_SECONDS} s)"
    )
    return cpu


def main():
    fast = whole_command() < TARGET_SECONDS
    print(f"\nCPU time for {GROWTH} times as many (linear is {GROWTH}):")
    ratios = []
    for name, shape in SHAPES.items():
        small, large = render_seconds(shape, 200), render_seconds(shape, 200 * GROWTH)
        ratios.append(large / small)
        print(f"  {name:30}{small:8.3f} s{large:8.3f} s{ratios[-1]:7.1f}")
    sys.exit(0 if fast and max(ratios) < MAX_TIME_RATIO else 1)


if __name__ == "__main__":
    main()
