"""How the baseline and the chain do on the default tier, beside the challenge's published figures.

python -m tests.bench.calibration [--seeds 1-50]
"""

import argparse
import asyncio
from statistics import mean

from harness.goals.selection import Selection, parse_seeds
from harness.scoring.scorer import Scorer
from harness.tactics import shipped_tactic
from harness.toolchain import find_lean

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


async def measure(lean, seeds):
    """The figures of each seed."""
    async with Scorer(lean) as scorer:
        return [await _measure_set(scorer, seed) for seed in seeds]


async def _measure_set(scorer, seed):
    figures = {}
    for tactic in ("baseline", "chain"):
        report = await scorer.score(shipped_tactic(tactic), Selection(seed=seed))
        figures |= {
            "recursive goals": report.families["recursive"].total,
            "hard goals": report.hard_total,
            f"{tactic} closes": report.solved,
            f"{tactic} closes, hard": report.hard_solved,
            f"{tactic} closes, recursive": report.families["recursive"].closed,
        }
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1-50")
    first, last = parse_seeds(parser.parse_args().seeds)
    sets = asyncio.run(measure(find_lean(), range(first, last + 1)))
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
