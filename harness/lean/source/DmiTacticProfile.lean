module
public import DmiGoals
import Lean.PrettyPrinter
import Lean.Util.FoldConsts

/-! Records every run of every marked alternative in one proof, and the states in which the proof got stuck. -/

public section
open Lean Elab Tactic
namespace Dmi

--TYPES
/-- Proves a goal of an instrumented submission, and records what its alternatives did. -/
structure ProfileGoal where
  goals : Nat
  index : Nat
  deriving FromJson

/-- One run of an alternative, or of another tactic sequence that failed. Runs are listed as they end. -/
structure TacticRun where
  alternative : Option Nat
  /-- How many of the runs just before it took place inside it. -/
  inner : Nat
  succeeded : Bool
  /-- Whether it ran under `fail_if_success`. -/
  isTest : Bool
  heartbeats : Nat
  deriving ToJson

structure StuckState where
  /-- The innermost alternative that was running. -/
  alternative : Option Nat
  /-- The outermost one. -/
  stage : Option Nat
  state : String
  message : String
  deriving ToJson

structure GoalProfiled where
  proved : GoalProved
  runs : Array TacticRun
  /-- The places in `runs` of the alternatives that succeeded and were never backtracked. -/
  kept : Array Nat
  stuck : Array StuckState
  /-- The preambles' definitions on which the statement rests, each with its source. -/
  definitions : Array Name
  deriving ToJson
--END

/-- Goals on which a tactic gave up. Printing is slow, so it is left until the few to show are known. -/
private structure DeadEnd where
  goals : List MVarId
  context : MessageDataContext
  message : MessageData
  /-- The alternatives that were running, innermost first. -/
  path : List Nat
  atLimit : Bool
  /-- Whether the alternative is only a `fail`, which says less than the one before it. -/
  byFail : Bool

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

private def Recorder.addDeadEnd (it : Recorder) (goals : List MVarId) (message : MessageData) (place : Place)
    (atLimit := false) : TacticM Unit := do
  let context := { env := ← getEnv, mctx := ← getMCtx, lctx := {}, opts := ← getOptions }
  it.deadEnds.modify (·.push { goals, context, message, atLimit, path := place.path, byFail := place.inFail })

/-- An error leaves the goals as they were where it was thrown, until something catches it and backtracks. -/
private def Recorder.failed (it : Recorder) (place : Place) (earlier : Nat) (error : Exception) : TacticM Unit := do
  if place.isTest && !error.isRuntime then return
  let goals@(goal :: _) ← getGoals | return
  let isKnown ← it.deadEnds.modifyGet fun all => (all.size > earlier && all.back?.any (·.goals.head? == some goal), all)
  if isKnown && !error.isRuntime then return
  if let .error _ message := error then
    unless isKnown && (← it.deadEnds.get).back?.any (·.atLimit) do
      it.addDeadEnd [goal] message place error.isRuntime
  else if let some logged := (errorsOf (← Core.getMessageLog).unreported.toArray).back? then
    -- `done` logs its error, and then throws one that has no text.
    if logged.data.hasTag (· == `Tactic.unsolvedGoals) then it.addDeadEnd goals "unsolved goals" place
    else it.addDeadEnd [goal] logged.data place

/-- A tactic that got somewhere has made up for its dead ends. One that did not, such as a `try`, keeps the deeper ones. -/
private def Recorder.succeeded (it : Recorder) (place : Place) (earlier : Nat) (before : List MVarId) : TacticM Unit := do
  if (← it.deadEnds.get).size == earlier || (← Core.getMessageLog).hasErrors then return
  let moved := (← getGoals) != before
  it.deadEnds.modify fun all =>
    let deeper := if moved then #[] else (all.extract earlier).filter (·.goals.head? != before.head?)
    all.shrink earlier ++ deeper

private def Recorder.finish (it : Recorder) (succeeded : Bool) : TacticM Unit := do
  let kept := trailOf (← getEnv)
  it.kept.set kept
  let left ← getUnsolvedGoals
  if succeeded && !left.isEmpty then
    let runs ← it.runs.get
    it.addDeadEnd left "unsolved goals" { path := (kept.head?.bind (runs[·]?) |>.bind (·.alternative)).toList }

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
  | some error => it.failed place earlierEnds error
  | none => it.succeeded place earlierEnds goals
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

private def DeadEnd.declaration? (it : DeadEnd) : Option MetavarDecl :=
  it.goals.head?.bind it.context.mctx.findDecl?

/-- Whether the goal speaks of a type or a definition of the submission's own, as a macro's bookkeeping does. -/
private def DeadEnd.isBookkeeping (it : DeadEnd) (isOwn : Name → Bool) : Bool :=
  it.declaration?.any fun goal =>
    let mentions (type : Expr) := (instantiateMVarsCore it.context.mctx type).1.getUsedConstants.any isOwn
    mentions goal.type || goal.lctx.any (mentions ·.type)

private def mostStuckStates := 5

/--
The deepest dead end of each outermost alternative. Lean numbers metavariables as it makes them and takes the
numbers back when it backtracks, so a goal's number tells how far the proof had come.
-/
private def deepest (deadEnds : Array DeadEnd) (isOwn : Name → Bool) : BaseIO (Array StuckState) := do
  let depth (it : DeadEnd) := it.declaration?.elim 0 (·.index)
  let rank (it : DeadEnd) := [it.atLimit.toNat, depth it, (!it.byFail).toNat]
  let ranked := (deadEnds.toList.reverse.map fun it => (rank it, it)).mergeSort (·.1 ≥ ·.1) |>.map (·.2)
  let shallowest := (ranked.map depth).min?.getD 0
  let mut shown : Array StuckState := #[]
  for hideBookkeeping in [true, false] do
    unless shown.isEmpty do break
    for it in ranked do
      if shown.size == mostStuckStates || !shown.isEmpty && depth it == shallowest then break
      if shown.any (·.stage == it.path.getLast?) || hideBookkeeping && !it.atLimit && it.isBookkeeping isOwn then continue
      let state ← (MessageData.withContext it.context (goalsToMessageData it.goals)).toString
      shown := shown.push {
        alternative := it.path.head?, stage := it.path.getLast?, state, message := abridged (← it.message.toString) }
  return shown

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
