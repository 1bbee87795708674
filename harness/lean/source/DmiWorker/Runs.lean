import DmiWorker.Goals
import DmiWorker.Kernel
import DmiWorker.Probes

/-! The two ways to elaborate a goal: as the judge does, and a quick one for goals far from every limit. -/

open Lean Elab

namespace DmiWorker

structure Run where
  state : Command.State
  messages : Array Message
  heartbeats : Nat
  attempts : Array Attempt

def fullRun (goal : Goal) (skipped : Array Nat) : BaseIO Run := do
  let (used, attempts) := (← IO.mkRef 0, ← IO.mkRef #[])
  let env := withBranches (withMeter goal.state.env used) skipped attempts (← IO.mkRef 0)
  let commands := goal.theoremCommands.map fun command => { command with stx := metered command.stx }
  let (state, messages) ← elaborateAll goal.input { goal.state with env } commands
  return { state, messages, heartbeats := ← used.get, attempts := ← attempts.get }

def Run.ranInto (run : Run) (limit : Name) : Bool :=
  (errorsOf run.messages).any (·.data.hasTag (· == limit))

/-- One thread, no info trees and no kernel. That shifts the counts a little, so the limits are tighter. -/
private def hurried (state : Command.State) : Command.State :=
  let depth := state.maxRecDepth - 32
  let scopes := state.scopes.modifyHead fun scope =>
    { scope with opts := maxRecDepth.set (maxHeartbeats.set scope.opts (maxHeartbeats.get scope.opts / 10)) depth }
  let state := { state with scopes, maxRecDepth := depth, infoState.enabled := false }
  withOption (withOption (withOption state `Elab.async false) `warn.sorry false) `debug.skipKernelTC true

/--
Gives nothing unless the full run is sure to end the same way. The kernel checks the proof afterwards,
unless it is the one that `accepted` holds from the last run, as most are after an edit.
-/
def quickRun? (goal : Goal) (accepted : IO.Ref Proof) : BaseIO (Option Run) := do
  let state := hurried goal.state
  let options := state.scopes.head!.opts
  let run ← fullRun { goal with state } #[]
  if run.heartbeats ≥ Core.getMaxHeartbeats options || run.ranInto `runtime.maxHeartbeats
      || run.ranInto `runtime.maxRecDepth then
    return none
  let base := goal.base.state.env
  let proof := proofOf base run.state.env goal.name
  unless proof.isSame (← accepted.get) do
    unless proof.passesWithin base options do return none
    accepted.set proof
  return some run

end DmiWorker
