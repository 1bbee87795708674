"""`prove` as a user gets it: `python -m tests.bench.prove problems FILE…` or `… library`.

`problems` counts a goal only if plain Lean compiles the file that is written from the JSON, on its three
axioms. `library` removes the proofs of a sample of `Init/Data`, and gives `try?` the same time on each.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

from harness.attempts.additions import Additions
from harness.attempts.model import Budget
from harness.attempts.outline import outline
from harness.attempts.proofs import with_tactic
from harness.attempts.run import Attempts
from harness.attempts.setups import Setups
from harness.attempts.sources import Source
from harness.attempts.tasks import task_for
from harness.goals.problems import read_problems
from harness.prove.plan import ProvePlan
from harness.service.prove_buffer import prove_text
from harness.text.header import header_of
from harness.text.lines import Replacement, replaced
from harness.toolchain import find_lean
from tests.oracle.serial_bench import own_source

STANDARD = {"propext", "Classical.choice", "Quot.sound"}
# What both sides need. A file that these lead to cannot import them, and is left out of the sample.
TACTICS = ("Init.Try", "Init.Grind", "Init.Omega", "Init.ByCases")
IN_A_FILE = 10


def compiles(goal, sorry):
    lemmas = "\n\n".join(sorry["lemmas"])
    text = f"{goal.preamble}\n{lemmas}\ntheorem goal {goal.sig} := {sorry['proof']}\n#print axioms goal\n"
    finished = subprocess.run(
        [find_lean().executable, "--stdin"], input=text, capture_output=True, encoding="utf-8"
    )
    axioms = re.findall(r"[\w.]+", finished.stdout.partition("depends on axioms:")[2])
    return finished.returncode == 0 and set(axioms) <= STANDARD


def problems(given):
    for file in given.files:
        command = [
            sys.executable,
            "-m",
            "harness.cli",
            "prove",
            file,
            "--json",
            "--timeout",
            str(given.timeout),
        ]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
        goals = {it.id: it for it in read_problems(file).goals}
        claimed = [it for it in report["sorries"] if it["status"] == "proved"]
        proved = [it for it in claimed if compiles(goals[it["id"]], it)]
        print(f"{file.name}: {len(proved)} of {len(goals)} proved, {report['refuted']} refuted")
        print("refused by plain Lean:", [it["id"] for it in claimed if it not in proved])
        print("open:", *(it["id"] for it in report["sorries"] if it["status"] not in ("proved", "false")))
        if proved:
            lengths = [len(" ".join(" ".join([*it["lemmas"], it["proof"]]).split())) for it in proved]
            seconds = statistics.median(it["ms"] for it in proved) / 1000
            print(f"medians: {seconds:.1f} s, {statistics.median(lengths):.0f} characters with lemmas")


def sampled(root, count):
    """Each file's path, and its text with the tactics imported and some proofs removed."""
    needed, waiting = set(), list(TACTICS)
    while waiting:
        needed.add(module := waiting.pop())
        text = (root / f"{module.replace('.', '/')}.lean").read_text("utf-8")
        waiting += set(header_of(text).modules) - needed - set(waiting)
    dice = random.Random(1)
    files = sorted((root / "Init/Data").rglob("*.lean"))
    dice.shuffle(files)
    for file in files:
        text = file.read_text("utf-8")
        theorems = [it for it in outline(text) if it.kind == "theorem" and it.proof[1] == len(it.command)]
        # Later proofs can rely on a proof's being `rfl`, and a very long file is mostly reading.
        theorems = [it for it in theorems if not re.fullmatch(r":=\s*rfl", it.command[slice(*it.proof)])]
        if (
            count
            and IN_A_FILE <= len(theorems) <= 150
            and ".".join(file.relative_to(root).with_suffix("").parts) not in needed
        ):
            chosen = dice.sample(theorems, min(IN_A_FILE, count))
            count -= len(chosen)
            edits = [
                Replacement(it.offset + it.proof[0], it.offset + it.proof[1], " := by sorry") for it in chosen
            ]
            imports = "".join(f"\nimport {it}" for it in TACTICS)
            yield file, replaced(text, [*edits, Replacement(*[header_of(text).end] * 2, imports)])


async def library(given):
    counts, files = Counter(), sampled(own_source(find_lean()), given.count)

    async def take_files(attempts):
        for file, text in files:
            report = await prove_text(text, file, ProvePlan(given.timeout), attempts=attempts)
            task = await task_for(Source(file.name, text), file, Additions(), Budget(given.timeout), Setups())
            tried = []
            await attempts.run(
                task,
                lambda it: [with_tactic(it, "try?")] if it.command.endswith("by sorry") else None,
                tried.append,
            )
            ours = {it.id for it in report.sorries if it.status in ("proved", "blocked")}
            # Either side may lean on a lemma whose proof we removed.
            theirs = {it.theorem.name for it in tried if it.results[0].status in ("closed", "rejected")}
            found = {
                "theorems": report.total,
                "prove": len(ours),
                "try?": len(theirs),
                "only try?": len(theirs - ours),
            }
            counts.update(
                found, refuted=report.refuted, unparsed=sum(it.results[0].syntax_error for it in tried)
            )
            print(file.name, found, sorted(theirs - ours), flush=True)

    async with Attempts() as attempts:
        await asyncio.gather(*(take_files(attempts) for _ in range(given.at_once)))
    print(dict(counts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["problems", "library"])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--timeout", type=float, default=20)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=2)
    arguments = parser.parse_args()
    problems(arguments) if arguments.what == "problems" else asyncio.run(library(arguments))
