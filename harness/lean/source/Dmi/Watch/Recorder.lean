module
public import Dmi.Watch.Alternatives
public import Dmi.Watch.Stuck

/-!
Records every run of every marked alternative in one proof, and the states in which the proof got
stuck. To use it, elaborate a theorem in the environment that `Recorder.install` gives, and then
ask for `Recorder.recording`.
-/

public section
open Lean Elab Tactic
namespace Dmi.Watch

/-- The watched tactics that are running around the present one. -/
structure Callers where
  /-- The alternatives among them, innermost first. -/
  path : List Nat := []
  /-- The `first` of the outermost alternative. -/
  outermostFirst? : Option Nat := none
  underFailIfSuccess := false
  /-- Whether one of the alternatives is a `fail`. -/
  underFail := false
  isEmpty := true

/-- What has been seen of one proof. It is mutable, so that it outlasts backtracking. -/
structure Recorder where
  settings : Settings
  callers : IO.Ref Callers
  runs : IO.Ref (Array TacticRun)
  /-- What each stage said, with its index in `runs`. -/
  stageMessages : IO.Ref (Array (Nat × MessageData))
  deadEnds : IO.Ref (Array DeadEnd)
  /-- The last failure on each goal, also where a `try` or a `repeat` has passed over it. -/
  lastFailures : IO.Ref (NameMap (List Nat × MessageData))
  /-- The trail, as it was when the proof ended. -/
  kept : IO.Ref (List Nat)

/-- The kinds of tactic that are watched. -/
private inductive Watched
  | alternative (id first : Nat) (isFail : Bool)
  | sequence
  /-- A sequence in braces, which logs its error where Lean is recovering. -/
  | block
  /-- A whole `first`. Like `failIfSuccess` it only bounds dead ends, and is not listed as a run. -/
  | first
  | failIfSuccess

/-- Whether an alternative of this `first` would run as a stage here. -/
private def Callers.isStage (callers : Callers) (first : Nat) : Bool :=
  callers.outermostFirst?.all (· == first)

private def Callers.push (callers : Callers) : Watched → Callers
  | .alternative id first isFail => { callers with
      path := id :: callers.path, outermostFirst? := callers.outermostFirst?.getD first
      underFail := callers.underFail || isFail, isEmpty := false }
  | .failIfSuccess => { callers with underFailIfSuccess := true, isEmpty := false }
  | _ => { callers with isEmpty := false }

namespace Recorder

def new (settings : Settings) : BaseIO Recorder :=
  return {
    settings, callers := ← IO.mkRef {}, runs := ← IO.mkRef #[], stageMessages := ← IO.mkRef #[]
    deadEnds := ← IO.mkRef #[], lastFailures := ← IO.mkRef {}, kept := ← IO.mkRef [] }

/--
Gives a dead end its alternatives. Goals that are merely left over are put down to the alternative
that last failed on the first of them.
-/
private def blame (recorder : Recorder) (callers : Callers) (found : DeadEnd) : BaseIO DeadEnd := do
  let found := { found with path := callers.path, byFail := callers.underFail }
  let some goal := found.goals.head? | return found
  if found.isLeftOver then
    let some (path, message) := (← recorder.lastFailures.get).find? goal.name | return found
    return if callers.path.isSuffixOf path then { found with path, message } else found
  unless callers.path.isEmpty || callers.underFail do
    recorder.lastFailures.modify (·.insert goal.name (callers.path, found.message))
  return found

/--
Adds the dead end of a sequence that began on `origin`, when there were `earlier` dead ends. An
error passes through every sequence around it, and the innermost knows best where it came from.
-/
private def addDeadEnd (recorder : Recorder) (callers : Callers) (earlier : Nat)
    (origin : Option MVarId) (found : DeadEnd) : BaseIO Unit := do
  let mut inner := found.stillOpenAt ((← recorder.deadEnds.get).extract earlier)
  let isKnown := inner.any fun known =>
    known.goals.head? == found.goals.head? && known.atLimit == found.atLimit
  unless isKnown do
    inner := inner.push { ← recorder.blame callers found with isInnermost := inner.isEmpty }
  recorder.deadEnds.modify (·.shrink earlier ++ inner.map ({ · with origin }))

/--
Drops the dead ends inside a tactic that succeeded, since it made up for them. One that left the
goals as they were, such as a `try`, keeps the deeper ones.
-/
private def dropDeadEnds (recorder : Recorder) (earlier : Nat) (goalsBefore : List MVarId) :
    TacticM Unit := do
  if (← recorder.deadEnds.get).size == earlier || (← Core.getMessageLog).hasErrors then return
  let madeProgress := (← getGoals) != goalsBefore
  recorder.deadEnds.modify fun all =>
    if madeProgress then all.shrink earlier
    else all.extract 0 earlier ++ (all.extract earlier).filter (·.goals.head? != goalsBefore.head?)

/--
Ends the proof. What it leaves open, with no failure on it, is put down to the last alternative
that the proof went through.
-/
private def finish (recorder : Recorder) (succeeded : Bool) : TacticM Unit := do
  let kept := trailOf (← getEnv)
  recorder.kept.set kept
  let runs ← recorder.runs.get
  let path := (kept.head?.bind (runs[·]?) |>.bind (·.alternative)).toList
  recorder.deadEnds.modify (← DeadEnd.ofGoals []).stillOpenAt
  let known := (← recorder.deadEnds.get).map (·.goals.head?)
  let errors := errorsOf (← Core.getMessageLog).unreported.toArray
  let mut leftOver := errors.filterMap (DeadEnd.listedIn? ·.data)
  leftOver := leftOver.filter (!known.contains ·.goals.head?)
  let left ← getUnsolvedGoals
  if succeeded && !left.isEmpty then leftOver := leftOver.push (← DeadEnd.ofGoals left)
  for found in leftOver do
    let found ← recorder.blame {} found
    let path := if found.path.isEmpty then path else found.path
    recorder.deadEnds.modify (·.push { found with path })

private def endingOf : Option Exception → Option MessageData → TacticM Ending
  | some error, _ => return if error.isRuntime then .uncaught else .failed
  | none, some _ => return .uncaught
  | none, none => return if (← goalsLeft).isEmpty then .closed else .unfinished

/-- Runs `tactic` and records it. Our own work is taken off the heartbeat counter. -/
private def watch (recorder : Recorder) (watched : Watched) (tactic : TacticM Unit) :
    TacticM Unit := do
  let start ← IO.getNumHeartbeats
  let (outer, goals) := (← recorder.callers.get, ← getGoals)
  let (earlierRuns, earlierEnds) := ((← recorder.runs.get).size, (← recorder.deadEnds.get).size)
  let earlierMessages := (← Core.getMessageLog).unreported.size
  let callers := outer.push watched
  recorder.callers.set callers
  let startNanos ← IO.monoNanosNow
  let thrown? ← tryCatchRuntimeEx (do IO.setNumHeartbeats start; tactic; pure none) (pure <| some ·)
  let stop ← IO.getNumHeartbeats
  recorder.callers.set outer
  let logged? ← errorLoggedAfter? earlierMessages
  let (index, succeeded) := ((← recorder.runs.get).size, thrown?.isNone && logged?.isNone)
  let isTest := callers.underFailIfSuccess
  let mut run : TacticRun := {
    alternative := none, succeeded, inner := index - earlierRuns, isTest, heartbeats := stop - start
  }
  if let .alternative id first _ := watched then
    run := { run with alternative := id }
    if thrown?.isNone then extendTrail index
    if outer.isStage first then
      let (nested, nanos) := (!outer.path.isEmpty, (← IO.monoNanosNow) - startNanos)
      run := { run with stage? := some { nested, nanos, ending := ← endingOf thrown? logged? } }
      if recorder.settings.withStates && !nested then
        recorder.stageMessages.modify (·.push (index, ← lastWords thrown? logged?))
  let isSequence := watched matches .sequence | .block
  if run.alternative.isSome || isSequence && thrown?.isSome then recorder.runs.modify (·.push run)
  unless recorder.settings.stagesOnly do
    let gaveUp := isSequence && thrown?.any (!isTest || ·.isRuntime)
      || watched matches .block && logged?.isSome && !isTest
    if gaveUp then
      let found? ← DeadEnd.ofFailure? thrown? ((← recorder.deadEnds.get).size > earlierEnds)
      found?.forM (recorder.addDeadEnd callers earlierEnds goals.head? ·)
    else if succeeded then recorder.dropDeadEnds earlierEnds goals
    if outer.isEmpty then recorder.finish thrown?.isNone
  IO.setNumHeartbeats stop
  if let some error := thrown? then throw error

/-- Runs one alternative of a marked `first`. One that a splice has added bears no mark. -/
private def runAlternative (recorder : Recorder) (alternative : Syntax) : TacticM Unit := do
  let start ← IO.getNumHeartbeats
  let mut watched := Watched.sequence
  if let some (id, first) := markOf? alternative then
    if recorder.settings.skipped.contains id && (← recorder.callers.get).isStage first then
      throwError "skipped"
    watched := .alternative id first (isFail alternative)
  IO.setNumHeartbeats start
  recorder.watch watched (evalTactic alternative[1])

/-- Forgets any earlier proof, and gives the change that makes an environment record the next. -/
def install (recorder : Recorder) : BaseIO (Environment → Environment) := do
  recorder.callers.set {}; recorder.runs.set #[]; recorder.stageMessages.set #[]
  recorder.deadEnds.set #[]; recorder.lastFailures.set {}; recorder.kept.set []
  let stagesOnly := recorder.settings.stagesOnly
  let each (kind : SyntaxNodeKind) (watched : Watched) :=
    watchEach kind fun elaborator stx => recorder.watch watched (elaborator stx)
  let eachFirst (kind : SyntaxNodeKind) := watchEach kind fun elaborator stx => do
    let mark? := markOf? stx[1][0]
    let run := if mark?.isSome then firstWith recorder.runAlternative stx else elaborator stx
    if !stagesOnly then recorder.watch .first run
    else if mark?.any ((← recorder.callers.get).isStage ·.2) then run
    else elaborator stx
  let firsts := eachFirst ``Parser.Tactic.first ∘ eachFirst ``Parser.Tactic.Conv.first
  if stagesOnly then return firsts
  return firsts ∘ each ``Parser.Tactic.tacticSeq1Indented .sequence
    ∘ each ``Parser.Tactic.tacticSeqBracketed .block
    ∘ each ``Parser.Tactic.failIfSuccess .failIfSuccess

/-- What was recorded. `isOwn` tells the constants that the tactic's own file declares. -/
def recording (recorder : Recorder) (isOwn : Name → Bool) : BaseIO Recording := do
  let mut runs ← recorder.runs.get
  for (index, said) in ← recorder.stageMessages.get do
    let message := abridged (← said.toString)
    runs := runs.modify index fun run =>
      { run with stage? := run.stage?.map ({ · with message }) }
  let deadEnds ← if recorder.settings.withStates then recorder.deadEnds.get else pure #[]
  return { runs, kept := (← recorder.kept.get).toArray, stuck := ← stuckStates deadEnds isOwn }

end Recorder
end Dmi.Watch
