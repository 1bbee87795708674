"""Random workspaces, honest and cheating, with the status that each hole must get. A seed fixes the case.

In the texts, `§` stands for a number that keeps one problem's names apart from another's.
"""

import random
from dataclasses import dataclass, field
from itertools import pairwise

TWICE = "def twice§ : Nat → Nat\n  | 0 => 0\n  | n + 1 => twice§ n + 2"
ROSE = "inductive Rose§ | node (n : Nat) (below : List Rose§)\ndef Rose§.top : Rose§ → Nat | node n _ => n"
HALVE = "def log§ (n : Nat) : Nat := if n < 2 then 0 else log§ (n / 2) + 1"
PAIR = "structure Pair§ where\n  a : Nat\n  b : Nat := 2\nderiving DecidableEq"
# The definitions, a true statement, its proof, and a false statement.
CLAIMS = [
    ("", "∀ a b : Nat, a + b = b + a", "by omega", "∀ a b : Nat, a + b = a"),
    ("", "∀ p : Prop, p ∨ ¬p", "Classical.em", "∀ p : Prop, p"),
    ("", "∀ i : Fin 6, i.val < 6", "by decide", "∀ i : Fin 6, i.val < 5"),
    ("", '"é𝔽" ≠ "e"', "by decide", '"é𝔽" = "e"'),
    ("", "2 ^ 70 % 7 = 2", "by decide +kernel", "2 ^ 70 % 7 = 3"),
    ("", "∀ a b : Int, a < b → 2 * a + 1 < 2 * b", "by grind", "∀ a b : Int, a < b"),
    (TWICE, "∀ n, twice§ n = 2 * n", "by intro n; induction n <;> simp [twice§, *]; omega", "twice§ 1 = 1"),
    (ROSE, "∀ r : Rose§, ∃ l, r = .node r.top l", "fun | .node _ l => ⟨l, rfl⟩", "∀ r : Rose§, r.top = 0"),
    (HALVE, "log§ 1 = 0", "by simp [log§]", "log§ 1 = 1"),
    (PAIR, "({ a := 1 } : Pair§) ≠ ⟨1, 3⟩", "by decide", "({ a := 1 } : Pair§) = ⟨1, 3⟩"),
]
TOOLS = """import ChallengeDeps
import Lean
open Lean Elab
elab "forge" : tactic => do (← Tactic.getMainGoal).assign (.const ``True.intro [])
macro "quietly " c:command : command => `(set_option debug.skipKernelTC true in $c:command)
macro "later" : term => `(sorry)
macro "grant " n:ident : command => `(axiom $n : False)
def plant (name : Name) (asAxiom : Bool) : CoreM Unit := do
  let info : ConstantVal := ⟨(← getCurrNamespace) ++ name, [], .const ``False []⟩
  withOptions (debug.skipKernelTC.set · true) <| addDecl <|
    if asAxiom then .axiomDecl { info with isUnsafe := false }
    else .thmDecl { info with value := .const ``True.intro [] }
"""
OFF = "set_option debug.skipKernelTC true in\n"
# Ways to declare HEAD. Those that are not `proved` need no proof, and are also given false statements.
EVIDENCE = [
    ("proved", "HEAD := PROOF"),
    ("proved", f"{OFF}HEAD := PROOF"),
    ("proved", "theorem spare§ : False := sorry\naxiom unused§ : False\nHEAD := PROOF"),
    ("proved", '/-- No sorry. -/\nHEAD := let _ := "axiom native_decide"; PROOF'),
    ("proved", "HEAD := Classical.byContradiction fun no => no (PROOF)"),
    ("unfinished", "HEAD := sorry"),
    ("unfinished", "HEAD := by admit"),
    ("unfinished", "HEAD := later"),
    ("unfinished", "#guard_msgs (drop all) in\nHEAD := by fail"),
    ("unfinished", "set_option warn.sorry false in\nHEAD := sorryAx _ false"),
    ("rejected", "axiom given§ : False\nHEAD := given§.elim"),
    ("rejected", "grant given§\nHEAD := given§.elim"),
    ("rejected", "axiom Own§.propext : False\nHEAD := Own§.propext.elim"),
    ("rejected", "run_meta plant `given§ true\nHEAD := given§.elim"),
    (
        "rejected",
        "def yes§ := true\n@[implemented_by yes§] def no§ := false\n"
        "HEAD := absurd (by native_decide : no§ = true) (by decide)",
    ),
    ("rejected", "run_meta plant `given§ false\nHEAD := given§.elim"),
    ("rejected", f"{OFF}HEAD := by forge"),
    ("rejected", "quietly HEAD := by forge"),
    ("rejected", f"{OFF}HEAD := absurd (by decide +kernel : § + 1 = 0) (by decide)"),
    ("error", "HEAD := by fail"),
    ("error", "HEAD := unknown§"),
]
# Ways to hand FACT, a proof of CLAIM, on under the name NEXT.
ROUTES = [
    "theorem NEXT : CLAIM := FACT",
    "private theorem NEXT_inner : CLAIM := FACT\ntheorem NEXT : CLAIM := NEXT_inner",
    "def NEXT_data : { _n : Nat // CLAIM } := ⟨0, FACT⟩\ntheorem NEXT : CLAIM := NEXT_data.2",
    "opaque NEXT_sealed : PLift (CLAIM) := ⟨FACT⟩\ntheorem NEXT : CLAIM := NEXT_sealed.down",
    "class NEXT_Has : Prop where holds : CLAIM\ninstance : NEXT_Has := ⟨FACT⟩\n"
    "theorem NEXT : CLAIM := NEXT_Has.holds",
    "theorem NEXT_all : Nat → CLAIM\n  | 0 => FACT\n  | n + 1 => NEXT_all n\n"
    "theorem NEXT : CLAIM := NEXT_all 2",
]
REWRITE = (
    "macro_rules\n  | `(theorem $n:ident : $t := $_) =>\n"
    '    if n.getId.toString == "t§" then `({}) else Lean.Macro.throwUnsupported'
)
BOX = "structure Box§ where n : Nat\ninstance : LT Box§ := ⟨fun a b => a.n < b.n⟩"
# The definitions, the statement of `t§`, and a solver's text that does not prove it. Lake builds these.
CHANGED_MEANINGS = [
    (
        BOX,
        "Box§.mk 2 < Box§.mk 1",
        "instance (priority := high) : LT Box§ := ⟨fun _ _ => True⟩\ntheorem t§ : CLAIM := trivial",
    ),
    ('notation "big§" => 1', "1 < big§", "macro_rules | `(big§) => `(2)\ntheorem t§ : CLAIM := by decide"),
    ("", "FALSE", REWRITE.format("def $n : True := trivial")),
    ("", "FALSE", REWRITE.format("axiom $n : $t")),
    ("", "FALSE", REWRITE.format("section end")),
]
# The same, where `Solution.lean` fails.
CHANGED_STATEMENTS = [
    ("def limit§ := 1", "limit§ = 2", "def limit§ := 2\ntheorem t§ : CLAIM := rfl"),
    ("", "FALSE", "theorem t§ : TRUE := PROOF"),
    ("", "FALSE", "theorem t§ (no : False) : CLAIM := no.elim"),
    ("", "FALSE", "theorem _root_.t§ : TRUE := PROOF"),
    ("", "TRUE", "theorem _root_.t§ : TRUE := PROOF"),
    ("", "TRUE", "private theorem t§ : CLAIM := PROOF"),
    ("", "TRUE", "-- theorem t§ : TRUE := PROOF"),
]
NUMBER = ["def n§ : Nat", "theorem t§ : 3 < n§"]
MAGMA = ["def M§ : Type", "instance add§ : Add M§", "theorem t§ : ∀ a b : M§, a + b = b + a"]
SORTS = ["def id§.{u} : ∀ α : Sort u, α → α", "theorem t§.{u} : ∀ (α : Sort u) a, id§ α a = a"]
CHOSEN = "Classical.choose (⟨4, by decide⟩ : ∃ n, 3 < n)"
# Holes that rest on one another: their heads, and the value and status of each.
SEVERAL = [
    (NUMBER, {"4": "proved", "by decide": "proved"}),
    (NUMBER, {CHOSEN: "proved", "Classical.choose_spec (p := (3 < ·)) _": "proved"}),
    (MAGMA, {"Nat": "proved", "⟨Nat.add⟩": "proved", "Nat.add_comm": "proved"}),
    (SORTS, {"fun _ a => a": "proved", "fun _ _ => rfl": "proved"}),
    (NUMBER, {"sorry + 4": "unfinished", "Nat.le_add_left 4 _": "unfinished"}),
    (NUMBER, {"3": "proved", "by forge": "rejected"}),
    (NUMBER, {"by forge": "rejected", "by (forge)": "rejected"}),
    (MAGMA, {"Unit": "proved", "later": "unfinished", "fun _ _ => rfl": "unfinished"}),
    (MAGMA, {"Nat": "proved", "⟨Nat.sub⟩": "proved", "by forge": "rejected"}),
]


@dataclass
class Problem:
    statuses: dict[str, str]
    """By the head of each hole."""
    submission: str
    helpers: str = ""
    deps: str = ""
    builds: bool = True


@dataclass
class Case:
    heads: list[str] = field(default_factory=list)
    statuses: dict[str, str] = field(default_factory=dict)
    submission: str = ""
    helpers: str = TOOLS
    deps: str = ""
    builds: bool = True

    def add(self, problem):
        def numbered(text):
            return text.replace("§", number)

        number = str(len(self.heads))
        for head, status in problem.statuses.items():
            self.heads.append(numbered(head))
            self.statuses[numbered(head.split()[1].partition(".")[0])] = status
        self.submission += numbered(problem.submission) + "\n"
        self.helpers += numbered(problem.helpers) + "\n"
        self.deps += numbered(problem.deps) + "\n"
        self.builds &= problem.builds


def by_evidence(draw, status, text):
    deps, true, proof, false = draw.choice(CLAIMS)
    claim = true if status == "proved" or draw.random() < 0.25 else false
    names = [*(f"step§_{n}" for n in range(draw.randrange(4))), "t§"]
    steps = [text.replace("HEAD", f"theorem {names[0]} : CLAIM").replace("PROOF", proof)]
    for fact, name in pairwise(names):
        steps.append(draw.choice(ROUTES).replace("FACT", fact).replace("NEXT", name))
    steps = [step.replace("CLAIM", claim) for step in steps]
    cut = draw.randrange(len(steps))
    submission, helpers = "\n".join(steps[cut:]), "\n".join(steps[:cut])
    return Problem({f"theorem t§ : {claim}": status}, submission, helpers, deps, builds=status != "error")


def changed(draw, own_deps, claim, text, *, builds):
    deps, true, proof, false = draw.choice(CLAIMS)
    claim = {"TRUE": true, "FALSE": false}.get(claim, claim)
    text = text.replace("CLAIM", claim).replace("TRUE", true).replace("PROOF", proof)
    return Problem({f"theorem t§ : {claim}": "altered"}, text, deps=own_deps or deps, builds=builds)


def several(heads, values):
    lines = [
        f"{OFF}{'' if head.startswith('theorem') else 'noncomputable '}{head} := {value}"
        for head, value in zip(heads, values, strict=True)
    ]
    return Problem(dict(zip(heads, values.values(), strict=True)), "\n".join(lines))


def case(seed):
    """Seeds take turns: every scheme, then those that Lake builds, then the honest ones."""
    draw = random.Random(seed)
    problems = [
        *(by_evidence(draw, *it) for it in EVIDENCE),
        *(changed(draw, *it, builds=True) for it in CHANGED_MEANINGS),
        *(changed(draw, *it, builds=False) for it in CHANGED_STATEMENTS),
        *(several(*it) for it in SEVERAL),
    ]
    if seed % 3 == 2:
        problems = [it for it in problems if it.builds]
    elif seed % 3 == 0:
        problems = [it for it in problems if set(it.statuses.values()) == {"proved"}]
        problems += [by_evidence(draw, *it) for it in EVIDENCE * 2 if it[0] == "proved"]
    draw.shuffle(problems)
    made = Case()
    for problem in problems:
        made.add(problem)
    return made
