module
public import Dmi.Challenge.Goals
public import Dmi.Watch.Stuck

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
  /-- The last failure on each goal, also where a `try` or a `repeat` has passed over it. -/
  lastFailures : IO.Ref (NameMap (List Nat × MessageData))
  kept : IO.Ref (List Nat)

/-- What a watched tactic is. A `first` and a test only bound dead ends, so their work is not listed.
A block is a sequence in braces, which logs its error where Lean is recovering. -/
private inductive Role
  | alternative (id : Nat) (isFail : Bool) | sequence | block | choice | test

/-- Goals that are merely left over are put down to the alternative that last failed on the first of them. -/
private def Recorder.blame (it : Recorder) (place : Place) (found : DeadEnd) : BaseIO DeadEnd := do
  let found := { found with path := place.path, byFail := place.inFail }
  let some goal := found.goals.head? | return found
  if found.isLeftOver then
    let some (path, message) := (← it.lastFailures.get).find? goal.name | return found
    return if place.path.isSuffixOf path then { found with path, message } else found
  unless place.path.isEmpty || place.inFail do it.lastFailures.modify (·.insert goal.name (place.path, found.message))
  return found

/-- An error passes through every sequence around it, and the innermost knows best where it came from. -/
private def Recorder.addDeadEnd (it : Recorder) (place : Place) (earlier : Nat) (origin : Option MVarId)
    (found : DeadEnd) : BaseIO Unit := do
  let mut inner := found.stillOpenAt ((← it.deadEnds.get).extract earlier)
  unless inner.any fun known => known.goals.head? == found.goals.head? && known.atLimit == found.atLimit do
    inner := inner.push { ← it.blame place found with isInnermost := inner.isEmpty }
  it.deadEnds.modify (·.shrink earlier ++ inner.map ({ · with origin }))

/-- A tactic that got somewhere has made up for its dead ends. One that did not, such as a `try`, keeps the deeper ones. -/
private def Recorder.succeeded (it : Recorder) (earlier : Nat) (before : List MVarId) : TacticM Unit := do
  if (← it.deadEnds.get).size == earlier || (← Core.getMessageLog).hasErrors then return
  let moved := (← getGoals) != before
  it.deadEnds.modify fun all =>
    let deeper := if moved then #[] else (all.extract earlier).filter (·.goals.head? != before.head?)
    all.shrink earlier ++ deeper

/-- What a proof leaves open, with no failure on it, is put down to the last alternative that it went through. -/
private def Recorder.finish (it : Recorder) (succeeded : Bool) : TacticM Unit := do
  let kept := trailOf (← getEnv)
  it.kept.set kept
  let runs ← it.runs.get
  let path := (kept.head?.bind (runs[·]?) |>.bind (·.alternative)).toList
  it.deadEnds.modify (← DeadEnd.ofGoals []).stillOpenAt
  let mut leftOver := (errorsOf (← Core.getMessageLog).unreported.toArray).filterMap (DeadEnd.listedIn? ·.data)
  let known := (← it.deadEnds.get).map (·.goals.head?)
  leftOver := leftOver.filter (!known.contains ·.goals.head?)
  let left ← getUnsolvedGoals
  if succeeded && !left.isEmpty then leftOver := leftOver.push (← DeadEnd.ofGoals left)
  for found in leftOver do
    let found ← it.blame {} found
    it.deadEnds.modify (·.push { found with path := if found.path.isEmpty then path else found.path })

/-- Runs `tactic`, and takes our own work off the heartbeat counter, so that it keeps its whole budget. -/
private def Recorder.watch (it : Recorder) (role : Role) (tactic : TacticM Unit) : TacticM Unit := do
  let start ← IO.getNumHeartbeats
  let (outer, goals) := (← it.place.get, ← getGoals)
  let (earlierRuns, earlierEnds) := ((← it.runs.get).size, (← it.deadEnds.get).size)
  let earlierMessages := (← Core.getMessageLog).unreported.size
  let alternative := if let .alternative id _ := role then some id else none
  let place := {
    path := alternative.toList ++ outer.path, isOutermost := false
    isTest := outer.isTest || role matches .test, inFail := outer.inFail || role matches .alternative _ true }
  it.place.set place
  let thrown? ← tryCatchRuntimeEx (do IO.setNumHeartbeats start; tactic; pure none) (pure <| some ·)
  let stop ← IO.getNumHeartbeats
  it.place.set outer
  let messages := (← Core.getMessageLog).unreported
  let recovered := messages.size > earlierMessages && !(errorsOf (messages.toArray.drop earlierMessages)).isEmpty
  let (index, succeeded) := ((← it.runs.get).size, thrown?.isNone && !recovered)
  let isSequence := role matches .sequence | .block
  if alternative.isSome || isSequence && thrown?.isSome then
    it.runs.modify (·.push {
      alternative, succeeded, inner := index - earlierRuns, isTest := place.isTest, heartbeats := stop - start })
  if alternative.isSome && thrown?.isNone then extendTrail index
  if isSequence && thrown?.any (!place.isTest || ·.isRuntime) || role matches .block && recovered && !place.isTest then
    let hasInner := (← it.deadEnds.get).size > earlierEnds
    (← DeadEnd.ofFailure? thrown? hasInner).forM (it.addDeadEnd place earlierEnds goals.head? ·)
  else if succeeded then it.succeeded earlierEnds goals
  if outer.isOutermost then it.finish thrown?.isNone
  IO.setNumHeartbeats stop
  if let some error := thrown? then throw error

private def Recorder.install (it : Recorder) : BaseIO (Environment → Environment) := do
  it.place.set {}; it.runs.set #[]; it.deadEnds.set #[]; it.lastFailures.set {}; it.kept.set []
  let each (kind : SyntaxNodeKind) (role : Role) := watchEach kind fun elaborator stx => it.watch role (elaborator stx)
  let alternatives (kind : SyntaxNodeKind) := watchEach kind fun elaborator stx => it.watch .choice do
    if (markOf? stx[1][0]).isNone then return ← elaborator stx
    stx |> firstWith fun alternative => do
      let start ← IO.getNumHeartbeats
      let role := (markOf? alternative).elim .sequence (.alternative ·.1 (isFail alternative))
      IO.setNumHeartbeats start
      it.watch role (evalTactic alternative[1])
  return alternatives ``Parser.Tactic.first ∘ alternatives ``Parser.Tactic.Conv.first
    ∘ each ``Parser.Tactic.tacticSeq1Indented .sequence ∘ each ``Parser.Tactic.tacticSeqBracketed .block
    ∘ each ``Parser.Tactic.failIfSuccess .test

def Goals.profile (goals : Goals) (request : ProfileGoal) : IO GoalProfiled := do
  let it : Recorder := ⟨← IO.mkRef {}, ← IO.mkRef #[], ← IO.mkRef #[], ← IO.mkRef {}, ← IO.mkRef []⟩
  let proved ← goals.prove { request with skipped := #[] } it.install
  let { preamble, statements } := goals.stated
  let isOwn (name : Name) := goals.submission.state.env.contains name && !preamble.state.env.contains name
  let mentioned := statements[request.index]?.elim #[] (·.type.getUsedConstants)
  return {
    proved, runs := ← it.runs.get, kept := (← it.kept.get).toArray, stuck := ← deepest (← it.deadEnds.get) isOwn
    definitions := (dependenciesOf preamble.checker.imports preamble.state.env.toKernelEnv mentioned).map (·.name) }

end Dmi
