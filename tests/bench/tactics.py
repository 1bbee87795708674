"""The shipped tactics side by side, as a Markdown table.

python -m tests.bench.tactics [--seeds 2001-2003] [--tactic NAME] [--only counts|times] [ROW ...]

A row is a tier, a set of tests/tactics, or a problems file.

Goals are counted by the written rule, as `dmi-lean score` counts them. The copy of the judge only gives
the times, since it also counts some goals that end in an error.
"""

import argparse
import asyncio
import json
import os
import tempfile
from pathlib import Path

from harness.goals.generator import TIERS, generate
from harness.goals.selection import Selection, parse_seeds
from harness.profiles.challenge import SET_SIZE
from harness.scoring.limits import Limits
from harness.scoring.scorer import Scorer
from harness.tactics import SHIPPED, shipped_tactic
from harness.toolchain import find_lean
from tests.oracle import reference
from tests.tactics import goal_sets

# The share of each row that the champion must close.
TARGETS = {
    "challenge": 1,
    "hard": 0.9,
    "challenge-style": 1,
    "challenge-wider": 0.9,
    "challenge-aside": 0.9,
    "hard-style": 0.9,
    "hard-aside": 0.85,
    "isaplanner-core-list": 0.8,
    "isaplanner-own-list": 0.8,
    "lemmas": 0.8,
    "lemmas-nested": 0.8,
    "lemmas-wider": 0.8,
    "lemmas-further": 0.8,
    "lemmas-varied": 0.8,
    "lemmas-aside": 0.7,
    "logic": 0.9,
    "wrapped": 0.9,
}
# The most seconds that the judge may take over forty goals of a row. It gives up at 300.
SECONDS = {"challenge": 10}
SECONDS_OTHERWISE = 200


def sets_of(name, seeds):
    """The problems of each run of the judge: forty at most, which is what its time limit is for."""
    if name in TIERS:
        sets = (generate(seed, tier=name).goals for seed in seeds)
        return [[{"id": g.id, "sig": g.sig, "preamble": g.preamble} for g in goals] for goals in sets]
    if name in goal_sets.NAMES:
        problems = goal_sets.problems(name)
    else:
        document = json.loads(Path(name).read_bytes())
        problems = document["problems"] if isinstance(document, dict) else document
    return [problems[start : start + SET_SIZE] for start in range(0, len(problems), SET_SIZE)]


async def count_closed(lean, tactic, sets):
    closed = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "problems.json")
        async with Scorer(lean) as scorer:
            for problems in sets:
                path.write_text(json.dumps(problems), encoding="utf-8")
                # Only heartbeats should stop a goal, however busy the machine is.
                limits = Limits(goal_seconds=300)
                selection = Selection(problems=str(path))
                report = await scorer.score(shipped_tactic(tactic), selection, limits=limits)
                closed += report.solved
    return closed


def slowest_seconds(tactic, sets):
    return max(reference.judge(shipped_tactic(tactic), problems)["wallMs"] for problems in sets) / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", default="2001-2003")
    parser.add_argument("--tactic", choices=SHIPPED, help="by default all three")
    parser.add_argument("--only", choices=["counts", "times"])
    parser.add_argument("rows", nargs="*", help=f"by default all of {', '.join(TARGETS)}")
    arguments = parser.parse_args()
    for name in arguments.rows:
        if name not in (*TIERS, *goal_sets.NAMES) and not Path(name).is_file():
            parser.error(f"{name} is neither a problems file nor one of {', '.join(TARGETS)}")
    first, last = parse_seeds(arguments.seeds)
    lean = find_lean()
    os.environ["DMI_LEAN_BIN"] = str(lean.executable)
    tactics = [arguments.tactic] if arguments.tactic else SHIPPED
    print(f"| Goals | Total | {' | '.join(tactics)} |\n|{' --- |' * (len(tactics) + 2)}")
    missed = []
    for name in arguments.rows or TARGETS:
        sets = sets_of(name, range(first, last + 1))
        total = sum(map(len, sets))
        cells = []
        for tactic in tactics:
            cell = []
            if arguments.only != "times":
                closed = asyncio.run(count_closed(lean, tactic, sets))
                cell.append(str(closed))
                if tactic == "champion" and closed / total < TARGETS.get(name, 0):
                    missed.append(f"the count on {name}")
            if arguments.only != "counts":
                seconds = slowest_seconds(tactic, sets)
                cell.append(f"({seconds:.1f} s)")
                if tactic == "champion" and seconds > SECONDS.get(name, SECONDS_OTHERWISE):
                    missed.append(f"the time on {name}")
            cells.append(" ".join(cell))
        print(f"| `{name}` | {total} | {' | '.join(cells)} |", flush=True)
    if missed:
        raise SystemExit(f"The champion missed its target for {', '.join(missed)}.")


if __name__ == "__main__":
    main()
