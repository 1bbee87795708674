"""The champion compiles its quotations as strings. They must give the syntax that Lean's own give."""

import json
import subprocess

import pytest

from harness.tactics import shipped_tactic

pytestmark = pytest.mark.xdist_group("champion")

PACKED = {
    "names": "exact Nat.le_refl unknown «odd.name»",
    "fields": "exact Nat.lt_succ_iff.mpr",
    "namespace": "open Nat in skip",
    "overloaded": "exact reverse",
    "cdot": "exact (· + 1) fun (a : Nat) => ?hole",
    "words_of_the_format": 'first | exact atom ident decl | fail "( ) $ \n two lines"',
    "antiquotations": "(exact $e $x:ident $(id e); rename _ => $x; $next:tactic)",
    "splice": "(intro $xs* last; exact ∀ $xs* y, $e)",
}
LEFT_TO_LEAN = {
    "separated": "exact [$xs,*]",
    "repeated": "first $[| exact $xs]*",
    "token": "skip%$x",
}
QUOTATIONS = PACKED | LEFT_TO_LEAN


def definitions(prefix):
    parameters = "(e : Term) (x : Ident) (xs : Array Ident) (next : TSyntax `tactic)"
    return "".join(
        f"def {prefix}_{name} {parameters} : MacroM (TSyntax `tactic) := `(tactic| {text})\n"
        for name, text in QUOTATIONS.items()
    )


@pytest.fixture(scope="module")
def printed(lean, tmp_path_factory):
    """For each quotation: its packed definition, the syntax that Lean's own gives, and ours."""
    packing, end, _ = shipped_tactic("champion").partition("end Lean.Packed\n")
    functions = ", ".join(f"{way}_{name}" for way in ("own", "packed") for name in QUOTATIONS)
    prints = "\n".join(f"#print packed_{name}" for name in QUOTATIONS)
    file = tmp_path_factory.mktemp("packed") / "Quotations.lean"
    file.write_text(
        f"""{packing}{end}
open Lean List Array
set_option linter.unusedVariables false
{definitions("own")}
attribute [local macro Lean.Parser.Tactic.quot] Lean.Packed.expand
{definitions("packed")}
{prints}
macro "show_trees" : command => do
  let trees ← [{functions}].mapM (· ⟨mkAtom "e"⟩ (mkIdent `x) #[mkIdent `y, mkIdent `z] ⟨mkAtom "next"⟩)
  Macro.throwError ("NEXT TREE".intercalate (trees.map (reprStr ·.raw)))
show_trees
""",
        encoding="utf-8",
    )
    run = subprocess.run([lean.executable, "--json", file], capture_output=True, check=False)
    *defined, last = [json.loads(line)["data"] for line in run.stdout.splitlines()]
    assert len(defined) == len(QUOTATIONS), defined
    # The nameless identifier that carries hygiene is spelt differently, and nothing reads its spelling.
    trees = [tree.split() for tree in last.replace('"[anonymous]"', '""').split("NEXT TREE")]
    rows = zip(defined, trees[: len(defined)], trees[len(defined) :], strict=True)
    return dict(zip(QUOTATIONS, rows, strict=True))


@pytest.mark.parametrize("name", QUOTATIONS)
def test_a_quotation_gives_the_same_syntax(printed, name):
    definition, own, packed = printed[name]
    assert packed == own
    assert ("Packed.unpack" in definition) == (name in PACKED)
