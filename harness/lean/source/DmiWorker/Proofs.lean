import Lean.Util.CollectAxioms
import DmiWorker.Runs

/-! Runs one goal and gathers the evidence for its verdict from the environment, not from printed text. -/

open Lean Elab

namespace DmiWorker

private def axiomsOf (env : Environment) (name : Name) : Array Name :=
  letI : MonadEnv (StateM Environment) := { getEnv := get, modifyEnv := modify }
  (collectAxioms name : StateM Environment _).run' env

private def render (env : Environment) (type : Expr) : BaseIO String :=
  (MessageData.withContext { env, mctx := {}, lctx := {}, opts := {} } type).toString

/-- `recheck` is for a submission that may have turned the kernel off. `accepted?` allows a quick run. -/
def prove (goal : Goal) (skipped : Array Nat) (recheck : Bool) (accepted? : Option (IO.Ref Proof)) : BaseIO Json := do
  let mut started ← IO.monoNanosNow
  let quick? ← accepted?.bindM (quickRun? goal)
  if quick?.isNone then started ← IO.monoNanosNow
  let run@{ state, messages, .. } ← quick?.getDM (fullRun goal skipped)
  let printed? ← goal.printCommands?.mapM fun commands => do
    axiomRemarks (← elaborateAll goal.input (withOption state `Elab.async false) commands).2
  let nanos := (← IO.monoNanosNow) - started

  let base := goal.base.state.env
  let name := goal.name
  let errors := errorsOf messages
  let stated? := statementOf? base state.env name
  let altered? := stated?.filter fun stated => goal.asked?.any (·.type != stated.type) && !stated.type.hasSorry
  let objection? ← if recheck && errors.isEmpty then (proofOf base state.env name).objection? base else pure none
  return .mkObj [
    ("read", !goal.theoremCommands.isEmpty), ("declared", stated?.isSome),
    ("outOfHeartbeats", run.ranInto `runtime.maxHeartbeats),
    ("alteredTo", toJson (← altered?.mapM (render state.env ·.type))),
    ("axioms", toJson (if stated?.isSome then axiomsOf state.env name else #[])),
    ("kernelObjection", toJson objection?),
    ("errorCount", errors.size), ("errors", toJson (← errorNotes errors)),
    ("remarks", toJson (← axiomRemarks messages)), ("printed", toJson printed?),
    ("heartbeats", run.heartbeats), ("nanos", nanos),
    ("attempts", .arr (← run.attempts.mapM Attempt.toJson))]

end DmiWorker
