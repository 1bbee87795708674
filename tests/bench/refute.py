"""What `refute` finds, and in how much processor time.

python -m tests.bench.refute [--seconds 3] [--mutants] [--show] SET ...

A set is one of tests/tactics/sets or tests/prove/programs, or a problems file. With `--mutants`, each
statement is tried without its last hypothesis, and with each of two slips in its conclusion. A mutant
may still be true, so read the ones that survive.
"""

import argparse
import itertools
import statistics

from harness.toolchain import find_lean
from tests.bench.search import problems
from tests.prove.tester_driver import driver


def trials(ask, goals, options):
    """The statement or the name, the counterexample and the time of each trial."""
    for preamble, group in itertools.groupby(goals, lambda goal: goal["preamble"]):
        text = preamble + "".join(f"\ntheorem {goal['id']} {goal['sig']} := by sorry" for goal in group)
        for answer in ask("mutants" if options.mutants else "refute", text, int(options.seconds * 1000)):
            for trial in answer["result"] if options.mutants else [answer]:
                yield trial.get("statement", answer["name"]), trial["result"], trial["ms"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--mutants", action="store_true")
    parser.add_argument("--show", action="store_true", help="print each trial")
    options = parser.parse_args()
    with driver(find_lean()) as ask:
        for name in options.sets:
            found = list(trials(ask, problems(name), options))
            if options.show:
                for statement, counterexample, ms in found:
                    print(statement, counterexample["values"] if counterexample else "SURVIVES", f"{ms} ms")
            times = [ms for _, counterexample, ms in found if counterexample]
            speed = f", median {statistics.median(times):.0f} ms, longest {max(times)} ms" if times else ""
            print(f"{name}: {len(times)} of {len(found)} refuted{speed}", flush=True)


if __name__ == "__main__":
    main()
