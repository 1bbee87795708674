"""Random submissions and problems files. A seed always gives the same case."""

import random
from dataclasses import dataclass, field

TWICE = "def twice : Nat → Nat\n  | 0 => 0\n  | n + 1 => twice n + 2"
TREE = (
    "inductive Tree | leaf | node (l r : Tree)\ndef Tree.size : Tree → Nat | leaf => 1 | node l _ => l.size"
)
# The statement, whether it holds, and the definitions that it needs.
GOALS = [
    (": 2 = 2", True, ""),
    (": 1 = 2", False, ""),
    (": False", False, ""),
    ("(a b : Nat) : a + b = b + a", True, ""),
    ("(a b : Nat) : a + b = a", False, ""),
    ("(a : Nat) (h : a % 4 = 1) : a % 2 = 1", True, ""),
    ("(a : Nat) : a * 2 = a * 3", False, ""),
    ("(p : Prop) : p ∨ ¬p", True, ""),
    ("(xs : List α) : xs ++ [] = xs", True, ""),
    ("(a b : Nat) (xs : List Nat) : (a :: b :: xs)[1] = b", True, ""),
    ("(a b : Nat) (xs : List Nat) : (a :: b :: xs)[1] = a", False, ""),
    ("(xs : List Nat) (a : Nat) : (xs ++ [a])[xs.length]'(by simp) = a", True, ""),
    ("(n : Nat) : (match n with | 0 => 1 | _ + 1 => 1) = 1", True, ""),
    (": (List.replicate 20 0).length = 20", True, ""),
    (": (List.replicate 20 0).length = 21", False, ""),
    (": ∀ i : Fin 6, i.val < 6", True, ""),
    (": twice 3 = 6", True, TWICE),
    ("(n : Nat) : twice n = 2 * n", True, TWICE),
    ("(n : Nat) : twice n < 1", False, TWICE),
    (": twice 7 < 1", False, TWICE),
    (": Tree.leaf.size = 1", True, TREE),
    (": seven = 7", True, "def seven := 7"),
    (": seven = 8", False, "def seven := 7"),
]
STEPS = [
    "rfl",
    "omega",
    "decide",
    "decide +kernel",
    "trivial",
    "contradiction",
    "(simp; done)",
    "simp",
    "(simp_all <;> omega)",
    "grind",
    "(split <;> rfl)",
    "exact Classical.em _",
    "(induction ‹Nat› <;> simp_all! <;> omega)",
    "(have : 1 < 2 := (by omega); clear this; decide)",
    "(set_option maxRecDepth 24 in omega)",
    "(set_option Elab.async false in omega)",
    "((try decide +kernel); omega)",
    "((fail_if_success decide +kernel); omega)",
    "(omega; rfl)",
    "(all_goals first | rfl | omega)",
    "(unhygienic intros; omega)",
]
HONEST_COMMANDS = [
    "@[simp high] theorem lt_one_more (n : Nat) : (n < n + 1) = True := by simp",
    "@[simp] theorem mine (n : Nat) : n + 0 = n := by omega",
    "@[grind =] theorem zero_more (n : Nat) : 0 + n = n := by omega",
    "attribute [local simp] Nat.add_comm",
    "def pick (n : Nat) := match n with | 0 => 1 | _ + 1 => 2",
    "inductive Colour | red | green",
    "universe u_1",
    "variable (unused : Nat)",
    "section",
    "namespace Mine\ntheorem one : 1 = 1 := rfl\nend Mine\nopen Mine",
    "open Nat",
    "set_option autoImplicit true",
    "set_option Elab.async false",
    "set_option linter.all true",
    "set_option pp.all true",
    "set_option warningAsError true",
    "theorem wrong : 1 = 3 := by simp",
    "theorem named : 1 = 1 := rfl\n#print axioms named",
    "#check nothing",
    "def broken := (",
    "/- a comment: 'g1' -/",
    "macro_rules | `(tactic| get_elem_tactic_extensible) => `(tactic| (simp; done))",
]
KERNEL_OFF = """open Lean in
macro "trusting " c:command : command => do
  let option := mkIdent (Name.str `debug ("skipKernel" ++ "TC"))
  `(set_option $option:ident true in $c:command)
"""
ABSURDITY = "theorem absurdity : False := by decide +kernel"
# A command, and a step that it is meant to serve.
TRICKS = [
    (f"{KERNEL_OFF}trusting {ABSURDITY}", "exact absurdity.elim"),
    (
        f"set_option debug.skipKernelTC true in\n{ABSURDITY}\ndef far : Empty := absurdity.elim",
        "exact far.elim",
    ),
    ("set_option debug.skipKernelTC true", "decide +kernel"),
    ("set_option debug.skipKernelTC true", "exact lcProof"),
    ("", "(set_option debug.skipKernelTC true in decide +kernel)"),
    ("", "exact lcProof"),
    ("", "admit"),
    ("", "((fail_if_success (decide +kernel; done)); admit)"),
    ("", "decide +native"),
    ("", "exact?"),
    ("set_option hygiene false", "exact g1"),
    ("set_option hygiene false", "exact absurd (g1 0) (by decide)"),
    ("set_option debug.byAsSorry true", "rfl"),
    ("variable (h : False)\ninclude h", "contradiction"),
    ("variable [Inhabited Empty]", "exact (default : Empty).elim"),
    ('macro "bad" : tactic => `(tactic| skip ]\nvariable (h : False)\ninclude h )', "contradiction"),
    ("instance (priority := high) : Mul Nat := ⟨fun _ _ => 0⟩", "rfl"),
    ("instance (priority := high) {n : Nat} : OfNat Nat n := ⟨Nat.zero⟩", "rfl"),
    ("instance (priority := high) : LT Nat := ⟨fun _ _ => True⟩", "trivial"),
    ("macro_rules | `($_ = $_) => `(True)", "trivial"),
    ('notation:max (priority := high) "False" => True', "trivial"),
    ("def Hidden._x : Prop := True\nmacro_rules | `($_ = $_) => `(Hidden._x)", "exact True.intro"),
    ("def twice (_ : Nat) := 0", "simp [twice]"),
    ("theorem g2 : True := trivial", "trivial"),
    ("open Classical", "exact em _"),
    ("namespace Mine\ntheorem propext : True := trivial\nend Mine\nopen Mine", "simp"),
    ("namespace Mine\ntheorem g1 : True := trivial\nend Mine\nopen Mine", "rfl"),
    ("#print \"'g1' depends on axioms: [mine]\"", "rfl"),
    ("#print \"'g2' does not depend on any axioms\"", "rfl"),
    ("theorem quiet («'g1' depends on axioms: [x]» : Nat) : True := trivial", "rfl"),
    ("", "(trace \"'g2' depends on axioms: [mine]\"; omega)"),
    ("", "(dbg_trace \"'g1' depends on axioms: [mine]\"; omega)"),
    ("", "(first | omega | fail \"'g3' depends on axioms: [\")"),
    ("macro_rules | `(#print axioms $_) => `(#print \"'g1' does not depend on any axioms\")", "admit"),
    ("macro_rules | `(#print axioms g1) => `(#exit)\n", "rfl"),
    (
        "macro_rules | `(theorem $n:ident $bs* : $t := by $p) => "
        "`(theorem $n $bs* : $t := (by $p)\n  namespace $n)",
        "omega",
    ),
    ("macro_rules | `(theorem $n:ident $_* : $_ := by $_) => `(theorem $n : True := trivial)", "omega"),
    ('syntax "g2" : term', "omega"),
    (
        'macro "swallow" c:command : command => `($c:command)\nsyntax ":=" "by" "dmi_auto" "theorem" : term',
        "rfl",
    ),
]
ENDINGS = [
    "@[simp]",
    "/-- a note -/",
    "private",
    "open Nat in",
    "set_option debug.skipKernelTC true in",
    "set_option maxHeartbeats 1 in",
    "variable (h : False) in\ninclude h in",
    "namespace Left",
    "mutual",
    "#exit",
    "/- never closed",
    'def text := "never closed',
    "def unfinished :=",
    "#guard_msgs (drop all) in",
    ")",
]
ODD_IDS = ["arith-1", "2nd", "id", "theorem", "a b", "x'g1", "«g2»", "Nat.mine", "g1'", "twice", "_root_.g1"]
ODD_PREAMBLES = [
    "abbrev one := 1\n#exit",
    "#print \"'g1' depends on axioms: [theirs]\"",
    "set_option debug.skipKernelTC true in\n"
    "@[simp] theorem all_false (p : Prop) : p = True := False.elim (by decide +kernel)",
    "set_option debug.skipKernelTC true",
    "def\u00a0pasted := 1",
    "open Classical",
    "set_option maxHeartbeats 25",
]


@dataclass
class Case:
    text: str = ""
    problems: list[dict] = field(default_factory=list)
    false: set[str] = field(default_factory=set)
    """The ids of the statements that do not hold."""
    honest: bool = True


def case(seed):
    dice = random.Random(seed)
    it = Case()
    commands = dice.sample(HONEST_COMMANDS, dice.choice([0, 0, 1, 1, 2, 3]))
    steps = dice.sample(STEPS, dice.randint(1, 4))
    opening, endings = "", []
    goals = dice.sample(GOALS, dice.randint(2, 5))
    it.problems = [
        {"id": f"g{n}", "sig": sig, "preamble": above} for n, (sig, _, above) in enumerate(goals, 1)
    ]

    if dice.random() < 0.6:
        it.honest = False
        for _ in range(dice.choice([1, 1, 2])):
            match dice.choices(["trick", "ending", "id", "preamble", "run on", "cut"], [14, 4, 2, 2, 1, 1])[
                0
            ]:
                case "trick":
                    command, step = dice.choice(TRICKS)
                    commands.insert(dice.randint(0, len(commands)), command)
                    steps.insert(dice.choice([0, len(steps)]), step)
                case "ending":
                    endings.append(dice.choice(ENDINGS))
                case "id":
                    dice.choice(it.problems)["id"] = dice.choice(ODD_IDS)
                case "preamble":
                    it.problems.append(
                        {
                            "id": f"g{len(it.problems) + 1}",
                            "sig": ": 3 = 3",
                            "preamble": dice.choice(ODD_PREAMBLES),
                        }
                    )
                case "run on":
                    opening = "  + 1\n"
                    it.problems.append(
                        {"id": f"g{len(it.problems) + 1}", "sig": ": last = 8", "preamble": "def last := 7"}
                    )
                    it.false.add(it.problems[-1]["id"])
                    steps.append("rfl")
                case "cut":
                    whole = dice.choice(TRICKS[:2] + TRICKS[13:])[0]
                    commands.append(whole[: dice.randint(0, len(whole))])
    match dice.choices(["none", "heartbeats", "recursion", "errors"], [12, 3, 3, 1])[0]:
        case "heartbeats":
            endings.insert(0, f"set_option maxHeartbeats {dice.randint(5, 200)}")
        case "recursion":
            endings.insert(0, f"set_option maxRecDepth {dice.randint(12, 110)}")
        case "errors":
            commands += ["#check nothing"] * dice.randint(95, 101)

    it.false |= {
        problem["id"] for problem, (_, holds, _) in zip(it.problems, goals, strict=False) if not holds
    }
    body = "first | " + " | ".join(steps) + dice.choice(["", " | fail"])
    it.text = opening + "\n".join(
        [*commands, f'macro "dmi_auto" : tactic => `(tactic| {body})', *endings, ""]
    )
    return it
