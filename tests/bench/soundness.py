"""Have plain Lean check whole seeds: each reference proof, and each goal's hypotheses at their witness.

python -m tests.bench.soundness [--seeds 1-200] [--tier hard]
"""

import argparse

from harness.goals.generator import TIERS, draw_goals
from harness.goals.selection import parse_seeds
from harness.profiles.challenge import SET_SIZE
from harness.toolchain import find_lean
from tests.goals.plain_lean import unproved, witness_goals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1-200")
    parser.add_argument("--tier", choices=TIERS, default=TIERS[0])
    options = parser.parse_args()
    first, last = parse_seeds(options.seeds)
    lean = find_lean()
    faulty = 0
    for seed in range(first, last + 1):
        drawn = list(draw_goals(seed, SET_SIZE, options.tier))
        witnesses = witness_goals(drawn)
        goals = [goal for goal, _ in drawn] + witnesses
        failures = unproved(lean, goals)
        faulty += len(failures)
        print(
            f"seed {seed}: {len(drawn)} proofs, {len(witnesses)} witnesses, {len(failures)} failed",
            flush=True,
        )
        described = {goal.id: f"{goal.shape} {goal.sig}" for goal in goals}
        for name, message in failures.items():
            print(f"  {name} {described.get(name, '')}\n{message}", flush=True)
    raise SystemExit(faulty > 0)


if __name__ == "__main__":
    main()
