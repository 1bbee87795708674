module

public import Dmi.Prove.Search.Step

/-! Making a proof short. Each change is kept only if the proof still runs. -/

namespace Dmi.Search
open Lean

def withoutModifier (rule : String) : String := (rule.dropPrefix "= ").toString

/-- Drops as many of the items as the test allows, trying whole runs of them before single ones. -/
partial def shrink (items : Array String) (works : Array String → SearchM Bool) :
    SearchM (Array String) :=
  go #[] items #[]
where go (before part after : Array String) : SearchM (Array String) := do
  if part.isEmpty || (← works (before ++ after)) then return #[]
  if part.size == 1 then return part
  let (front, back) := (part.take (part.size / 2), part.extract (part.size / 2))
  let back ← go (before ++ front) back after
  return (← go before front (back ++ after)) ++ back

/-- The step with as little as it needs. `proves` gives the proof that goes with a variant of it. -/
def trim (step : Step) (goal : MVarId) (proves : Step → SearchM (Option Script)) :
    SearchM (Option Script) := do
  let some script ← proves step | return none
  let works (step : Step) := return (← proves step).isSome
  let better (step : Step) (variants : List Step) := return (← variants.findM? works).getD step
  let fewerRules (step : Step) : SearchM Step :=
    return { step with rules := ← shrink step.rules fun rules => works { step with rules } }
  let mut step := step
  if step.tactic == "grind" then
    -- Each failure of `grind` is costly, and its proof shows what it has used.
    let used := (← script.used goal).flatMap fun name => (words name.toString).toArray
    let rules := step.rules.filter fun rule =>
      rule.startsWith "-" || used.contains (words rule).getLast!
    step ← better step [{ step with rules }]
    if step.rules.size ≤ 4 || step.rules != rules then step ← fewerRules step
    -- It mostly picks the same pattern unasked.
    return ← proves (← better step [{ step with rules := step.rules.map withoutModifier }])
  step ← fewerRules step
  let plain := { step with options := "", heartbeats := max step.heartbeats 4000 }
  step ← better step [plain.byNames, step.byNames, plain]
  step ← fewerRules { step with rules := step.rules.flatMap (·.splitOn ", " |>.toArray) }
  if step.tactic == "simp_all" then
    step ← fewerRules (← better step [{ step with tactic := "simp" }])
  let general ← shrink step.general fun general => works { step with general }
  proves { step with general }

/-- Drops the rules and the generalised variables that the first step can do without. -/
def trimFirst (script : Script) (goal : MVarId) : SearchM Script :=
  return (← trim script.step goal ({ script with step := · }.replay goal)).getD script

/-- For `simp_all` and for `grind`, one step with all the rules that the script gives to either. -/
def mergedClosers (script : Script) : Array Step :=
  let all := script.steps.flatMap (·.byNames.rules)
  let merged (tactic : String) (rules : Array String) : Step :=
    let rules := rules.filter fun rule => !rules.contains ("= " ++ rule)
    { tactic, rules := rules.toList.eraseDups.toArray, heartbeats := 800 }
  let forGrind := all.filter fun rule => !rule.startsWith "Nat." && !rule.startsWith "List."
  #[merged "simp_all" (all.map withoutModifier), merged "grind" forGrind]

/-- Closes all the cases of the first step in one way, if some way does. -/
def unify (script : Script) (goal : MVarId) : SearchM (Option Script) := do
  if script.cases.size < 2 then return none
  (mergedClosers script).findSomeM? fun closer =>
    trim closer goal (script.step.andThen ·.closes goal)

/-- The script with fewer steps, if its first can go or one step can stand for all. -/
def shorten (script : Script) : Prover :=
  if script.cases.isEmpty then fun _ => pure none else
  firstOf <| (script.cases.toList.take 1).filterMap (fun (_, next) =>
    if script.cases.size == 1 then some next.replay else none) ++
    if script.step.naming == .afterwards then [anyCloses (mergedClosers script)] else []

/-- The script with a case split for its induction, if it needs no induction hypothesis. -/
def withoutInduction (script : Script) : Prover :=
  let { step, .. } := script
  if step.tactic.contains "induction " then
    let tactic := step.tactic.replace "induction " "cases "
    { script with step := { step with tactic, general := #[] } }.replay
  else fun _ => pure none

/-- A shorter proof of the goal. When the budget ends, it is as short as it had become. -/
public partial def Script.tidy (script : Script) (goal : MVarId) : SearchM Script := do
  if let some shorter ← shorten script goal then return ← shorter.tidy goal
  if script.cases.isEmpty then
    if script.step.rules.isEmpty then return script
    let trivial ← anyCloses #[{ tactic := "rfl", heartbeats := 50 }] goal
    return ← trivial.getDM (trimFirst script goal)
  let cases ← script.cases.mapM fun (case, next) => return (case, ← next.tidy case.goal)
  let script := { script with cases }
  let script := (← withoutInduction script goal).getD script
  trimFirst ((← unify script goal).getD script) goal

end Dmi.Search
