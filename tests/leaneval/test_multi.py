"""The multi layout: support, delegation and the three copies."""

import json

import pytest

from harness.leaneval import GeneratorError
from tests.leaneval.project import render, write

HOLE = "⟦d|def d : Nat := sorry⟧"


def files(root, text, dependencies=(), dependent=(), name="d", **options):
    hole = {"kind": "def", "sameModuleDependencies": dependencies, "holeDependentDependencies": dependent}
    return render(root, text, {name: hole}, **options)


def opens(workspace):
    return [line[5:] for line in workspace["Submission.lean"].split("\n") if line.startswith("open ")]


@pytest.mark.parametrize(
    ("hole", "delegation"),
    [
        ("noncomputable\ndef d := sorry", "@[reducible] noncomputable def d"),
        ("@[semireducible , a  b,instance_reducible] def d := x", "@[reducible, a  b] noncomputable def d"),
        ("@[a] @[b [c]]\n  instance d := x", "@[a] @[reducible, b [c]]\n  noncomputable instance d"),
        ("/-- @[a] -/ def\n d := x", "/-- @[a] -/ @[reducible] noncomputable def\n d"),
        ("/-- undef d, def d' -/ def d := x", "/-- undef d, def d' -/ @[reducible] noncomputable def d"),
        ("def d := x -- := y", "@[reducible] noncomputable def d := x --"),
        ("@[simp] abbrev d := x", "@[simp] noncomputable abbrev d"),
    ],
)
def test_delegation(tmp_path, hole, delegation):
    assert (
        files(tmp_path, f"⟦d|{hole}⟧")["Solution.lean"]
        == f"\nimport Submission\n{delegation} := Submission.d"
    )


@pytest.mark.parametrize("hole", ["instance : A := x", "def d : A | _ => x", "opaque d : A := x"])
def test_holes_that_cannot_be_delegated(tmp_path, hole):
    with pytest.raises(GeneratorError, match="hole `d`"):
        files(tmp_path, f"⟦d|{hole}⟧")


def test_each_hole_has_the_variables_of_its_own_scope(tmp_path):
    text = "section\nvariable (a : A)\n⟦s|lemma s (a : A) : P := sorry⟧\nend\n⟦t|opaque t (b : B) : P := x⟧"
    workspace = render(tmp_path, text, {"t": {}, "s": {"explicitParameters": ["a"]}})
    assert "P := Submission.s a\nend\nopaque t (b : B) : P := Submission.t b" in workspace["Solution.lean"]
    assert json.loads(workspace["config.json"])["theorem_names"] == ["s", "t"]
    assert [hole["name"] for hole in json.loads(workspace["holes.json"])["holes"]] == ["t", "s"]
    with pytest.raises(GeneratorError, match="hole `s`"):
        render(tmp_path, text, {"t": {}, "s": {}})


@pytest.mark.parametrize(
    ("name", "mention", "cited"),
    [
        ("N.c", "x.c.1", True),
        ("c", "c₁", True),
        ("c", '"c"', True),
        ("c", "c' ac c_1 /- c -/", False),
        ("c", '"--" c', False),
        ("α₁", "βα₁", True),
        ("α₁", "aα₁ α₁b", False),
        ("c?", "c?.1", True),
        ("«a b»", "«a b»", True),
    ],
)
def test_cited_declarations_join_the_support(tmp_path, name, mention, cited):
    text = f"⟦{name}|example := 7⟧\n⟦b|def b := {mention}⟧\n⟦a|def a := b⟧\n{HOLE}"
    workspace = files(tmp_path, text, ["a"])
    assert ("7" in workspace["ChallengeDeps.lean"], "7" in workspace["Challenge.lean"]) == (cited, not cited)


def test_support_that_is_all_hole_dependent_or_without_spans_gives_no_file(tmp_path):
    workspace = files(tmp_path, f"{HOLE}\n⟦a|def a := d⟧", ["a", "Gone.mk"], ["a"])
    assert "ChallengeDeps.lean" not in workspace
    assert workspace["Challenge.lean"] == "\ndef d : Nat := sorry\ndef a := d\n"


@pytest.mark.parametrize(
    ("line", "edited"),
    [
        ("  attribute [instance_reducible]  x N.a\ty a -- c", "  attribute [instance_reducible] x y"),
        ("  attribute [reducible] M.N.a", ""),
        ("attribute [reducible]  x .a -- a", None),
        ("attribute [reducible, simp] a", None),
        ("-- attribute [reducible] a", None),
    ],
)
def test_moved_definitions_leave_reducibility_attributes(tmp_path, line, edited):
    workspace = files(tmp_path, f"import I\n⟦M.N.a|def M.N.a := 1⟧\n{line}\n{HOLE}", ["M.N.a"])
    assert workspace["Challenge.lean"].split("\n")[3] == (line if edited is None else edited)


def test_without_import_lines_the_base_goes_in_front(tmp_path):
    workspace = files(tmp_path, f"import EvalTools.Markers\n⟦a|def a := 1⟧\n{HOLE}", ["a"])
    assert workspace["Challenge.lean"] == "import ChallengeDeps\n\ndef d : Nat := sorry\n"
    assert workspace["Solution.lean"].startswith(
        "import ChallengeDeps\n\nimport Submission\nimport ChallengeDeps\n@"
    )


def test_the_order_of_opens(tmp_path):
    write(tmp_path, {"Lib.lean": "def H.I.x := 1"})
    text = (
        "import Lib\nimport Mathlib\n⟦b.C.a|def b.C.a := 1⟧\n⟦Z.a|def Z.a := 1⟧\n"
        "namespace Z\nend Z\nnamespace Main\nnamespace Inner\nend Inner\nend Main\n"
        "  namespace A -- c\nsection\nend\nnamespace B\nend B\nend A\nnamespace Negative\nend Negative\n"
        "⟦H.I.d|def d : Nat := sorry⟧"
    )
    expected = ["_root_.Z", "_root_.b", "_root_.b.C", "_root_.H", "_root_.H.I", "A", "B"]
    assert opens(files(tmp_path, text, ["b.C.a", "Z.a"], name="H.I.d")) == expected


def test_closers_read_uncommented_text(tmp_path):
    text = f"import Mathlib\nnamespace Main -- c\n/-\nsection\n-/\nsection  S \nmutual\nend\n{HOLE}"
    assert files(tmp_path, text)["Submission.lean"].endswith("sorry\n\nend S\nend Main\nend Submission\n")
