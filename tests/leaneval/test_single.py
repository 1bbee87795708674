"""The single layout: context, statement and arguments."""

import pytest

from harness.leaneval import GeneratorError
from tests.leaneval.project import render


@pytest.mark.parametrize(
    ("before", "context"),
    [
        ("private noncomputable section\nopen A\nend\nopen B", "open B"),
        ("open A\nend\nendless\nsections", "open A"),
        ("/- a -/ /- b -/ open A", "/- a -/ /- b -/ open A"),
        ("/- /- a -/\nopen A\n-/", "open A"),
        ("open\n  A", ""),
        ("open A\n  B\n  -- c\n  C", "open A\n  B"),
        ("open A\n  B\n\n  C", "open A\n  B"),
        ("open A /- c\n  B -/", "open A /- c"),
        ("open A -- /-\nopen B", "open A -- /-\nopen B"),
        ("open A\n  #check a\nopen B\n  @[simp] def b", "open A\nopen B"),
        ("open A in def a := 1", ""),
        ("open A -- in\nopen B /- in -/", "open A -- in\nopen B /- in -/"),
        ("open A\n\n-- c\nin def a := 1", ""),
        ("def a := 1 /-\nopen A\nuniverse u\n-/", "universe u"),
        ("variable (a : A)\n  -- c\n  (b : A)\n  def c := 1", "variable (a : A)\n  -- c\n  (b : A)"),
        ("variable (a : A)\r\n  (b : A)\r\n\r", "variable (a : A)\r\n  (b : A)\r"),
        ("variable (a : A) in\ndef b := 1\nomit a in\ndef c := 1", ""),
        ("variable {x : A} [B]", ""),
        ("variable {x}", "variable {x}"),
        ("variable (x : A) {a : A}", "variable (x : A) {a : A}"),
        ("variable (x : A) ⦃a : A⦄ (b : A)", ""),
        ("/- c -/ variable (x : A)", "/- c -/ variable (x : A)"),
        ("/- c -/ set_option a 1 in\ndef b := 1", "/- c -/ set_option a 1 in"),
        (
            'notation "∑" a " in " b => a\n  prefix:1 "a" => b',
            'notation "∑" a " in " b => a\n  prefix:1 "a" => b',
        ),
        (
            "include a\nset_option b 1\nuniverse u\nopen A",
            "open A\n\nuniverse u\n\nset_option b 1\n\ninclude a",
        ),
    ],
)
def test_context(tmp_path, before, context):
    files = render(
        tmp_path, f"{before}\n⟦t|theorem t (x : A) : P := sorry⟧", {"t": {"explicitParameters": ["x"]}}
    )
    assert (
        files["Challenge.lean"]
        == f"\n{context and context + chr(10) * 2}theorem t (x : A) : P := by\n  sorry\n"
    )


def test_context_stops_at_the_hole(tmp_path):
    files = render(tmp_path, "universe u\n  ⟦t|/-- d -/\n  theorem t : P := sorry⟧\nuniverse v")
    assert files["Challenge.lean"] == "\nuniverse u\n\ntheorem t : P := by\n  sorry\n"


@pytest.mark.parametrize(
    ("hole", "statement"),
    [
        ("/-- theorem t' -/ private theorem t: P :=sorry", ": P"),
        ("theorem t : let a := by simp; P := by\n sorry -- c", ": let a := by simp; P"),
        ("theorem t : P ⟨a := by b⟩ {c := by d} := by simp [(e := by f)]", ": P ⟨a := by b⟩ {c := by d}"),
        ("theorem t : let a := bye; P := by simp", ": let a := bye; P"),
        ("theorem t : P := by\n  have h := sorry", ": P := by\n  have h"),
        ("theorem t.{u} : P := sorry", ".{u} : P"),
    ],
)
def test_statement(tmp_path, hole, statement):
    assert render(tmp_path, f"⟦t|{hole}⟧")["Challenge.lean"] == f"\ntheorem t {statement} := by\n  sorry\n"


@pytest.mark.parametrize(
    "hole",
    [
        "lemma t : P := sorry",
        "theorem  t : P := sorry",
        "theorem A.t : P := sorry",
        "theorem t : P := (sorry)",
        "theorem t : P := by\n  have h := by simp\n  exact h",
    ],
)
def test_statements_that_cannot_be_found(tmp_path, hole):
    with pytest.raises(GeneratorError, match="Problem `main`"):
        render(tmp_path, f"⟦t|{hole}⟧")


@pytest.mark.parametrize(
    ("before", "rest", "parameters", "arguments"),
    [
        ("", "(a b : A) [c : C] {d : D}\n(e) (f : (F)) : P := sorry", None, " a b f"),
        ("", "(a : A) /- c -/ (b : B) : P := sorry", None, " a"),
        ("", "(a : A) : P := by simp", ["ignored"], " a"),
        ("variable (v w : A)", "(a : A) : P := sorry", ["w", "a"], " w a"),
        ("variable (v : A)", ": P := sorry", [], ""),
        ("variable {v : A}\nvariable (a : A)", "(a : A) : P := by simp", None, " a"),
        ("variable (v : A)", "(a : A) : P := sorry", None, None),
        ("variable (v : A)", "(a : A) : P := by simp", ["v", "a"], None),
        ("variable (v : A)", "(a : A) : P := sorry", ["u", "a"], None),
        ("variable (v : A)", "(a b : A) : P := sorry", ["b"], None),
        ("variable (v : A) in", "(a : A) : P := sorry", ["v", "a"], None),
    ],
)
def test_arguments(tmp_path, before, rest, parameters, arguments):
    source, holes = f"{before}\n⟦t|theorem t {rest}⟧", {"t": {"explicitParameters": parameters}}
    if arguments is None:
        with pytest.raises(GeneratorError, match="hole `t`"):
            render(tmp_path, source, holes)
    else:
        assert render(tmp_path, source, holes)["Solution.lean"].endswith(f"exact Submission.t{arguments}\n")
