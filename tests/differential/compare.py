"""Our score beside the judge's on random cases: `python -m tests.differential.compare 1-2000`.

Each case is scored with short cuts and without, in a worker that has run all the cases before it.
Every tenth is scored in a fresh worker too.
"""

import argparse
import asyncio
import json
import os
import re
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.limits import Limits
from harness.scoring.scorer import Scorer
from harness.scoring.set_run import SetRun
from harness.toolchain import find_lean
from tests.differential.grammar import case
from tests.oracle import reference

PATIENT = Limits(goal_seconds=300)


def with_errors(it, output):
    """The ids of the goals on whose lines the judge's Lean reported an error."""
    lines = reference.judged_file(it.text, it.problems).split("\n")
    erring = {int(line) - 1 for line in re.findall(r"(?m)^Submission.lean:(\d+):\d+: error", output)}
    starts = {goal["id"]: lines.index(f"theorem {goal['id']} {goal['sig']} := by") for goal in it.problems}
    return {name for name, start in starts.items() if erring & {start, start + 1}}


def verdicts(goals):
    return [(goal.id, goal.status, goal.axioms) for goal in goals]


async def run_of(scorer, request):
    """The worker's verdicts alone, which spares another run of the judge's file."""
    run = SetRun(request, request.goal_sets[0])
    async with scorer.engine._pool.turn():
        await run.score(scorer.engine._pool.supervisor, lambda _: None)
    return run


def agree(run, goals):
    """Lean charges a library search for its index only once, so that alone may decide on a timeout."""
    proofs = [getattr(run.verdicts.answers[index], "proof", None) for index in run.chosen]
    return all(
        verdicts([one]) == verdicts([other])
        or (proof and proof.searched_library and "timeout" in (one.status, other.status))
        for one, other, proof in zip(run.results, goals, proofs, strict=True)
    )


async def violations(scorer, seed, folder, tally=None):
    """What this case shows to be wrong, in words."""
    tally = Counter() if tally is None else tally
    it = case(seed)
    (folder / "problems.json").write_text(json.dumps(it.problems))
    try:
        request = await scorer.prepare(
            it.text, Selection(problems=str(folder / "problems.json")), limits=PATIENT
        )
        report = await scorer.engine.score(request)
    except UserError as error:
        tally["refused"] += 1
        return [f"an honest case was refused: {error}"] if it.honest else []
    others = {"without short cuts": await run_of(scorer, replace(request, short_cuts=False))}
    if seed % 10 == 0:
        async with Scorer(scorer.lean) as fresh:
            others["in a fresh worker"] = await run_of(fresh, request)
    output = await asyncio.to_thread(reference.lean_output, it.text, it.problems)
    closed, counted = set(report.closed), set(reference.counted_in(output, it.problems))
    warnings = {finding.code: finding.message for finding in report.judge_errors}
    tally.update(["honest" if it.honest else "tricky", *warnings])
    tally["false goals that the judge counts"] += len(counted & it.false)

    found = [f"{how}: {verdicts(run.results)}" for how, run in others.items() if not agree(run, report.goals)]
    if closed & it.false:
        found.append(f"false statements are closed: {closed & it.false}")
    unnamed = [name for name in closed - counted if name not in warnings.get("judge-differs", "")]
    if unnamed and "judge-aborts" not in warnings:
        found.append(f"above the judge in silence: {unnamed}")
    if "judge-differs" in warnings and closed <= counted:
        found.append(f"a false alarm: {warnings}")
    if it.honest and "judge-aborts" not in warnings and closed != counted - with_errors(it, output):
        found.append(f"the judge counts {counted}, with errors in {with_errors(it, output)}")
    return [f"{each}\nours: {verdicts(report.goals)}\n{it.text}{it.problems}" for each in found]


async def compare(seeds):
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        async with Scorer(find_lean()) as scorer:
            for seed in seeds:
                for violation in await violations(scorer, seed, Path(folder), tally):
                    tally["violations"] += 1
                    print(f"Case {seed}: {violation}\n", flush=True)
                if seed % 100 == 0:
                    print(f"Up to {seed}: {dict(tally)}", flush=True)
    print(f"{len(seeds)} cases: {dict(tally)}")
    return tally["violations"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="+", help="numbers, or ranges such as 1-2000")
    bounds = [[int(end) for end in word.split("-")] for word in parser.parse_args().seeds]
    os.environ["DMI_LEAN_BIN"] = str(find_lean().executable)
    raise SystemExit(bool(asyncio.run(compare([n for ends in bounds for n in range(ends[0], ends[-1] + 1)]))))
