"""The rules that make a submission invalid, and agreement with the judge's own check."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.rules import check, declares_tactic, fixes, read_submission, tactic_name_span
from harness.rules.findings import MOST_PER_CODE
from harness.text.lines import Span
from tests.oracle.reference import broken_rule
from tests.rules.helpers import PLAIN, apply, flagged, offsets, tactic, text_at

CASES = Path(__file__).parents[1] / "cases" / "judge"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_judges_cases(name):
    row, result = EXPECTED[name], check(read_submission(CASES / f"{name}.lean"))
    assert result.valid == ("rule" not in row)
    assert [finding.code for finding in result.findings] == [
        row[key] for key in ("rule", "trap") if key in row
    ]


@pytest.mark.parametrize(
    ("line", "code", "word"),
    [
        ("example : False := sorry", "sorry", "sorry"),
        ("example := f 1sorry", "sorry", "sorry"),
        ("example := xs[0]'sorry", "sorry", "sorry"),
        ('def a := s!"{(sorry : Nat)}"', "sorry", "sorry"),
        ("def a := ['\"', sorry, '\"']", "sorry", "sorry"),
        ('def a := "/-" axiom b : False -- -/', "axiom", "axiom"),
        ("-- /-\nunsafe def a := 1 -- -/", "unsafe", "unsafe"),
        ("attribute [implemented_by a] b", "implemented-by", "implemented_by"),
        ("open IO", "io", "IO"),
        ("def a := _root_.IO.println 1", "io", "IO"),
        ("def a : «IO» Unit := pure ()", "io", "IO"),
        ("#eval! 1", "eval", "#eval"),
        ("/- a -/ #eval 1", "eval", "#eval"),
        ("import Mathlib.Tactic -- all of it", "import", "import Mathlib.Tactic"),
        ("public meta import Std", "import", "public meta import Std"),
        ("import Lean'", "import", "import Lean'"),
        ("import LeanSearchClient", "import", "import LeanSearchClient"),
    ],
)
def test_a_break_of_the_written_rules_is_found_once(line, code, word):
    text = f"{line}\n{PLAIN}"
    result = check(text)
    assert flagged(text) == [(code, word)]
    assert not result.valid
    assert "Only the judge" not in result.findings[0].message


@pytest.mark.parametrize(
    ("line", "code", "word", "cause"),
    [
        ("def sorry' := 1", "sorry", "sorry", "part of a name"),
        ("def αsorry := 1", "sorry", "sorry", "part of a name"),
        ("def Foo.sorry := 1", "sorry", "sorry", "part of a name"),
        ("def «unsafe» := 1", "unsafe", "unsafe", "part of a name"),
        ("def My.IO.run := 1", "io", "IO", "part of a name"),
        ('def a := r#"an "axiom""#', "axiom", "axiom", "string"),
        ('def a := "\n  #eval 1"', "eval", "#eval", "string"),
        ("/- /- a -/ import b -/", "import", "import", "comment"),
        ("/-- /- a\n-/ native_decide -/ def a := 1", "native-decide", "native_decide", "comment"),
        ("import  Lean", "import", "import  Lean", "one space"),
        ("import /- a -/ Lean", "import", "import /- a -/ Lean", "one space"),
    ],
)
def test_the_message_says_when_only_the_judge_objects(line, code, word, cause):
    text = f"{line}\n{PLAIN}"
    assert broken_rule(text) == code
    assert flagged(text) == [(code, word)]
    message = check(text).findings[0].message
    assert message.startswith("Only the judge")
    assert cause in message


def test_the_judge_can_miss_a_tactic_that_is_there():
    text = f"-- /-\n{PLAIN}/- -/"
    assert broken_rule(text) == "missing-tactic"
    assert flagged(text) == [("missing-tactic", "dmi_auto")]
    assert check(text).findings[0].message.startswith("Only the judge")


def test_columns_count_code_points_and_only_line_feeds_end_lines():
    text = f"-- \u2028\x0c\r\n/- 𝓧 -/ example := sorry\r\n{PLAIN}"
    assert [finding.span for finding in check(text).findings] == [Span(2, 20, 2, 25)]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        'macro (name := auto) (priority := high) " dmi_auto " : tactic => `(tactic| rfl)',
        'macro:max &"dmi_auto" n:(num)? : tactic => `(tactic| rfl)',
        '/-- "dmi_auto" -/ @[inherit_doc a] syntax\n  "dmi_auto" (" [" term,* "]")? : tactic',
        'syntax ("auto" <|> "dmi_auto") : tactic',
        'syntax auto := "dmi_auto"\nmacro auto : tactic => `(tactic| rfl)',
        'elab "dmi_auto" : tactic => pure ()',
        'declare_simp_like_tactic auto "dmi_auto " (arith := true)',
        'macro "declare" : command => `(macro "dmi_auto" : tactic => `(tactic| rfl))\ndeclare',
        'macro "dmi_auto" : tactic => `(tactic| first | (simp',
    ],
)
def test_declarations(text):
    assert check(text).valid
    assert declares_tactic(text)
    assert offsets(text, tactic_name_span(text))[0] == text.rindex("dmi_auto")
    assert text_at(text, tactic_name_span(text)) == "dmi_auto"


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"-- {PLAIN}",
        f"/- /- -/ {PLAIN} -/",
        "def dmi_auto := 1",
        'def a := "macro \\"dmi_auto\\" : tactic"',
        "example : True := by dmi_auto",
        "macro_rules | `(tactic| dmi_auto) => `(tactic| rfl)",
        'macro "dmi_auto" : term => `(1)',
        'syntax "dmi_auto" : conv\nmacro "other" : tactic => `(tactic| rfl)',
        'macro "run" "dmi_auto" : tactic => `(tactic| rfl)',
        'macro "dmi_auto2" : tactic => `(tactic| fail "dmi_auto")',
        'notation "dmi_auto" => 1',
    ],
)
def test_a_mention_is_not_a_declaration(text):
    assert [code for code, _ in flagged(text)] == ["missing-tactic"]
    assert not declares_tactic(text)


def padded(size):
    room = size - len(PLAIN) - len("--")
    return PLAIN + "--" + "é" * (room // 2) + "x" * (room % 2)


@pytest.mark.parametrize(
    ("size", "bom", "valid", "severities"),
    [
        (50_000, False, True, []),
        (60_000, False, True, ["warning"]),
        (65_536, False, True, ["warning"]),
        (65_537, False, False, ["error"]),
        (65_533, True, True, ["warning"]),
        (65_534, True, False, ["error"]),
        (3_000_000, False, False, ["error"]),
    ],
)
def test_size_is_counted_in_bytes(size, bom, valid, severities):
    result = check(padded(size), saved_with_bom=bom)
    assert result.valid == valid
    assert [finding.severity for finding in result.findings if finding.code == "size"] == severities


def test_the_size_break_is_on_the_text_past_the_limit():
    assert flagged(padded(65_536) + "rest\nmore") == [("size", "rest")]


def test_a_flood_of_one_fault_is_cut_short_and_hides_no_other():
    codes = [code for code, _ in flagged(tactic("sorry " * 5000) + "#exit")]
    assert codes == ["sorry"] * MOST_PER_CODE + ["exit"]


WORDS = [
    *("sorry", "axiom", "native_decide", "implemented_by", "unsafe", "IO", "IO.a", "#eval", "dmi_auto"),
    *("import", "import ", "\nimport", "Lean", "Init", "/-", "-/", "--", "/--", 's!"', 'r#"', '"#'),
    *"\"'«»{}\\._aα1 \n\r\t\x0b\x0c\x1c\xa0\ufeff",
]
GRAMMAR = [
    *("macro", "syntax", "macro_rules", '"dmi_auto"', "dmi_auto", ":", "tactic", "=>", "`(tactic|", "`("),
    *("namespace", "section", "mutual", "end", "open", "export", "in", "local", "scoped", "A", "A.B", "«»"),
    *("first", "|", "| sorry", "| admit", "stop", "by", "decide", "+native", "native :=", "try?", "with"),
    *("set_option", "pp.all true", "Classical", "variable", "twice", "fun", "#exit", "module", "import"),
    *("@[", "-- a\n", "/- a -/", "/-", '"', "\n", "\r\n", "\t", "\ud800", *"()[]{};"),
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join), st.booleans())
def test_whatever_the_judge_refuses_is_refused_by_the_same_rule(noise, tactic_first):
    text = PLAIN + noise if tactic_first else f"{noise}\n{PLAIN}"
    result = check(text)
    if rule := broken_rule(text):
        assert not result.valid
        assert rule in [finding.code for finding in result.findings]
    else:
        assert not any(finding.message.startswith("Only the judge") for finding in result.findings)


@settings(max_examples=400)
@given(
    st.sampled_from(["", PLAIN, PLAIN[: -len("omega)\n")] + "first | "]),
    st.lists(st.sampled_from(GRAMMAR), max_size=20).map(" ".join)
    | st.text(st.characters(exclude_categories=())),
)
def test_no_text_raises_and_every_range_is_inside_it(start, rest):
    text = start + rest
    findings = check(text, goal_names=["twice"]).findings
    ranges = [offsets(text, finding.span) for finding in findings]
    assert all(0 <= first <= last <= len(text) for first, last in ranges)
    assert [first for first, _ in ranges] == sorted(first for first, _ in ranges)
    for finding in findings:
        for fix in fixes(text, finding):
            assert apply(text, fix.edits) != text


@pytest.mark.parametrize(("kilobytes", "found"), [(100, True), (200, False)])
def test_the_tactic_is_looked_for_up_to_twice_the_size_limit(kilobytes, found):
    text = "-- filler\n" * 100 * kilobytes + 'macro "dmi_auto" : tactic => `(tactic| rfl)\n'
    assert declares_tactic(text) == found
