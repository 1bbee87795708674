import re
import subprocess
from importlib import resources

import pytest

from harness.rules.branches import find_branches
from tests.rules.helpers import apply, tactic, text_at

HEAD = tactic("")[: -len(")\n")]

# In each layout the alternatives print `A`, `B` and `C` in turn, and fail.
LAYOUTS = {
    "one line": tactic("first | say A | say B | say C"),
    "lines": tactic("first\n  | say A\n  | (say B; done)\n  | say C"),
    "first bar on the first line": tactic("\n  first | say A\n        | say B\n        | say C"),
    "prefix and brackets": tactic("(try first | skip | skip | skip | skip); (first | say A | say B | say C)"),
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
LAYOUTS["CRLF"] = LAYOUTS["comments"].replace("\n", "\r\n") + "\r\n"
LAYOUTS["CRLF sequences"] = LAYOUTS["sequences"].replace("\n", "\r\n")


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_the_alternatives(text):
    alternatives = find_branches(text).alternatives
    assert [re.findall(r"say (\w)", each.text) for each in alternatives] == [["A"], ["B"], ["C"]]
    assert all(text_at(text, each.span) == each.text == each.text.strip() for each in alternatives)


def variants(text):
    """Each rewritten text, and what it must print."""
    branches = find_branches(text)
    yield text, "ABC"
    yield branches.instrumented(lambda i: f'(dbg_trace "{i}"; ', lambda i: "; skip)"), "0A1B2C"
    yield branches.keeping([2, 0], then="say D"), "CAD"
    yield branches.keeping([1]), "B"
    yield branches.keeping([]), ""
    for order in ([2, 0, 1], [1, 2, 0], [2, 1, 0]):
        yield apply(text, [branches.reordered(order)]), "".join("ABC"[index] for index in order)


def test_lean_parses_every_rewriting_and_tries_the_alternatives_in_order(lean, tmp_path):
    rewritten = [each for text in LAYOUTS.values() for each in variants(text)]
    lines = [
        "set_option Elab.async false",
        'macro "say " word:ident : tactic =>',
        "  `(tactic| (dbg_trace $(Lean.quote word.getId.eraseMacroScopes.toString); fail))",
    ]
    for number, (text, _) in enumerate(rewritten):
        # Compiling a macro is slow, so most are run as plain tactics. Either way no column changes.
        if text.startswith(HEAD):
            call = "\n" + "(".rjust(len(HEAD)) + text.removeprefix(HEAD)
        else:
            call = f"dmi_{number:04}"
            lines.append(text.replace("dmi_auto", call))
        lines.append(f'example : True := by\n dbg_trace "<"\n try {call}\n dbg_trace ">"\n trivial')
    (tmp_path / "Layouts.lean").write_bytes("\n".join(lines).encode())
    run = subprocess.run(
        [lean.executable, "Layouts.lean"], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert [line for line in run.stdout.splitlines() if "error" in line] == []
    printed = re.findall(r"<(\w*)>", "".join(re.findall(r"(?m)^[\w<>]$", run.stdout + run.stderr)))
    assert list(zip([text for text, _ in rewritten], printed, strict=True)) == rewritten


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_reordering_loses_no_comment_and_keeps_the_line_ends(text):
    result = apply(text, [find_branches(text).reordered([2, 0, 1])])
    assert sorted(re.findall(r"[^\s()]+", result)) == sorted(re.findall(r"[^\s()]+", text))
    assert "\r" not in text or "\n" not in result.replace("\r\n", "")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("first | a | b c | (d; e))", "first | (d; e) | a | b c)"),
        ("first\n  | a\n  | b\n    c\n\n  | d)", "first\n  | d\n  | a\n\n  | b\n    c)"),
        (
            "first -- all\n  -- about a\n  | a -- a\n  | b\n    -- b\n  /- about c -/\n  | c) -- c",
            "first -- all\n  /- about c -/\n  | c -- c\n  -- about a\n  | a -- a\n  | b)\n    -- b",
        ),
        ("first | a | b | rcases h with c | d)", "first | (rcases h with c | d) | a | b)"),
    ],
)
def test_reordering_keeps_the_layout(before, after):
    assert apply(HEAD + before, [find_branches(HEAD + before).reordered([2, 0, 1])]) == HEAD + after


def test_the_champions_stages_survive_a_round_trip():
    text = resources.files("harness.tactics").joinpath("champion.lean").read_text("utf-8")
    backwards = range(len(find_branches(text).alternatives))[::-1]
    there = apply(text, [find_branches(text).reordered(backwards)])
    assert there != text
    assert apply(there, [find_branches(there).reordered(backwards)]) == text


def test_an_order_must_name_each_alternative_once():
    with pytest.raises(ValueError, match="not an order"):
        find_branches(LAYOUTS["lines"]).reordered([0, 0, 1])


@pytest.mark.parametrize(
    "text",
    [
        "",
        tactic("omega"),
        tactic("(skip; dmi_auto)"),
        tactic("first $[| $steps]* | fail"),
        tactic("first | omega |"),
        'macro "other" : tactic => `(tactic| first | rfl | simp)\n' + tactic("omega /- first | a | b -/"),
    ],
)
def test_no_branches(text):
    assert find_branches(text) is None
