"""The shipped tactics side by side under the judge, as a Markdown table.

python -m tests.bench.tactics [--seeds 2001-2003] [TIER OR SET ...]
"""

import argparse
import os

from harness.goals.generator import TIERS, generate
from harness.goals.model import SET_SIZE
from harness.goals.selection import parse_seeds
from harness.lean.toolchain import find_lean
from harness.tactics import SHIPPED, shipped_tactic
from tests.oracle import reference
from tests.tactics import goal_sets

# The share of each row that the champion must close.
TARGETS = {
    "challenge": 1,
    "hard": 0.9,
    "challenge-style": 1,
    "challenge-wider": 0.9,
    "challenge-aside": 0.9,
    "hard-style": 0.75,
    "hard-aside": 0.75,
    "isaplanner-core-list": 55 / 86,
    "isaplanner-own-list": 55 / 86,
}


def runs_of(name, seeds):
    """The problems of each run of the judge: forty at most, which is what its time limit is for."""
    if name in TIERS:
        sets = (generate(seed, tier=name).goals for seed in seeds)
        return [[{"id": g.id, "sig": g.sig, "preamble": g.preamble} for g in goals] for goals in sets]
    problems = goal_sets.problems(name)
    return [problems[start : start + SET_SIZE] for start in range(0, len(problems), SET_SIZE)]


def measure(runs):
    """For each tactic, the goals closed and the seconds of its slowest run. The tactics take turns."""
    closed, slowest = dict.fromkeys(SHIPPED, 0), dict.fromkeys(SHIPPED, 0)
    for problems in runs:
        for tactic in SHIPPED:
            result = reference.judge(shipped_tactic(tactic), problems)
            closed[tactic] += len(result["counted"])
            slowest[tactic] = max(slowest[tactic], result["wallMs"] / 1000)
    return closed, slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="2001-2003")
    parser.add_argument("rows", nargs="*", help=f"by default all of {', '.join(TARGETS)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(TARGETS):
        parser.error(f"there is no tier or set {min(unknown)}; choose from {', '.join(TARGETS)}")
    first, last = parse_seeds(arguments.seeds)
    os.environ["DMI_LEAN_BIN"] = str(find_lean().executable)
    print(f"| Goals | Total | {' | '.join(SHIPPED)} |\n|{' --- |' * (len(SHIPPED) + 2)}")
    missed = []
    for name in arguments.rows or TARGETS:
        runs = runs_of(name, range(first, last + 1))
        total = sum(map(len, runs))
        closed, slowest = measure(runs)
        cells = " | ".join(f"{closed[tactic]} ({slowest[tactic]:.1f} s)" for tactic in SHIPPED)
        print(f"| `{name}` | {total} | {cells} |", flush=True)
        if closed["champion"] / total < TARGETS[name]:
            missed.append(name)
    if missed:
        raise SystemExit(f"The champion missed its target on {', '.join(missed)}.")


if __name__ == "__main__":
    main()
