import Lean.Replay
import Lean.Util.CollectAxioms
import DmiWorker.Probes
import DmiWorker.Submission

/-! Runs one goal and gathers the evidence for its verdict from the environment, not from printed text. -/

open Lean Elab

namespace DmiWorker

private def axiomsOf (env : Environment) (name : Name) : Array Name :=
  letI : MonadEnv (StateM Environment) := { getEnv := get, modifyEnv := modify }
  (collectAxioms name : StateM Environment _).run' env

/-- Has the kernel check all that `name` rests on and `base` lacks, since an option can turn its check off. -/
private def kernelObjection? (base env : Environment) (name : Name) : BaseIO (Option String) := do
  let mut fresh : Std.HashMap Name ConstantInfo := {}
  let mut queue := [name]
  repeat
    let next :: rest := queue | break
    queue := rest
    if base.contains next || fresh.contains next then continue
    let some info := env.checked.get.find? next | continue
    fresh := fresh.insert next info
    queue := info.getUsedConstantsAsSet.toList ++ queue
  match ← (base.replay fresh).toBaseIO with
  | .ok _ => return none
  | .error objection => return some (toString objection)

private def render (env : Environment) (type : Expr) : BaseIO String :=
  (MessageData.withContext { env, mctx := {}, lctx := {}, opts := {} } type).toString

def prove (submission : Submission) (goal : Goal) (skipped : Array Nat) (recheck : Bool) : BaseIO Json := do
  let started ← IO.monoNanosNow
  let (used, attempts) := (← IO.mkRef 0, ← IO.mkRef #[])
  let env := withBranches (withMeter goal.state.env used) skipped attempts (← IO.mkRef 0)
  let commands := goal.theoremCommands.map fun command => { command with stx := metered command.stx }
  let (state, messages) ← elaborateAll submission.input { goal.state with env } commands
  let (_, printed) ← elaborateAll submission.input (withOption state `Elab.async false) goal.printCommands
  let nanos := (← IO.monoNanosNow) - started

  let base := submission.base.state.env
  let name := goal.name
  let errors := errorsOf messages
  let stated? := statementOf? base state.env name
  let altered? := stated?.filter fun stated => goal.asked?.any (·.type != stated.type) && !stated.type.hasSorry
  let objection? ← if recheck && errors.isEmpty then kernelObjection? base state.env name else pure none
  return .mkObj [
    ("read", !commands.isEmpty), ("declared", stated?.isSome),
    ("outOfHeartbeats", errors.any (·.data.hasTag (· == `runtime.maxHeartbeats))),
    ("alteredTo", toJson (← altered?.mapM (render state.env ·.type))),
    ("axioms", toJson (if stated?.isSome then axiomsOf state.env name else #[])),
    ("kernelObjection", toJson objection?),
    ("errorCount", errors.size), ("errors", toJson (← errorNotes errors)),
    ("remarks", toJson (← axiomRemarks messages)), ("printed", toJson (← axiomRemarks printed)),
    ("heartbeats", ← used.get), ("nanos", nanos),
    ("attempts", .arr (← (← attempts.get).mapM Attempt.toJson))]

end DmiWorker
