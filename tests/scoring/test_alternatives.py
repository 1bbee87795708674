"""Lean's parser finds the alternatives, and reordering them keeps their meaning and their layout."""

import re

import pytest

from harness.goals.model import Goal, GoalSet
from harness.rules.layout import reordered
from harness.scoring.request import ScoreRequest
from harness.scoring.set_run import SetRun
from harness.text.lines import Lines
from tests.scoring.support import on_one_worker, tactic

pytestmark = on_one_worker("scoring")
HEAD = tactic("")[: -len(")\n")]

# In each layout the alternatives say `A`, `B` and `C` in turn.
LAYOUTS = {
    "one line": tactic("first | say A | say B | say C"),
    "lines": tactic("first\n  | say A\n  | (say B; done)\n  | say C"),
    "first bar on the first line": tactic("\n  first | say A\n        | say B\n        | say C"),
    "prefix and brackets": tactic("((try first | skip | skip | skip); (first | say A | say B | say C))"),
    "a step after": tactic("(\n  skip\n  first\n  | say A\n  | say B\n  | say C\n  skip)"),
    "aligned text after": tactic("(first | say A | say B | say C) <;> (skip\n" + " " * 76 + "skip)"),
    "operators": tactic(
        "first | say A <;> exact (none <|> some (true || false)) |>.get | say B; simp at h |- | say C"
    ),
    "comments": tactic(
        "first -- a | b\n  -- above\n  | say A -- | beside\n\n  /- | -/\n"
        "  | /- in -/ say B\n    -- under\n  | say C"
    ),
    "comments on one line": tactic("first | say A /- a -/ | say B | say C")[:-1] + " -- c\n",
    "sequences": tactic("first\n  | say A\n    skip\n  |\n    say B\n    skip\n  | (say C\n     skip)"),
    "hanging brackets": tactic("first\n  | (\n    say A\n    skip) | say B | (\nsay C\nskip)"),
    "nested first": tactic(
        "first\n  | say A; first | skip | rfl\n  | say B\n    first\n    | skip\n    | rfl\n  | say C"
    ),
    "nested first at the end": tactic("first | say A | say B | say C; first | skip | rfl"),
    "patterns": tactic(
        "first\n  | say A; rcases h with a | b <;> skip\n  | say B; obtain a | b := h\n"
        "  | say C; rcases h with a | ⟨b | c⟩"
    ),
    "with": tactic(
        "first\n  | say A\n    induction n with\n    | zero | one => rfl\n"
        "    | succ n ih =>\n      skip\n      rfl\n"
        "  | say B; match n with | 0 => rfl | _ => rfl\n  | say C; case a | b => rfl"
    ),
    "with, left of its first": tactic(
        "first | say A | say B | say C; cases n with\n  | zero =>\n    skip\n    rfl\n  | succ => rfl"
    ),
    "intro": tactic("first | say A; (intro) | say B; intro x | say C; intro | 0 => rfl | _ => rfl"),
    "a string over lines": tactic('first\n  | say A; fail "a |\n b"\n  | say B\n  | say C'),
    "rules": 'syntax "dmi_auto" : tactic\nmacro_rules\n  | `(tactic| dmi_auto) => `(tactic| first\n'
    "    | say A\n    | say B\n    | say C)\n",
    "do": 'macro "dmi_auto" : tactic => do\n  let last ← `(tactic| first | skip | rfl)\n'
    "  `(tactic| first | say A | say B | say C; ($last:tactic))\n",
    "a call": 'macro "dmi_auto_core" : tactic => `(tactic| first | say A | say B | say C)\n'
    + tactic("(intros; dmi_auto_core)"),
}
LAYOUTS["bars of a notation"] = (
    'macro:max atomic("|" noWs) x:term noWs "|" : term => `(Int.natAbs $x)\n'
    + tactic("first | say A; have : |x| = 1 := rfl | say B | say C")
)
LAYOUTS["CRLF"] = LAYOUTS["comments"].replace("\n", "\r\n") + "\r\n"
LAYOUTS["CRLF sequences"] = LAYOUTS["sequences"].replace("\n", "\r\n")


SAY = 'syntax "say " ident : tactic\n'
ONE_GOAL = GoalSet(goals=(Goal(id="g", sig=": True", family=""),))


async def alternatives(scorer, text):
    """The spans of the alternatives that say something, and the text that they are spans of."""
    text = SAY + text
    run = SetRun(ScoreRequest(text=text, goal_sets=(ONE_GOAL,), label=""), ONE_GOAL, watched=True)
    async with scorer.engine._pool.turn():
        await run.read(scorer.engine._pool.supervisor)
    assert run.submission.output.errors == []
    lines = Lines(text)
    first = next(it.first for it in run.submission.alternatives if "say" in lines.text_at(it.range.span))
    return [it.range.span for it in run.submission.alternatives if it.first == first], lines


def said(spans, lines):
    return "".join("".join(re.findall(r"say (\w)", lines.text_at(span))) + "," for span in spans)


async def rotated(scorer, text):
    spans, lines = await alternatives(scorer, text)
    assert said(spans, lines) == "A,B,C,"
    return lines.edited([reordered(lines.text, spans, [2, 0, 1])]).removeprefix(SAY)


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
async def test_reordering_loses_no_word_and_lean_reads_the_new_order(scorer, text):
    result = await rotated(scorer, text)
    assert said(*await alternatives(scorer, result)) == "C,A,B,"
    assert sorted(re.findall(r"[^\s()]+", result)) == sorted(re.findall(r"[^\s()]+", text))
    assert "\r" not in text or "\n" not in result.replace("\r\n", "")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("first | say A | say B | (say C; rfl))", "first | (say C; rfl) | say A | say B)"),
        (
            "first\n  | say A\n  | say B\n    rfl\n\n  | say C)",
            "first\n  | say C\n  | say A\n\n  | say B\n    rfl)",
        ),
        (
            "first -- all\n  -- on a\n  | say A -- a\n  | say B\n    -- b\n  /- on c -/\n  | say C) -- c",
            "first -- all\n  /- on c -/\n  | say C -- c\n  -- on a\n  | say A -- a\n  | say B)\n    -- b",
        ),
        (
            "first | say A | say B | say C; rcases h with c | d)",
            "first | (say C; rcases h with c | d) | say A | say B)",
        ),
    ],
)
async def test_reordering_keeps_the_layout(scorer, before, after):
    assert await rotated(scorer, HEAD + before) == HEAD + after
