"""What the proof search closes, by itself and within a budget of processor time.

python -m tests.bench.search [--seconds 20] [--only PATTERN] [--show] [--verbose] SET ...

A set is one of tests/tactics/sets or tests/prove/programs, or a problems file. Each goal is searched with the
definitions alone, and counts only if plain Lean compiles the written text without a message.
"""

import argparse
import itertools
import json
import re
import statistics
from pathlib import Path

from harness.toolchain import find_lean
from tests.prove.search_driver import DRIVER, complaints, searcher, written
from tests.tactics import goal_sets

PROGRAMS = DRIVER.with_name("programs")
THEOREM = re.compile(r"^theorem (\S+) ((?:.|\n )+?) := by\n  sorry\n", re.MULTILINE)


def problems(name):
    if name in goal_sets.NAMES:
        return goal_sets.problems(name)
    if name.endswith(".json"):
        return json.loads(Path(name).read_text(encoding="utf-8"))["problems"]
    text = (PROGRAMS / f"{name}.lean").read_text(encoding="utf-8")
    return [
        {"id": goal, "sig": sig, "preamble": THEOREM.sub("", text)} for goal, sig in THEOREM.findall(text)
    ]


def rejected(lean, preamble, texts):
    """The goals whose text plain Lean complains of. Each has a namespace, to keep their lemmas apart."""
    source, owners = preamble + "\n", {}
    for number, (goal, text) in enumerate(texts.items()):
        first = source.count("\n") + 1
        # The goal's own statement may have a variable too many.
        text = text.replace(
            f"theorem {goal} ", f"set_option linter.unusedVariables false in\ntheorem {goal} "
        )
        source += f"namespace Goal{number}\n{text}end Goal{number}\n"
        owners |= dict.fromkeys(range(first, source.count("\n") + 1), goal)
    return {owners[line]: message for line, message in complaints(lean, source) if line in owners}


def measure(lean, search, goals, options):
    """The time and the lines of each proof that counts."""
    counted = []
    for preamble, group in itertools.groupby(goals, lambda goal: goal["preamble"]):
        texts, times = {}, {}
        for goal in group:
            name, declaration = goal["id"], f"theorem {goal['id']} {goal['sig']} := by\n  sorry"
            result = search(
                [preamble], declaration, milliseconds=options.seconds * 1000, verbose=options.verbose
            )
            print(name, "proved" if result["proof"] else "OPEN", result["ms"], "ms", flush=True)
            if result["proof"]:
                texts[name], times[name] = written(declaration, result), result["ms"]
            if options.show:
                print(
                    texts.get(name) or "\n".join([goal["sig"], result["stuck"], *result["hints"], ""]),
                    flush=True,
                )
        failures = rejected(lean, preamble, texts) if texts else {}
        for name, message in failures.items():
            print(name, "REJECTED", message, texts[name], sep="\n")
        counted += [(times[name], text.count("\n")) for name, text in texts.items() if name not in failures]
    return counted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--only", default="", help="a pattern that the goal's name must contain")
    parser.add_argument("--show", action="store_true", help="print the proofs, and where the others stuck")
    parser.add_argument("--verbose", action="store_true", help="print each step and conjecture")
    options = parser.parse_args()
    lean = find_lean()
    with searcher(lean) as search:
        for name in options.sets:
            goals = [goal for goal in problems(name) if re.search(options.only, goal["id"])]
            counted = measure(lean, search, goals, options)
            time, lines = map(statistics.median, zip(*counted or [(0, 0)], strict=True))
            print(f"{name}: {len(counted)} of {len(goals)}, median {time:.0f} ms and {lines:.0f} lines")


if __name__ == "__main__":
    main()
