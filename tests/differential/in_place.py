"""Both drivers against a real `lake build` of the edited text: `python -m tests.differential.in_place 1-30`.

Each seed draws a project: a lakefile, a module of theorems, and perhaps a module that imports it. Each
theorem with each tactic is a case. The edit is made here, without any code of ours.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness.goals.selection import parse_seeds
from tests.attempts.trying import CLOSED, built, lake, try_tactics, write_project

SETTINGS = [
    "",
    "leanOptions = {autoImplicit = false}",
    "leanOptions = {warningAsError = true}",
    'moreLeanArgs = ["-DwarningAsError=true"]',
    'moreLeanArgs = ["-D", "maxRecDepth=20000", "--tstack=32768"]',
    "leanOptions = {maxRecDepth = 40}",
    'weakLeanArgs = ["-Dlinter.unusedSimpArgs=false", "-DwarningAsError=true"]',
]
BASE = """\
def size (n : Nat) : Nat := n + 0
def double : Nat → Nat
  | 0 => 0
  | n + 1 => double n + 2
opaque secret : Nat
@[simp] axiom assumed : secret = 1
"""
# `‹…›` is the proof. What follows `-- later` relies on the theorem, and goes further down.
_LISTED = (Path(__file__).parents[1] / "cases/attempts/theorems.txt").read_text("utf-8")
THEOREMS = [it.strip().partition("\n-- later\n")[::2] for it in _LISTED.split("\n----\n")]
TACTICS = [
    "omega",
    "simp",
    "simp [size, Nat.mul_comm]",
    "simp_all [size]",
    "decide",
    "intros\nomega",
    "rw [length_append]",
    "exact Classical.propDecidable _",
    "grind [size]",
    "first | omega | sorry",
    "intro n; induction n <;> simp_all [double] <;> omega",
    "native_decide",
]
STANDARD = {"propext", "Classical.choice", "Quot.sound"}


def drawn(seed, theorems, tactics):
    """The lakefile's settings, the theorems' texts, the later commands, and whether those are elsewhere."""
    dice = random.Random(seed)
    chosen = [
        [it.replace("NAME", f"t{at}") for it in each]
        for at, each in enumerate(dice.sample(THEOREMS, theorems))
    ]
    apart = dice.random() < 0.3
    later = [it for _, it in chosen if it and not (apart and "#print" in it)]
    return dice.choice(SETTINGS), [it for it, _ in chosen], later, apart, dice.sample(TACTICS, tactics)


def write(root, settings, theorems, later, apart, probe=""):
    main = "\n\n".join(["import P.Base", *theorems, *([] if apart else later), probe])
    modules = {"User": "\n".join(["import P.Main", *later])} if apart else {}
    return write_project(root, settings, Base=BASE, Main=re.sub("[‹›]", "", main), **modules)


def builds_with(root, project, index, tactic):
    """Whether the project builds with this proof in place, on Lean's three axioms."""
    settings, theorems, later, apart = project
    proof = ":= by\n  " + tactic.replace("\n", "\n  ")
    text = re.sub(r"(?s)‹.*›", lambda _: proof, theorems[index])
    if named := re.search(r"theorem (\S+)", text):
        probe = f"#print axioms {named[1]}"
    else:
        twin = text.replace("example", "noncomputable def twin")
        text, probe = f"{text}\nset_option warningAsError false in\n{twin}", "#print axioms twin"
    write(root, settings, [*theorems[:index], text, *theorems[index + 1 :]], later, apart, probe)
    finished = lake(root, "build")
    if finished.returncode:
        return False
    axioms = re.findall(
        r"(?s)' (?:does not depend on any axioms|depends on axioms: \[(.*?)\])", finished.stdout
    )[-1]
    return set(re.findall(r"[^\s,]+", axioms)) <= STANDARD


def differences(seed, folder, theorems=5, tactics=3):
    """Also gives Lake's verdicts, counted."""
    *project, chosen = drawn(seed, theorems, tactics)
    root = write(folder, *project)
    if lake(root, "build").returncode:
        project[0] = ""
        built(write(folder, *project))
    trials = [try_tactics(root / "P/Main.lean", chosen, it) for it in ("worker", "plain")]
    assert [(it.driver, it.skipped) for it in trials] == [("worker", []), ("plain", [])]
    found, counts = [], Counter()
    for index, text in enumerate(project[1]):
        for at, tactic in enumerate(chosen):
            expected = builds_with(root, project, index, tactic)
            counts[expected] += 1
            for trial in trials:
                result = list(trial.tried.values())[index].results[at]
                if (result.status == CLOSED) != expected:
                    found.append(
                        f"seed {seed}, {trial.driver}, {project[0]!r}, {tactic!r} on {text!r}: {result}"
                    )
    return found, counts


if __name__ == "__main__":
    first, last = parse_seeds(sys.argv[1])
    total, failed = Counter(), False
    for seed in range(first, last + 1):
        with tempfile.TemporaryDirectory() as folder:
            found, counts = differences(seed, Path(folder))
        total, failed = total + counts, failed or bool(found)
        print(
            *found, f"seed {seed}: {total[True]} closed and {total[False]} not, so far", sep="\n", flush=True
        )
    sys.exit(failed)
