module
public import Dmi.Prove.Test
import Dmi.Prove.Refute.Explain

/-!
Refutation: a counterexample found by testing, and proved to be one in the kernel. It needs nothing
of this package in the environment that it works on, and leaves that environment as it was.
-/

public section
open Lean Meta Dmi.Test Dmi.Refute
namespace Dmi

structure Counterexample where
  /-- Each variable as the goal shows it, with its value as Lean text. -/
  values : Array (String × String)
  /-- What each side of the conclusion comes to. -/
  explanation : String
  deriving Inhabited, Repr

/-- The time beyond the budget in which a counterexample found at the last moment may be proved. -/
private def graceMs := 1500

/-- Interrupts `x` at `deadline`. Heartbeats would not do: the kernel can take long on few. -/
private def before (deadline : Nat) (x : MetaM (Option α)) : MetaM (Option α) := do
  let outer := (← readThe Core.Context).cancelTk?
  let token ← IO.CancelToken.new
  discard <| BaseIO.asTask (prio := .dedicated) do
    while !(← token.isSet) do
      if (← IO.monoMsNow) > deadline || (← outer.mapM (·.isSet)) == some true then token.set
      else IO.sleep 20
  let _ : MonadExceptOf Exception MetaM := MonadAlwaysExcept.except
  let result ← tryCatchThe Exception (withTheReader Core.Context ({ · with cancelTk? := token }) x)
    fun _ => return none
  token.set
  Core.checkInterrupted
  return result

/-- Runs `x` on a scratch copy of the state, with none of the file's options and limits. -/
private def inScratch (x : MetaM (Option α)) : MetaM (Option α) :=
  withoutModifyingState <| withoutExporting <| withNewMCtxDepth <| withLCtx {} {} <| withDefault do
    let options := (Elab.async.set {} false).set `match.ignoreUnusedAlts true
    withOptions (fun _ => options) <| withTheReader Core.Context ({ · with maxHeartbeats := 0 }) <|
      tryCatchRuntimeEx x fun _ => return none

/-- Hunts until `deadline` for a counterexample that the kernel accepts. -/
private def search (statement : Expr) (types : Types) (seed deadline : Nat) :
    MetaM (Option Counterexample) :=
  openStatement statement (types := types) fun binders conclusion => do
    let some property ← attempt? (Property.of binders conclusion) (heartbeats := 50000)
      | return none
    let context : Refute.Context := { deadline := deadline + graceMs }
    hunt property seed deadline (work := none) fun values => before context.deadline do
      let failure ← failureAt binders conclusion values context
      let proof ← instantiateMVars (.lam `h statement (failure.absurd (.bvar 0)) .default)
      unless ← isProved (mkNot statement) proof do return none
      let explanation ← explain binders conclusion failure context
      return some { values := ← valuesText binders failure, explanation }

/-- The other types worth a test: the statement may lack the laws of the usual instances, quantify
over all of a type, or take an element of it for granted. -/
private def otherTypes (statement : Expr) : MetaM (List Types) :=
  forallTelescope statement fun xs conclusion => do
    let binders ← xs.mapM (inferType ·)
    let variables ← xs.filterM fun x => isType x <&&> notM (isProp x)
    let parts ← (binders.push conclusion).mapM fun part => whnf (part.not?.getD part)
    let isQuantified := parts.any fun type => Option.isSome <| type.find? fun
      | .forallE _ domain body _ => variables.contains domain && body.hasLooseBVars
      | part => [``Exists, ``Nonempty].any part.isAppOf && variables.any part.getAppArgs.contains
    if isQuantified then return [.empty, .finite]
    return if ← binders.anyM isLawless then [.finite] else []

/--
A counterexample to a closed statement, searched for during `config.milliseconds`. There is one only
if the kernel has accepted a proof of the statement's negation, on Lean's three axioms.
-/
def refuteStatement (statement : Expr) (config : Test.Config := {}) :
    MetaM (Option Counterexample) := do
  let deadline := (← IO.monoMsNow) + config.milliseconds
  let statement ← instantiateMVars statement
  if statement.hasExprMVar || statement.hasFVar then return none
  let statement := lowestLevels statement statement
  inScratch do
    unless ← isTrusted statement <&&> isProp statement do return none
    let others ← otherTypes statement
    -- The usual types make the better counterexample, and get two thirds of the time.
    let share := config.milliseconds / 3 / others.length
    (.usual :: others).zipIdx.findSomeM? fun (types, i) =>
      search statement types config.seed (deadline - (others.length - i) * share)

/-- `refuteStatement` for a goal under its hypotheses, less the one for a recursive call. -/
def refute (goal : MVarId) (config : Test.Config := {}) : MetaM (Option Counterexample) := do
  let decl ← goal.getDecl
  let context := decl.lctx.sanitizeNames.run' { options := {} }
  let statement ← withLCtx context decl.localInstances do
    let variables := context.foldl (init := #[]) fun all d =>
      if d.isAuxDecl then all else all.push d.toExpr
    mkForallFVars variables (← instantiateMVars decl.type)
  refuteStatement statement config

end Dmi
