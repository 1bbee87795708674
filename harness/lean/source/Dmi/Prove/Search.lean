module

public import Dmi.Prove.Search.Basic
import Dmi.Prove.Search.Claim
import Dmi.Prove.Search.Conjecture
import Dmi.Prove.Search.Discover
import Dmi.Prove.Search.Names
import Dmi.Prove.Search.Nested
import Dmi.Prove.Search.Notation
import Dmi.Prove.Search.Portfolio
import Dmi.Prove.Search.Tidy
import Dmi.Prove.Search.Write

/-! The search for a proof of one goal. It needs nothing of ours in the goal's environment. -/

namespace Dmi.Search
open Lean Meta Elab

/-- Those of the unproved declarations with which the portfolio has a proof. One that fails a test
is left out, since anything may follow from it and nobody can prove it. -/
partial def blockers (goal : MVarId) (trusted : Array Name) : SearchM (Array Name) := do
  if trusted.isEmpty then return #[]
  let before ← getModify ({ · with runs := {}, rules := {} })
  let found ← withReader ({ · with trusted }) <| within 6000 do
    let some script ← mainProvers (← gatherFacts goal) goal | return #[]
    let used ← (← script.tidy goal).used goal
    return (← used.filterMapM avoided?).toList.eraseDups.toArray
  set before
  let refuted ← found.filterM fun name => do
    return (← verdictOn (← getConstInfo name).type (thorough := true)) == .refuted
  if refuted.isEmpty then return found else blockers goal (trusted.filter (!refuted.contains ·))

/-- The state in which the first induction, or else simplifying, leaves the goal. -/
def stuckState (goal : MVarId) : SearchM String := do
  let stuck := (← within 2000 (stuckGoals goal (ways := 1)))[0]?.map (·.1)
  return toString (← ppGoal (← stuck.getDM (simplified goal)))

/-- Runs a part of the search, and leaves this percentage of the budget to tidy a proof. -/
def early (action : SearchM α) (percent := 25) : SearchM α :=
  withReader (fun c => { c with deadline := c.deadline - c.config.milliseconds * percent / 100 })
    action

/-- The portfolio, and then `last`. The project's and the library's theorems are about its notation,
so each half has a turn at the goal as it is written. -/
def inStages (last : Prover) : Prover := fun goal => do
  let further := firstOf [(early <| furtherProvers ·), last]
  if let some script ← early (usualProvers goal) then return script
  let some plainly ← early (withoutNotation? goal) | further goal
  if let some script ← early (plainly usualProvers) then return script
  if let some script ← early (furtherProvers goal) then return script
  plainly further

def search (goal : MVarId) : SearchM Result := do
  let root ← nameVariables goal
  let failure ← IO.mkRef { stuck := toString (← ppGoal root.goal) : Result }
  let withLemmas : Prover := fun goal => do
    let stuck ← stuckState goal
    failure.set { stuck, blockedBy := ← early (blockers goal (← read).config.avoid) }
    withReader ({ · with byEquations := true }) do
      let (script, agenda) ← early ((discover goal).run #[])
      if script.isSome || !(← failure.get).blockedBy.isEmpty then return script
      early (supposing agenda goal) (percent := 15)
  let some script ← inStages (introducing (overLists withLemmas)) root.goal | failure.get
  let result ← write goal root script
  if result.proof.isSome then return result
  return { ← failure.get with hints := result.hints }

/-- Looks for a proof within the budget. The goal and the environment stay as they are. -/
public def run (goal : MVarId) (config : Config := {}) : TermElabM Result := do
  let deadline := (← config.clock) + config.milliseconds
  let saved ← Term.saveState
  try
    withOptions (Elab.async.set · false) <| withEnableInfoTree false do
    withTheReader Core.Context ({ · with maxHeartbeats := 0 }) do
    Term.withoutTacticIncrementality true do
      modifyEnv (·.unlockAsync)
      (search goal).run { config, deadline, start := ← getEnv } |>.run' {}
  finally saved.restore

end Dmi.Search
