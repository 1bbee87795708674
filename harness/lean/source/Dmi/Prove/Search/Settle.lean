module

public import Dmi.Prove.Search.Rules
public import Dmi.Prove.Search.Step
import Dmi.Prove.Search.Derivation
import Dmi.Prove.Search.Nested
import Dmi.Prove.Search.Nonlinear
import Dmi.Prove.Search.Splits

/-! Proving a goal without induction: by `simp` and `grind`, and a few case splits. -/

public section

namespace Dmi.Search
open Lean Meta

/-- Runs the prover after `intro`, if there is anything to introduce. -/
def introducing (prover : Prover) : Prover := fun goal => do
  if (← goal.getType).cleanupAnnotations.isForall then
    Step.andThen { tactic := "intros", naming := .intro } prover goal
  else prover goal

/-- Whether the goal has a call that only a catch-all equation can unfold. -/
private def needsCatchAll (goal : MVarId) : SearchM Bool := goal.withContext do
  (← calls (← propositions goal)).anyM fun call =>
    pure call.definition.overlaps <&&> return (← call.blockers).isEmpty

/-- The step that simplifies the goal. If the hypotheses make `simp_all` loop, it leaves them. -/
def simplifier? (goal : MVarId) (facts := true) : SearchM (Option Step) := do
  let { simp := rules, simpOptions := options, .. } ← rulesFor goal facts
  ["simp_all", "simp"].findSomeM? fun tactic => do
    let quick : Step := { tactic, options, rules }
    let { cases, spent, limit, .. } ← quick.record goal
    if cases.isNone && spent ≥ limit then return none
    if !options.isEmpty && (← ((cases.map (·.map (·.goal))).getD #[goal]).anyM needsCatchAll) then
      let full : Step := { tactic, rules, heartbeats := 2500 }
      if (← full.run goal).isSome then return some full
    return cases.map fun _ => quick

/-- Runs the prover on what simplifying leaves of the goal. -/
def simplifying (prover : Prover) (facts := true) : Prover := unattaching fun goal => do
  match ← simplifier? goal facts with
  | some step => step.andThen (introducing prover) goal
  | none => prover goal

/-- What `simplifying` hands to its prover. -/
def simplified (goal : MVarId) : SearchM MVarId := do
  let reached ← IO.mkRef goal
  discard <| simplifying (fun next => do reached.set next; return none) true goal
  reached.get

def grind (heartbeats := 600) (facts := true) : Prover := fun goal => do
  Step.closes { tactic := "grind", rules := (← rulesFor goal facts).grind, heartbeats } goal

/-- Whether the goal has arithmetic in it. -/
private def isArithmetic (goal : MVarId) : MetaM Bool :=
  return (constantsOf (← propositions goal)).any fun name =>
    [``HAdd.hAdd, ``HSub.hSub, ``HMod.hMod, ``LE.le, ``LT.lt].contains name

private def omega : Prover := fun goal => do
  if ← isArithmetic goal then Step.closes { tactic := "omega", heartbeats := 300 } goal
  else pure none

private def grindInTheory (facts : Bool) : Prover := fun goal => do
  let { grind := rules, theory, .. } ← rulesFor goal facts
  if theory.isEmpty then return none
  Step.closes { tactic := "grind", rules := rules ++ theory, heartbeats := 600 } goal

/-- The ways to end a proof, for a goal that is simplified. -/
private def finish (facts := true) : Prover :=
  let arithmetic := firstOf [omega, grind (facts := facts)]
  firstOf [byExponents, arithmetic, bounding arithmetic, derivation, grindInTheory facts,
    byQuotient, byMembers]

/-- `grind` on a goal that is not simplified. Simplifying mostly helps, but it can also rewrite away
the terms that a hypothesis would have matched. -/
private def grindAsItIs (facts := true) : Prover := fun goal => do
  if (← read).byEquations && (← propositions goal).size == 1 then return none
  grind 350 facts goal

/-- Proves the goal with no case split of its own. -/
def close (facts := true) : Prover := introducing <|
  firstOf [simplifying (finish facts) facts, grindAsItIs facts]

/-- Splits the goal in one of its first few ways, and runs the prover on the cases. -/
def splitting (ways : Nat) (prover : Prover) : Prover := fun goal => do
  let steps := (← capped 2000 (splits goal (all := ways > 1))).getD #[]
  let mut tried := 0
  for step in steps do
    if tried == ways then break
    if (← step.run goal).isNone then continue
    if let some script ← step.andThen prover goal then return script
    -- Choosing a witness or a constructor is a guess, where a split loses nothing.
    unless step.tactic.startsWith "refine" || step.tactic.startsWith "apply" do tried := tried + 1
  return none

/-- Takes the hypotheses' witnesses before the prover chooses one for the target. -/
private partial def obtaining (prover : Prover) : Prover := fun goal => goal.withContext do
  unless (← propositions goal)[0]!.isAppOf ``Exists do return ← prover goal
  let some step ← (← hypotheses).findSomeM? (obtain? ·) | prover goal
  step.andThen (obtaining prover) goal

/-- Simplifies and splits, so many deep, until `grind` can do the rest. -/
private def splitUntilClosed (ways : Nat) : Nat → Prover
  | 0 => fun _ => pure none
  | depth + 1 => obtaining <| splitting ways <| introducing <|
    simplifying (firstOf [finish, splitUntilClosed ways depth])

/-- Proves the goal without induction, with case splits to this depth. -/
def settle (depth : Nat) (ways := 1) : Prover :=
  introducing <|
    firstOf [simplifying (firstOf [finish, splitUntilClosed ways depth]), grindAsItIs]

end Dmi.Search
