module

public import Dmi.Prove.Search.Rules
public import Dmi.Prove.Search.Step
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

/-- The step that simplifies the goal. If the hypotheses make `simp_all` loop, it leaves them. -/
def simplifier? (goal : MVarId) (facts := true) : SearchM (Option Step) := do
  let rules := (← rulesFor goal facts).simp
  let steps : List Step := [
    { tactic := "simp_all", rules, heartbeats := 800 }, { tactic := "simp", rules, heartbeats := 500 }]
  steps.findM? fun step => return (← step.run goal).isSome

/-- Runs the prover on what simplifying leaves of the goal. -/
def simplifying (prover : Prover) (facts := true) : Prover := fun goal => do
  match ← simplifier? goal facts with
  | some step => step.andThen (introducing prover) goal
  | none => prover goal

def grind (heartbeats := 1200) (facts := true) : Prover := fun goal => do
  Step.closes { tactic := "grind", rules := (← rulesFor goal facts).grind, heartbeats } goal

/-- Whether the goal has a number in it. -/
private def isArithmetic (goal : MVarId) : MetaM Bool :=
  return (constantsOf (← propositions goal)).any fun name => name == ``Nat || name == ``Int

private def omega : Prover := fun goal => do
  if ← isArithmetic goal then Step.closes { tactic := "omega", heartbeats := 300 } goal else pure none

/-- Proves the goal with no case split of its own. Simplifying mostly helps `grind`, but it can
also rewrite away the terms that a hypothesis would have matched. -/
def close (facts := true) : Prover := introducing <|
  firstOf [simplifying (firstOf [omega, grind (facts := facts)]) facts, grind (facts := facts)]

/-- Splits the goal in one of its first few ways, and runs the prover on the cases. -/
def splitting (ways : Nat) (prover : Prover) : Prover := fun goal => do
  let steps := (← capped 2000 (splits goal)).getD #[]
  let mut tried := 0
  for step in steps do
    if tried == ways then break
    if (← step.run goal).isNone then continue
    if let some script ← step.andThen prover goal then return script
    -- Choosing a witness or a constructor is a guess, where a split loses nothing.
    unless step.tactic.startsWith "refine" || step.tactic.startsWith "apply" do tried := tried + 1
  return none

/-- Simplifies and splits, so many deep, until `grind` can do the rest. -/
private def splitUntilClosed (ways : Nat) : Nat → Prover
  | 0 => fun _ => pure none
  | depth + 1 => splitting ways <| introducing <|
    simplifying (firstOf [omega, grind, splitUntilClosed ways depth])

/-- Proves the goal without induction, with case splits to this depth. -/
def settle (depth : Nat) (ways := 1) : Prover :=
  introducing <| firstOf [close, simplifying (splitUntilClosed ways depth)]

end Dmi.Search
