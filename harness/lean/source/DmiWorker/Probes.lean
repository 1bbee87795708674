import Lean.Elab.Tactic.Basic
import DmiWorker.Commands

/-!
Tactics that watch another tactic run. They are closures put straight into one goal's elaborator
table, so the submission sees no declaration of ours.
-/

open Lean Elab Tactic

namespace DmiWorker

private def withTactic (env : Environment) (kind : Name) (tactic : Tactic) : Environment :=
  tacticElabAttribute.ext.addEntry env { key := kind, declName := kind, isBuiltin := true, value := tactic }

/-- The probe's own level does not count against `maxRecDepth`. -/
private def evalWatched (stx : Syntax) : TacticM Unit :=
  withTheReader Core.Context (fun context => { context with currRecDepth := context.currRecDepth - 1 }) do
    evalTactic stx

/-- Puts the meter around each tactic of the proof, which is the last `by` block of the command. -/
partial def metered (command : Syntax) : Syntax :=
  match command with
  | .node info kind args =>
    if kind == ``Parser.Tactic.tacticSeq1Indented then
      command.setArg 0 <| command[0].modifyArgs (·.mapIdx fun index step =>
        if index % 2 == 0 then mkNode `dmiMeter #[step] else step)
    else match (List.range args.size).reverse.find? (args[·]!.getPos?.isSome) with
      | some last => .node info kind (args.modify last metered)
      | none => command
  | _ => command

/-- `used` gets the heartbeats that Lean holds against the theorem's limit. -/
def withMeter (env : Environment) (used : IO.Ref Nat) : Environment :=
  withTactic env `dmiMeter fun stx => do
    try evalWatched stx[0]
    finally used.set ((← IO.getNumHeartbeats) - (← readThe Core.Context).initHeartbeats)

structure Attempt where
  branch : Nat
  /-- Whether it ran inside another branch, which has then paid for it. -/
  nested : Bool
  heartbeats : Nat
  nanos : Nat
  threw : Bool
  /-- The error or the goals left, if any. -/
  complaint : Option MessageData

def Attempt.toJson (attempt : Attempt) : BaseIO Json := do
  return .mkObj [
    ("branch", attempt.branch), ("nested", attempt.nested), ("heartbeats", attempt.heartbeats),
    ("nanos", attempt.nanos), ("threw", attempt.threw),
    ("complaint", ← abridged (attempt.complaint.getD .nil))]

/-- Gives meaning to `dmi_lean_branch N tactic`, which marks the alternatives when they are explained. -/
def withBranches (env : Environment) (skipped : Array Nat) (attempts : IO.Ref (Array Attempt))
    (depth : IO.Ref Nat) : Environment :=
  withTactic env `dmiBranch fun stx => do
    let branch := stx[1].toNat
    if skipped.contains branch then throwError "skipped"
    let nested := (← depth.modifyGet fun level => (level, level + 1)) > 0
    let logged := (← Core.getMessageLog).unreported.size
    let (beats, time) := (← IO.getNumHeartbeats, ← IO.monoNanosNow)
    let failure? ← tryCatchRuntimeEx (do evalWatched stx[2]; pure none) (pure <| some ·)
    let (heartbeats, nanos) := ((← IO.getNumHeartbeats) - beats, (← IO.monoNanosNow) - time)
    depth.modify (· - 1)
    let recovered? := (errorsOf ((← Core.getMessageLog).unreported.toArray.drop logged))[0]?
    let complaint ← match recovered?, failure?, ← getUnsolvedGoals with
      | some error, _, _ => pure (some error.data)
      | _, some failure, _ => pure (some failure.toMessageData)
      | _, _, [] => pure none
      | _, _, left => some <$> addMessageContext m!"unsolved goals\n{goalsToMessageData left}"
    let threw := failure?.isSome || recovered?.isSome
    attempts.modify (·.push { branch, nested, heartbeats, nanos, threw, complaint })
    if let some failure := failure? then throw failure

end DmiWorker
