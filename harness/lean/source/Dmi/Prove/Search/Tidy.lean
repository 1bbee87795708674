module

public import Dmi.Prove.Search.Step

/-! Making a proof short. Each change is kept only if the proof still runs. -/

namespace Dmi.Search
open Lean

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

/-- Drops the rules and the generalised variables that the first step can do without. -/
def trimStep (script : Script) (goal : MVarId) : SearchM Script := do
  let works (step : Step) := return (← { script with step }.replay goal).isSome
  let mut step := script.step
  let plain := { step with options := "", heartbeats := 6000 }
  if !step.options.isEmpty && (← works plain) then step := plain
  step := { step with rules := ← shrink step.rules fun rules => works { step with rules } }
  step := { step with
    general := ← shrink step.general fun general => works { step with general } }
  -- `grind` mostly picks the same pattern unasked.
  let plain := { step with rules := step.rules.map (·.dropPrefix "= " |>.toString) }
  if ← works plain then step := plain
  if step.tactic == "simp_all" then
    let simp := { step with tactic := "simp" }
    if ← works simp then
      step := { simp with rules := ← shrink simp.rules fun rules => works { simp with rules } }
  return (← { script with step }.replay goal).getD script

/-- For `simp_all` and for `grind`, one step with all the rules that the script gives to either. -/
def mergedClosers (script : Script) : Array Step :=
  let all := script.steps.flatMap (·.rules)
  let merged (tactic : String) (rules : Array String) : Step :=
    let rules := rules.filter fun rule => !rules.contains ("= " ++ rule)
    { tactic, rules := rules.toList.eraseDups.toArray, heartbeats := 3000 }
  #[merged "simp_all" (all.map (·.dropPrefix "= " |>.toString)), merged "grind" all]

/-- Closes all the cases of the first step in one way, if some way does. -/
def unify (script : Script) (goal : MVarId) : SearchM (Option Script) := do
  if script.cases.size < 2 then return none
  let all (closer : Step) := script.step.andThen closer.closes goal
  let works (closer : Step) := return (← all closer).isSome
  let some closer ← (mergedClosers script).findM? works | return none
  let closer := { closer with rules := ← shrink closer.rules fun rules => works { closer with rules } }
  let plain := { closer with rules := closer.rules.map (·.dropPrefix "= " |>.toString) }
  firstOf [fun _ => all { closer with tactic := closer.tactic.replace "simp_all" "simp" },
    fun _ => all plain, fun _ => all closer] goal

/-- The script with fewer steps, if its first can go or one step can stand for all. -/
def shorten (script : Script) : Prover :=
  if script.cases.isEmpty then fun _ => pure none else
  firstOf <| (script.cases.toList.take 1).filterMap (fun (_, next) =>
    if script.cases.size == 1 then some next.replay else none) ++
    if script.step.naming == .afterwards then [anyCloses (mergedClosers script)] else []

/-- A shorter proof of the goal. When the budget ends, it is as short as it had become. -/
public partial def Script.tidy (script : Script) (goal : MVarId) : SearchM Script := do
  if let some shorter ← shorten script goal then return ← shorter.tidy goal
  if script.cases.isEmpty then
    if script.step.rules.isEmpty then return script
    let trivial ← anyCloses #[{ tactic := "rfl", heartbeats := 50 }] goal
    return ← trivial.getDM (trimStep script goal)
  let cases ← script.cases.mapM fun (case, next) => return (case, ← next.tidy case.goal)
  let script := { script with cases }
  trimStep ((← unify script goal).getD script) goal

end Dmi.Search
