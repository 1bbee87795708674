"""How long the rule check takes: `python -m tests.bench.rules`.

Each text is checked at a quarter of the size limit and at the limit, so linear growth is a ratio of 4
and quadratic growth one of 16. Times are CPU time, the best of several interleaved runs.
"""

import sys
import time
from importlib import resources

from harness.profiles.challenge import MAX_BYTES
from harness.rules import check

TARGET_MS = 20
MOST_GROWTH = 7
RUNS = 9

TACTIC = 'macro "dmi_auto" : tactic => `(tactic| first | rfl | simp)\n'
LEMMA = """/-- Reversing twice, with a "string" and a /- nested -/ comment. -/
@[simp] theorem reverse_twice' (α : Type) (xs ys : List α) (h₁ : xs.length ≤ ys.length) :
    (xs ++ ys).reverse.reverse = xs ++ ys := by
  induction xs with
  | nil => simp -- the easy case
  | cons x xs ih => first | (simp_all; done) | omega

"""


def repeated(unit, before=TACTIC, after=""):
    def build(size):
        room = size - len((before + after).encode())
        return before + unit * (room // len(unit.encode())) + after

    return build


def halves(first, second, before=TACTIC, between=""):
    return lambda size: repeated(first, before, between)(size // 2) + repeated(second, "")(size // 2)


def shipped(name):
    """The last copy is cut short, since one copy may be larger than the size asked for."""
    unit = resources.files("harness.tactics").joinpath(name).read_bytes()
    return lambda size: (unit * (size // len(unit) + 1))[:size].rpartition(b"\n")[0].decode()


REALISTIC = {
    "lemmas": repeated(LEMMA),
    **{
        f"{file.name}, repeated": shipped(file.name)
        for file in sorted(resources.files("harness.tactics").iterdir(), key=lambda file: file.name)
        if file.name.endswith(".lean")
    },
}
SCOPED = 'scoped macro "dmi_auto" : tactic => `(tactic| rfl)\n'
WORST = {
    "blank lines": repeated("\n"),
    "blanks": repeated(" "),
    "comment openers": repeated("/- "),
    "nested comments": halves("/- ", "-/ "),
    "tiny comments": repeated("/- -/"),
    "line comments": repeated("--\n"),
    "doc comments of dashes": repeated("/-- --\n"),
    "strings": repeated('"" '),
    "nested interpolation": halves('s!"{', '}"'),
    "interpolation without a string": halves("s! ", " "),
    "raw string hashes": halves("#", '"#', before=TACTIC + "r", between='"'),
    "hashes": repeated("r###"),
    "primes": repeated("'"),
    "characters": repeated("'a'"),
    "quoted names": repeated("«»."),
    "unclosed quoted names": repeated("«"),
    "one dotted name": repeated("a."),
    "brackets": halves("(", ")"),
    "unclosed quotations": repeated("`("),
    "keywords after open brackets": repeated("`( def "),
    "mismatched brackets": halves("(", "[ | ", between="]"),
    "foreign comments": repeated("// a\n/* b */ # c\n"),
    "backticks": repeated("`"),
    "doc comments before ends": repeated("/-- a -/ @[b] end "),
    "opens of axioms": repeated("def A.propext := 1 open A Classical\n"),
    "quotations": halves("`(", ")"),
    "sorry": repeated("sorry "),
    "IO": repeated("IO.a "),
    "imports": repeated("import A\n"),
    "tabs": repeated("\t "),
    "namespaces": repeated("namespace A\n"),
    "sections and wrong ends": halves("section\n", "end A\n"),
    "dotted namespace and end": halves("A.", "end A.B\n", before=TACTIC + "namespace ", between="A\n"),
    "scoped in deep namespaces": halves("namespace A\n", SCOPED, before=""),
    "opens of a deep namespace": halves("A.", "open A\n", before="namespace ", between=f"A\n{SCOPED}"),
    "macro keywords": repeated("macro "),
    "macro headers": repeated('macro ("a" '),
    "rules": repeated("| `(tactic| dmi_auto) => `(tactic| a)\n", TACTIC + "macro_rules\n"),
    "optional atoms": repeated('"a"? ', TACTIC + "local macro ", ": tactic => a"),
    "stop": repeated("stop ", TACTIC + "def a := b "),
    "bars and stop": repeated("|(a stop)", TACTIC + "example := by first "),
    "decide": halves("decide (", ") native "),
    "goal names": repeated("fun twice => twice ", TACTIC + "def a := "),
    "arrows and goal names": repeated("a = ", TACTIC + "def a (twice : a) := twice "),
    "variables": repeated("variable (twice : a) twice "),
}


def measure(build):
    texts = [build(MAX_BYTES // 4), build(MAX_BYTES)]
    best = [float("inf")] * 2
    for run in range(RUNS):
        for index, text in enumerate(texts):
            started = time.process_time()
            # `check` remembers a text, so each run gets one that it has not seen.
            check(text[: len(text) - run - 1], goal_names=["twice"])
            best[index] = min(best[index], 1000 * (time.process_time() - started))
    return best[1], best[1] / best[0]


def main():
    missed = False
    print(f"{'text':34}{'64 KB, ms':>10}{'growth':>8}")
    for name, build in {**REALISTIC, **WORST}.items():
        milliseconds, growth = measure(build)
        misses = growth > MOST_GROWTH or (name in REALISTIC and milliseconds > TARGET_MS)
        missed |= misses
        print(f"{name:34}{milliseconds:10.1f}{growth:8.1f}{'  MISSED' if misses else ''}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
