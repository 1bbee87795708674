module
public import DmiGoals
public import DmiStuck

/-! Records every run of every marked alternative in one proof, and the states in which the proof got stuck. -/

public section
open Lean Elab Tactic
namespace Dmi

private structure Place where
  path : List Nat := []
  isTest := false
  inFail := false
  isOutermost := true

private structure Recorder where
  place : IO.Ref Place
  runs : IO.Ref (Array TacticRun)
  deadEnds : IO.Ref (Array DeadEnd)
  kept : IO.Ref (List Nat)

/-- What a watched tactic is. A `first` and a test only bound dead ends, so their work is not listed. -/
private inductive Role
  | alternative (id : Nat) (isFail : Bool) | sequence | choice | test

/-- An error passes through every sequence around it, and the innermost knows best where it came from. -/
private def Recorder.addDeadEnd (it : Recorder) (place : Place) (earlier : Nat) (found : DeadEnd) : BaseIO Unit :=
  it.deadEnds.modify fun all =>
    if all.any (start := earlier) fun known => known.goals.head? == found.goals.head? && known.atLimit == found.atLimit
    then all else all.push { found with path := place.path, byFail := place.inFail, isInnermost := all.size == earlier }

/-- A tactic that got somewhere has made up for its dead ends. One that did not, such as a `try`, keeps the deeper ones. -/
private def Recorder.succeeded (it : Recorder) (earlier : Nat) (before : List MVarId) : TacticM Unit := do
  if (← it.deadEnds.get).size == earlier || (← Core.getMessageLog).hasErrors then return
  let moved := (← getGoals) != before
  it.deadEnds.modify fun all =>
    let deeper := if moved then #[] else (all.extract earlier).filter (·.goals.head? != before.head?)
    all.shrink earlier ++ deeper

/-- What a proof leaves open is put down to the last alternative that it went through. -/
private def Recorder.finish (it : Recorder) (succeeded : Bool) : TacticM Unit := do
  let kept := trailOf (← getEnv)
  it.kept.set kept
  let runs ← it.runs.get
  let place := { path := (kept.head?.bind (runs[·]?) |>.bind (·.alternative)).toList }
  for logged in errorsOf (← Core.getMessageLog).unreported.toArray do
    (DeadEnd.listedIn? logged.data).forM (it.addDeadEnd place 0 ·)
  let left ← getUnsolvedGoals
  if succeeded && !left.isEmpty then
    it.deadEnds.modify (·.push { ← DeadEnd.ofGoals left with path := place.path })

/-- Runs `tactic`, and takes our own work off the heartbeat counter, so that it keeps its whole budget. -/
private def Recorder.watch (it : Recorder) (role : Role) (tactic : TacticM Unit) : TacticM Unit := do
  let start ← IO.getNumHeartbeats
  let (outer, goals) := (← it.place.get, ← getGoals)
  let (earlierRuns, earlierEnds) := ((← it.runs.get).size, (← it.deadEnds.get).size)
  let alternative := if let .alternative id _ := role then some id else none
  let place := {
    path := alternative.toList ++ outer.path, isOutermost := false
    isTest := outer.isTest || role matches .test, inFail := outer.inFail || role matches .alternative _ true }
  it.place.set place
  let thrown? ← tryCatchRuntimeEx (do IO.setNumHeartbeats start; tactic; pure none) (pure <| some ·)
  let stop ← IO.getNumHeartbeats
  it.place.set outer
  let (index, succeeded) := ((← it.runs.get).size, thrown?.isNone)
  if alternative.isSome || role matches .sequence && !succeeded then
    it.runs.modify (·.push {
      alternative, succeeded, inner := index - earlierRuns, isTest := place.isTest, heartbeats := stop - start })
  if alternative.isSome && succeeded then extendTrail index
  match thrown? with
  | some error =>
    if role matches .sequence && (!place.isTest || error.isRuntime) then
      (← DeadEnd.ofFailure? error).forM (it.addDeadEnd place earlierEnds ·)
  | none => it.succeeded earlierEnds goals
  if outer.isOutermost then it.finish succeeded
  IO.setNumHeartbeats stop
  if let some error := thrown? then throw error

private def Recorder.install (it : Recorder) : BaseIO (Environment → Environment) := do
  it.place.set {}; it.runs.set #[]; it.deadEnds.set #[]; it.kept.set []
  let each (kind : SyntaxNodeKind) (role : Role) := watchEach kind fun elaborator stx => it.watch role (elaborator stx)
  let alternatives := watchEach ``Parser.Tactic.first fun elaborator stx => it.watch .choice do
    if (markOf? stx[1][0]).isNone then return ← elaborator stx
    stx |> firstWith fun alternative => do
      let start ← IO.getNumHeartbeats
      let role := (markOf? alternative).elim .sequence (.alternative ·.1 (isFail alternative))
      IO.setNumHeartbeats start
      it.watch role (evalTactic alternative[1])
  return alternatives ∘ each ``Parser.Tactic.tacticSeq1Indented .sequence ∘ each ``Parser.Tactic.failIfSuccess .test

def Goals.profile (goals : Goals) (request : ProfileGoal) : IO GoalProfiled := do
  let it : Recorder := ⟨← IO.mkRef {}, ← IO.mkRef #[], ← IO.mkRef #[], ← IO.mkRef []⟩
  let proved ← goals.prove { request with skipped := #[] } it.install
  let { preamble, statements } := goals.stated
  let isOwn (name : Name) := goals.submission.state.env.contains name && !preamble.state.env.contains name
  let mentioned := statements[request.index]?.elim #[] (·.type.getUsedConstants)
  return {
    proved, runs := ← it.runs.get, kept := (← it.kept.get).toArray, stuck := ← deepest (← it.deadEnds.get) isOwn
    definitions := (dependenciesOf preamble.checker.imports preamble.state.env.toKernelEnv mentioned).map (·.name) }

end Dmi
