"""How the baseline and the chain do on the default tier, beside the challenge's published figures.

python -m tests.bench.calibration [--seeds 1-50]
"""

import argparse
from statistics import mean

from harness.goals.generator import generate
from harness.goals.selection import parse_seeds
from harness.toolchain import find_lean
from tests.goals.plain_lean import closed_by

# The figure, what the challenge publishes for it, and the range that our mean must keep to.
FIGURES = (
    ("recursive goals", 9, 9, 9),
    ("hard goals", 29, 28, 30),
    ("baseline closes", 3, 2, 5),
    ("baseline closes, hard", 1, 0, 2),
    ("chain closes", 31, 29, 31),
    ("chain closes, hard", 20, 18, 20),
    ("chain closes, recursive", 0, 0, 0),
)


def measure(lean, seed):
    goals = generate(seed).goals
    figures = {
        "recursive goals": sum(goal.family == "recursive" for goal in goals),
        "hard goals": sum(goal.hard for goal in goals),
    }
    for tactic in ("baseline", "chain"):
        closed = closed_by(lean, tactic, goals)
        figures[f"{tactic} closes"] = len(closed)
        figures[f"{tactic} closes, hard"] = sum(goal.hard for goal in closed)
        figures[f"{tactic} closes, recursive"] = sum(goal.family == "recursive" for goal in closed)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1-50")
    first, last = parse_seeds(parser.parse_args().seeds)
    lean = find_lean()
    sets = [measure(lean, seed) for seed in range(first, last + 1)]
    print(f"{f'seeds {first}-{last}':24}{'published':>10}{'mean':>8}{'least':>7}{'most':>6}  target")
    missed = False
    for name, published, low, high in FIGURES:
        values = [figures[name] for figures in sets]
        held = low <= mean(values) <= high
        missed |= not held
        verdict = f"{low} to {high}{'' if held else ', MISSED'}"
        print(f"{name:24}{published:10}{mean(values):8.2f}{min(values):7}{max(values):6}  {verdict}")
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
