module

public import Dmi.Prove.Search.Basic
import Dmi.Prove.Search.Render
import Dmi.Prove.Search.Tidy

/-! From a script to the text that a person would keep: the proof, and the lemmas that it needs. -/

namespace Dmi.Search
open Lean Meta

def Lemma.shortName (lemma : Lemma) : String := (Name.mkSimple lemma.name.getString!).toString

/-- The lemma up to its proof, after a keyword such as `theorem`. -/
def Lemma.heading (lemma : Lemma) (keyword : String) (ending := "") : String :=
  let { binders, conclusion } := lemma.signature
  let start := Format.joinSep (s!"{keyword} {lemma.shortName}" :: binders.toList) .line
  (Format.group (.nest 4 (.fill (start ++ " :") ++ .line ++ conclusion ++ ending))).pretty 98

def Lemma.text (lemma : Lemma) (keyword : String) (change : Script → Script := id) : String :=
  let proof := (lemma.proof.map fun (case, script) => (change script).render case).getD "sorry"
  lemma.heading keyword " := by" ++ "\n" ++ indent proof

/-- The lemmas that the script needs, in order, with their proofs changed by `improve`. -/
def neededLemmas (script : Script) (improve : Script → MVarId → SearchM Script) :
    SearchM (Array Lemma) := do
  let mut users := #[script]
  let mut needed := #[]
  for lemma in (← get).lemmas.reverse do
    unless users.any (·.mentions lemma.shortName) do continue
    let proof ← lemma.proof.mapM fun (case, script) => return (case, ← improve script case.goal)
    users := users ++ proof.toArray.map (·.2)
    needed := needed.push { lemma with proof }
  return needed.reverse

/-- The script for lemmas that are hypotheses, which `grind` and `simp_all` use unasked. -/
partial def withLocalLemmas (names : Array String) (script : Script) : Script :=
  let { step, cases } := script
  let rules := if ["simp", "simp only"].contains step.tactic then step.rules
    else step.rules.filter fun rule => !names.any (words rule).contains
  { step := { step with rules }
    cases := cases.map fun (c, next) => (c, withLocalLemmas names next) }

/-- The proof with its lemmas as `have`s. -/
def inlined (lemmas : Array Lemma) (root : Case) (script : Script) : String :=
  let change := withLocalLemmas (lemmas.map (·.shortName))
  "\n".intercalate ((lemmas.map (·.text "have" change)).push ((change script).render root)).toList

/-- The tidied proof and its lemmas, or as hints the lemmas that it supposes.
`root` is the goal with its variables named. -/
public def write (goal : MVarId) (root : Case) (script : Script) : SearchM Result := do
  let script ← script.tidy root.goal
  let supposed := (← neededLemmas script fun script _ => pure script).filter (·.proof.isNone)
  unless supposed.isEmpty do return { hints := supposed.map (·.heading "theorem") }
  let lemmas ← neededLemmas script (·.tidy ·)
  if (← read).config.lemmas || lemmas.isEmpty then
    return { proof := script.render root, lemmas := lemmas.map (·.text "theorem") }
  let proof := inlined lemmas root script
  -- This one check may pass the deadline, by about the time that the proof takes.
  let check := Step.closes { tactic := proof, heartbeats := 10000 } goal
  if (← withReader (fun c => { c with deadline := c.deadline + 2000 }) check).isSome then
    return { proof }
  return { hints := lemmas.map (·.heading "theorem") }

end Dmi.Search
