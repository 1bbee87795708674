"""Goals checked by plain `lean` in a file laid out as the judge's, apart from the product's scorer."""

import json
import os
import re
import subprocess
from bisect import bisect_left
from itertools import accumulate
from textwrap import indent

from msgspec.structs import replace

from harness.goals.dice import Dice
from harness.goals.generator import DrawnGoal, decks_of
from harness.goals.model import Goal, GoalSet
from harness.goals.preamble import NAME_ENDINGS, Preamble
from harness.goals.statement import draw_statement
from tests.oracle.reference import STANDARD_AXIOMS

_AXIOMS = re.compile(r"'(.*)' (?:does not depend on any axioms|depends on axioms: \[([^]]*)\])")


def messages(lean, source):
    output = subprocess.run(
        [lean.executable, "--json", "--stdin", "-DmaxErrors=0"],
        input=source,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LEAN_NUM_THREADS": "2"},
    ).stdout
    return [json.loads(line) for line in output.split("\n") if line]


def unproved(lean, goals):
    """Lean's complaint for each goal that its reference proof does not close."""
    pieces = {"preambles": "\n".join(["set_option maxHeartbeats 40000", *GoalSet(goals=goals).preambles])}
    for goal in goals:
        pieces[goal.id] = f"theorem {goal.id} {goal.sig} := by\n{indent(goal.reference_proof, '  ')}"
    pieces["axioms"] = "\n".join(f"#print axioms {goal.id}" for goal in goals)
    last_lines = list(accumulate(text.count("\n") + 1 for text in pieces.values()))
    owners = list(pieces)
    errors = {}
    clean = set()
    for message in messages(lean, "\n".join(pieces.values())):
        if message["severity"] == "error":
            errors.setdefault(owners[bisect_left(last_lines, message["pos"]["line"])], message["data"])
        listed = _AXIOMS.fullmatch(message["data"].strip())
        if listed and set(re.findall(r"[\w.]+", listed[2] or "")) <= STANDARD_AXIOMS:
            clean.add(listed[1])
    return {
        goal.id: "not shown to rest on the standard axioms" for goal in goals if goal.id not in clean
    } | errors


def every_shape(tier, seed, times=1):
    """Goals of each of the tier's shapes, rare ones too, that can stand in one file."""
    dice = Dice(seed)
    preambles = {}
    for deck in decks_of(tier):
        for shape in deck.shapes:
            if shape.theory not in preambles:
                preambles[shape.theory] = Preamble(shape.theory, dice.choose(NAME_ENDINGS), dice)
            for time in range(times):
                statement = draw_statement(shape, preambles[shape.theory], dice)
                goal = Goal(
                    id=f"{shape.name.replace('-', '_')}_{time}",
                    sig=statement.sig,
                    family=deck.family,
                    preamble=preambles[shape.theory].text,
                    shape=shape.name,
                    reference_proof=statement.proof,
                )
                yield DrawnGoal(goal, statement)


def witness_goals(drawn):
    """For each goal with hypotheses, the claim that they can all hold, proved at the shape's witness."""
    return [
        replace(
            goal,
            id=f"{goal.id}_witness",
            sig=_satisfiable(statement),
            reference_proof=f"exact ⟨{statement.witness}, by decide⟩",
        )
        for goal, statement in drawn
        if statement.hypotheses
    ]


def _satisfiable(statement):
    variables = " ".join(f"({name} : {type_.replace('α', 'Nat')})" for name, type_ in statement.variables)
    return f": ∃ {variables}, " + " ∧ ".join(f"({type_})" for _, type_ in statement.hypotheses)
