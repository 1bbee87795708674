module

public import Dmi.Prove.Search.Basic
import Dmi.Prove.Search.Names
import Dmi.Prove.Search.Portfolio
import Dmi.Prove.Search.Render
import Dmi.Prove.Search.Tidy

/-! The search for a proof of one goal. It needs nothing of ours in the goal's environment. -/

namespace Dmi.Search
open Lean Meta Elab

def search (goal : MVarId) : SearchM Result := do
  let root ← nameVariables goal
  let { config, deadline, .. } ← read
  let some script ← withReader ({ · with deadline := deadline - config.milliseconds / 8 })
    (portfolio root.goal) | return { stuck := toString (← ppGoal root.goal) }
  return { proof := (← script.tidy root.goal).render root }

/-- Looks for a proof of the goal within the budget. The goal and the environment stay as they are. -/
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
