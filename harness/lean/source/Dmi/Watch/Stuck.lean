module
public import Dmi.Watch.Elaborators
public import Dmi.Watch.Protocol
import Lean.PrettyPrinter
import Lean.Util.FoldConsts

/-! The goals on which a tactic gave up, and the choice of the few that are worth showing. -/

public section
open Lean Elab Tactic
namespace Dmi.Watch

/-- Goals on which a tactic gave up. Printing is slow, so it waits until a few are chosen. -/
structure DeadEnd where
  goals : List MVarId
  context : MessageDataContext
  message : MessageData := "unsolved goals"
  /-- Whether the error is only that these goals were left. -/
  isLeftOver := true
  /-- The alternatives that were running, innermost first. -/
  path : List Nat := []
  /-- Whether the error is that of one of Lean's limits, such as `maxHeartbeats`. -/
  atLimit := false
  /-- Whether the alternative is only a `fail`, which says less than the one before it. -/
  byFail := false
  /-- Whether the sequence that failed had met no dead end further in. -/
  isInnermost := true
  /-- The goal from which the abandoned attempt set out. -/
  origin : Option MVarId := none

/-- The dead end of leaving `goals` open in the present state. -/
def DeadEnd.ofGoals (goals : List MVarId) : TacticM DeadEnd := do
  let context := { env := ← getEnv, mctx := ← getMCtx, lctx := {}, opts := ← getOptions }
  return { goals, context }

/-- The dead end of the goals that an "unsolved goals" error lists. -/
partial def DeadEnd.listedIn? (error : MessageData) : Option DeadEnd := do
  guard (error.hasTag (· == `Tactic.unsolvedGoals))
  let goals@((context, _) :: _) := goalsIn none error | none
  return { goals := goals.map (·.2), context := ← context }
where
  goalsIn (context : Option MessageDataContext) :
      MessageData → List (Option MessageDataContext × MVarId)
    | .ofGoal goal => [(context, goal)]
    | .withContext inner message => goalsIn inner message
    | .compose left right => goalsIn context left ++ goalsIn context right
    | .tagged _ message | .withNamingContext _ message | .nest _ message | .group message =>
      goalsIn context message
    | _ => []

private def rootOf? : InfoTree → Option TacticInfo
  | .context _ tree => rootOf? tree
  | .node (.ofTacticInfo info) _ => some info
  | _ => none

/--
The state in which the last tactic of a sequence began, when the sequence has just thrown `error?`
or has logged an error instead. `hasInner` says that a sequence inside it has failed too.
-/
def DeadEnd.ofFailure? (error? : Option Exception) (hasInner : Bool) :
    TacticM (Option DeadEnd) := do
  -- `done` and error recovery log their error, and then throw one that has no text.
  let thrown? := if let some (.error _ message) := error? then some message else none
  let logged? := (errorsOf (← Core.getMessageLog).unreported.toArray).back?.map (·.data)
  let some message := thrown? <|> logged? | return none
  if let some listed := listedIn? message then return listed
  let lastTactic? := (← getInfoTrees).toArray.back?.bind rootOf?
  let some { goalsBefore := goals@(first :: others), mctxBefore, .. } := lastTactic? | return none
  -- `all_goals` and `case` stay on the goal that failed, unless they recover. Then only the inner
  -- sequence knows it.
  if thrown?.isNone && hasInner && !others.isEmpty then return none
  let found ← ofGoals [((← getGoals).head?.filter goals.contains).getD first]
  return some { found with
    message, isLeftOver := false, context.mctx := mctxBefore, atLimit := error?.any (·.isRuntime) }

/-- The dead ends in `earlier` whose attempts were on goals that are still open at `later`. -/
def DeadEnd.stillOpenAt (later : DeadEnd) (earlier : Array DeadEnd) : Array DeadEnd :=
  let { mctx, .. } := later.context
  let closed := (earlier.filterMap (·.origin)).eraseReps.filter fun goal =>
    mctx.eAssignment.contains goal &&
      let proof := (instantiateMVarsCore mctx (.mvar goal)).1
      !proof.hasExprMVar && !proof.hasSorry
  if closed.isEmpty then earlier else earlier.filter (!·.origin.any closed.contains)

private def DeadEnd.mainGoal? (deadEnd : DeadEnd) : Option MetavarDecl :=
  deadEnd.goals.head?.bind deadEnd.context.mctx.findDecl?

/--
How far the proof had got. Lean numbers metavariables as it makes them, and takes the numbers back
when it backtracks.
-/
private def DeadEnd.depth (deadEnd : DeadEnd) : Nat :=
  deadEnd.mainGoal?.elim 0 (·.index)

/-- Whether the goal mentions a constant of the tactic's own file, as a macro's bookkeeping does. -/
private def DeadEnd.isBookkeeping (deadEnd : DeadEnd) (isOwn : Name → Bool) : Bool :=
  deadEnd.mainGoal?.any fun goal =>
    let mentions (type : Expr) :=
      (instantiateMVarsCore deadEnd.context.mctx type).1.getUsedConstants.any isOwn
    mentions goal.type || goal.lctx.any (mentions ·.type)

private def mostStuckStates := 5

/-- The lines of a state but for its case name, which differs between stages that reach it. -/
private def withoutCaseNames (state : String) : List String :=
  (state.splitOn "\n").filter (!·.startsWith "case ")

/--
The states to show: where the proof passed one of Lean's limits, if it did, and then the deepest
dead end of each stage. Any room that is left goes to the other goals on which the same
alternatives gave up, such as the other cases of an induction.
-/
def stuckStates (deadEnds : Array DeadEnd) (isOwn : Name → Bool) : BaseIO (Array StuckState) := do
  let withRanks := deadEnds.toList.reverse.map fun deadEnd =>
    ([deadEnd.atLimit.toNat, deadEnd.depth, (!deadEnd.byFail).toNat], deadEnd)
  let ranked := withRanks.mergeSort (·.1 ≥ ·.1) |>.map (·.2)
  let shallowest := (ranked.map (·.depth)).min?.getD 0
  let mut shown : Array StuckState := #[]
  let mut paths : Array (List Nat) := #[]
  let passes : List (Array (List Nat) → DeadEnd → Bool) := [
    fun paths deadEnd =>
      !paths.any (·.getLast? == deadEnd.path.getLast?) && !deadEnd.isBookkeeping isOwn,
    fun paths _ => paths.isEmpty,
    fun paths deadEnd =>
      deadEnd.isInnermost && paths.contains deadEnd.path && !deadEnd.isBookkeeping isOwn]
  for isWanted in passes do
    for deadEnd in ranked do
      -- A loop can meet one state thousands of times, which only printing each would show.
      if shown.size == mostStuckStates || paths.size == 10 * mostStuckStates then break
      let { path, context, goals, .. } := deadEnd
      let gotNowhere := deadEnd.depth == shallowest && !paths.contains path
      if !shown.isEmpty && gotNowhere || !isWanted paths deadEnd then continue
      paths := paths.push path
      let state ← (MessageData.withContext context (goalsToMessageData goals)).toString
      unless shown.any (withoutCaseNames ·.state == withoutCaseNames state) do
        let message := abridged (← deadEnd.message.toString)
        shown := shown.push { alternative := path.head?, stage := path.getLast?, state, message }
  return shown

end Dmi.Watch
