module
public import Dmi.InPlace.Place
public import Dmi.Prove.Protocol
import Lean.Meta.Match.MatcherInfo
import Lean.Meta.PPGoal
import Lean.Util.CollectLevelParams

/-! Finds, in the info trees of a command, the goal of each `sorry` and what a proof rests on. -/

public section
open Lean Elab Meta
namespace Dmi

/-- A goal of a tactic, or the expected type of a term, with Lean's state there. -/
structure GoalAt where
  context : ContextInfo
  stx : Syntax
  /-- Makes the goal in `context`. -/
  goal : MetaM MVarId

private partial def collect (select : ContextInfo → Info → Array α)
    (context? : Option ContextInfo) : InfoTree → Array α
  | .context inner tree => collect select (inner.mergeIntoOuter? context?) tree
  | .node info children => context?.elim #[] (select · info) ++
    children.toArray.flatMap (collect select (info.updateContext? context?))
  | .hole _ => #[]

private def isWritten (stx : Syntax) : Bool :=
  stx.getHeadInfo matches .original ..

/-- The goals of the `sorry`s in the last command of `run`. -/
def Run.sorries (run : Run) : Array GoalAt :=
  run.step.infoTrees.flatMap <| collect (context? := none) fun context info =>
    match info with
    | .ofTacticInfo { stx, goalsBefore := goal :: _, mctxBefore, .. } =>
      let kinds := [``Parser.Tactic.tacticSorry, ``Parser.Tactic.tacticAdmit]
      if isWritten stx && kinds.contains stx.getKind
      then #[{ context := { context with mctx := mctxBefore }, stx, goal := pure goal }] else #[]
    | .ofTermInfo { stx, lctx, expr, .. } =>
      let goal := withLCtx lctx #[] <| withLocalInstances (lctx.decls.toList.filterMap id) do
        return (← mkFreshExprSyntheticOpaqueMVar (← instantiateMVars (← inferType expr))).mvarId!
      if isWritten stx && stx.isOfKind ``Parser.Term.sorry then #[{ context, stx, goal }] else #[]
    | _ => #[]

/--
Runs `action` on the goal in the environment `above` its declaration. That of the info tree has the
finished declaration, which would prove itself.
-/
def GoalAt.run (found : GoalAt) (above : Environment) (cancelTk? : Option IO.CancelToken)
    (action : MVarId → TermElabM α) : IO α :=
  found.context.runMetaM {} <| withTheReader Core.Context ({ · with cancelTk? }) do
    let goal ← found.goal
    goal.withContext do
      let closed ← instantiateMVars (← mkForallFVars (← getLCtx).getFVars (← goal.getType))
      let finished ← getEnv
      setEnv above
      -- The statement can hold matchers and proofs that Lean declared for it.
      for { name, declaration, .. } in
          dependenciesOf above.toKernelEnv finished.toKernelEnv (usedConstants closed) do
        addDecl declaration
        if let some info := getMatcherInfoCore? finished name then
          setReducibleAttribute name
          Match.addMatcherInfo name info
      for opened in ← getOpenDecls do
        if let .simple name _ := opened then activateScoped name
      let levelNames := (collectLevelParams {} closed).params.toList
      (action goal).run' (s := { levelNames })

/-- The statement of the declaration that holds the goal, if Lean has kept it. -/
def GoalAt.statement? (found : GoalAt) (below : Environment) : Option Expr := do
  return (← below.find? (← found.context.parentDecl?)).type

/-- The arguments of the last command's declarations, without their helpers. A definition takes
each section variable that its body uses, so a proof in it can change its type. -/
def Run.arguments (run : Run) : Array (Name × List Name) :=
  let names := NameSet.ofArray <| run.step.infoTrees.flatMap <|
    collect (context? := none) fun context _ => context.parentDecl?.toArray
  (names.toArray.filter (!names.contains ·.getPrefix)).filterMap fun name =>
    (run.step.state.env.find? name).map fun info =>
      (privateToUserName name, info.type.getForallBinderNames.map (·.eraseMacroScopes))

/-- What the tactic block that begins first between `start` and `stop` rests on, for each goal. -/
def Run.proofWithin? (run : Run) (start stop : String.Pos.Raw) : IO (Option ProofWithin) := do
  let tactics := run.step.infoTrees.flatMap <| collect (context? := none) fun context info =>
    match info, info.stx.getRange? with
    | .ofTacticInfo info, some range =>
      if start ≤ range.start && range.stop ≤ stop then #[(context, info)] else #[]
    | _, _ => #[]
  let some (context, _) := tactics[0]? | return none
  let mut used : NameSet := {}
  for (_, info) in tactics do
    if let goal :: _ := info.goalsBefore then
      used := used.insertMany (usedConstants (instantiateMVarsCore info.mctxAfter (.mvar goal)).1)
  let env := context.env
  let axiomsAt := used.toArray.map fun name => (name, axiomsOf env name)
  let answer ← (run.last.checker.check env.toKernelEnv used.toArray withoutLimits).run
  return some {
    axioms := (NameSet.ofArray (axiomsAt.flatMap (·.2))).toArray
    unproved := axiomsAt.filterMap fun (name, axioms) =>
      if name != ``sorryAx && axioms.contains ``sorryAx then privateToUserName name else none
    kernelObjection := if let .error objection := answer then abridged objection else none }

end Dmi
