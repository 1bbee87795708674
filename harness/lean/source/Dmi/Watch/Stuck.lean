module
public import Dmi.Watch.Elaborators
import Lean.PrettyPrinter
import Lean.Util.FoldConsts

/-! The goals on which a tactic gave up, and the choice of the few that are worth showing. -/

public section
open Lean Elab Tactic
namespace Dmi

/-- Printing is slow, so it is left until the few to show are known. -/
structure DeadEnd where
  goals : List MVarId
  context : MessageDataContext
  message : MessageData := "unsolved goals"
  /-- Whether the error is only that these goals were left. -/
  isLeftOver := true
  /-- The alternatives that were running, innermost first. -/
  path : List Nat := []
  atLimit := false
  /-- Whether the alternative is only a `fail`, which says less than the one before it. -/
  byFail := false
  /-- Whether the sequence that failed had met no dead end further in. -/
  isInnermost := true
  /-- The goal from which the abandoned attempt set out. -/
  origin : Option MVarId := none

def DeadEnd.ofGoals (goals : List MVarId) : TacticM DeadEnd :=
  return { goals, context := { env := ← getEnv, mctx := ← getMCtx, lctx := {}, opts := ← getOptions } }

/-- The goals that an "unsolved goals" error lists. -/
partial def DeadEnd.listedIn? (error : MessageData) : Option DeadEnd := do
  guard (error.hasTag (· == `Tactic.unsolvedGoals))
  let goals@((context, _) :: _) := goalsIn none error | none
  return { goals := goals.map (·.2), context := ← context }
where
  goalsIn (context : Option MessageDataContext) : MessageData → List (Option MessageDataContext × MVarId)
    | .ofGoal goal => [(context, goal)]
    | .withContext inner message => goalsIn inner message
    | .compose left right => goalsIn context left ++ goalsIn context right
    | .tagged _ message | .withNamingContext _ message | .nest _ message | .group message => goalsIn context message
    | _ => []

private def rootOf? : InfoTree → Option TacticInfo
  | .context _ tree => rootOf? tree
  | .node (.ofTacticInfo info) _ => some info
  | _ => none

/--
For a tactic sequence that has just thrown `error?`, or logged an error instead: the state in which its last tactic began.
`hasInner` says that a sequence inside it has failed too.
-/
def DeadEnd.ofFailure? (error? : Option Exception) (hasInner : Bool) : TacticM (Option DeadEnd) := do
  -- `done` and error recovery log their error, and then throw one that has no text.
  let thrown? := if let some (.error _ message) := error? then some message else none
  let logged? := (errorsOf (← Core.getMessageLog).unreported.toArray).back?.map (·.data)
  let some message := thrown? <|> logged? | return none
  if let some it := listedIn? message then return it
  let some { goalsBefore := goals@(first :: others), mctxBefore, .. } := (← getInfoTrees).toArray.back?.bind rootOf?
    | return none
  -- `all_goals` and `case` stay on the goal that failed, unless they recover. Then only the inner sequence knows it.
  if thrown?.isNone && hasInner && !others.isEmpty then return none
  let it ← ofGoals [((← getGoals).head?.filter goals.contains).getD first]
  return some { it with message, isLeftOver := false, context.mctx := mctxBefore, atLimit := error?.any (·.isRuntime) }

/-- The dead ends of the attempts on goals that the proof had not closed in another way by the time of `later`. -/
def DeadEnd.stillOpenAt (later : DeadEnd) (earlier : Array DeadEnd) : Array DeadEnd :=
  let { mctx, .. } := later.context
  let closed := (earlier.filterMap (·.origin)).eraseReps.filter fun goal =>
    mctx.eAssignment.contains goal &&
      let proof := (instantiateMVarsCore mctx (.mvar goal)).1
      !proof.hasExprMVar && !proof.hasSorry
  if closed.isEmpty then earlier else earlier.filter (!·.origin.any closed.contains)

private def DeadEnd.declaration? (it : DeadEnd) : Option MetavarDecl :=
  it.goals.head?.bind it.context.mctx.findDecl?

/-- Lean numbers metavariables as it makes them, and takes the numbers back when it backtracks. -/
private def DeadEnd.depth (it : DeadEnd) : Nat :=
  it.declaration?.elim 0 (·.index)

/-- Whether the goal speaks of a type or a definition of the submission's own, as a macro's bookkeeping does. -/
private def DeadEnd.isBookkeeping (it : DeadEnd) (isOwn : Name → Bool) : Bool :=
  it.declaration?.any fun goal =>
    let mentions (type : Expr) := (instantiateMVarsCore it.context.mctx type).1.getUsedConstants.any isOwn
    mentions goal.type || goal.lctx.any (mentions ·.type)

private def mostStuckStates := 5

/-- Many stages reach one state, each under a case name of its own. -/
private def withoutCaseNames (state : String) : List String :=
  (state.splitOn "\n").filter (!·.startsWith "case ")

/--
Where the proof passed one of Lean's limits, if it did, and then the deepest dead end of each stage. Any room that is
left goes to the other goals on which the same alternatives gave up, such as the other cases of an induction.
-/
def deepest (deadEnds : Array DeadEnd) (isOwn : Name → Bool) : BaseIO (Array StuckState) := do
  let rank (it : DeadEnd) := [it.atLimit.toNat, it.depth, (!it.byFail).toNat]
  let ranked := (deadEnds.toList.reverse.map fun it => (rank it, it)).mergeSort (·.1 ≥ ·.1) |>.map (·.2)
  let shallowest := (ranked.map (·.depth)).min?.getD 0
  let mut shown : Array StuckState := #[]
  let mut paths : Array (List Nat) := #[]
  let isNewStage (paths : Array (List Nat)) (it : DeadEnd) := !paths.any (·.getLast? == it.path.getLast?)
  let passes : List (Array (List Nat) → DeadEnd → Bool) := [
    fun paths it => isNewStage paths it && !it.isBookkeeping isOwn,
    fun paths _ => paths.isEmpty,
    fun paths it => it.isInnermost && paths.contains it.path && !it.isBookkeeping isOwn]
  for isWanted in passes do
    for it in ranked do
      -- A loop can meet one state thousands of times, and each would have to be printed to find that out.
      if shown.size == mostStuckStates || paths.size == 10 * mostStuckStates then break
      if !shown.isEmpty && it.depth == shallowest && !paths.contains it.path || !isWanted paths it then continue
      paths := paths.push it.path
      let state ← (MessageData.withContext it.context (goalsToMessageData it.goals)).toString
      unless shown.any (withoutCaseNames ·.state == withoutCaseNames state) do
        let message := abridged (← it.message.toString)
        shown := shown.push { alternative := it.path.head?, stage := it.path.getLast?, state, message }
  return shown

end Dmi
