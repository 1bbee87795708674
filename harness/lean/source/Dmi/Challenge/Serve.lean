module
public import Init.System.IO
import Dmi.Core.Serve
import Dmi.Challenge.Export
import Dmi.Challenge.Goals

/-! The worker that scores submissions. -/

open Lean Elab
namespace Dmi

/-- What the client has asked us to keep. It is immutable, so no run can affect another. -/
structure Store where
  preambles : Std.HashMap Nat Preamble := {}
  stated : Std.HashMap Nat StatedGoals := {}
  goals : Std.HashMap Nat Goals := {}
  /-- For each set of stated goals, the last submission whose alternatives were not marked. -/
  latest : Std.HashMap Nat Submission := {}

/-- The reply to a request. -/
def answer (store : IO.Ref Store) (request : Json) (onProgress : Nat → BaseIO Unit) : IO Json := do
  let kept {α : Type} (table : Store → Std.HashMap Nat α) (key : Nat) : IO α := do
    (table (← store.get))[key]?.getDM (throw <| .userError s!"nothing is kept under {key}")
  match ← IO.ofExcept (request.getObjValAs? String "type") with
  | "ImportHeader" => handle request fun ({ key, header } : ImportHeader) => do
    let (state, _, messages) ← importHeader (inputOf header)
    let preamble : Preamble := { state, checker := ← Checker.new state.env.toKernelEnv }
    store.modify fun s => { s with preambles := s.preambles.insert key preamble }
    outputOf messages
  | "ReadCommands" => handle request fun ({ key, above, text } : ReadCommands) => do
    let (preamble, reply) ← (← kept (·.preambles) above).extend text
    store.modify fun s => { s with preambles := s.preambles.insert key preamble }
    return reply
  | "StateGoals" => handle request fun ({ key, above, goals } : StateGoals) => do
    let preamble ← kept (·.preambles) above
    let tasks ← goals.mapM fun goal => BaseIO.asTask (stateGoal preamble.state goal)
    let (reply, statements) := (← tasks.mapM (IO.wait ·)).unzip
    if let some statements := statements.mapM id then
      store.modify fun s => { s with stated := s.stated.insert key { preamble, statements } }
    return reply
  | "ReadSubmission" => handle request fun (request : ReadSubmission) => do
    let stated ← kept (·.stated) request.goals
    let { goals, latest, .. } ← store.get
    let earlier? := if request.markAlternatives then goals[request.goals]?.map (·.submission)
      else latest[request.goals]?
    let earlier? := earlier?.filter fun _ => request.shortCuts
    let (submission, reply) ← readSubmission stated.preamble request earlier? onProgress
    let goals := Goals.new stated submission request
    store.modify fun s => { s with
      goals := s.goals.insert request.goals goals
      latest := if request.markAlternatives then s.latest
        else s.latest.insert request.goals submission }
    return reply
  | "ProveGoal" => handle request fun (request : ProveGoal) => do
    (← kept (·.goals) request.goals).prove request.index
  | "WatchGoal" => handle request fun (request : WatchGoal) => do
    (← kept (·.goals) request.goals).watch request
  | "ResolveExport" => handle request fun (request : ResolveExport) => do
    resolveExport (← kept (·.preambles) request.above).state request
  | "Drop" => handle request fun ({ key } : Drop) => do
    store.modify fun s => {
      preambles := s.preambles.erase key, stated := s.stated.erase key, goals := s.goals.erase key
      latest := s.latest.erase key }
    return Json.null
  | other => throw <| .userError s!"unknown request {other}"

end Dmi

public def main : IO Unit := do
  Dmi.allowSkippingLinters
  Dmi.serve (Dmi.answer (← IO.mkRef {}))
