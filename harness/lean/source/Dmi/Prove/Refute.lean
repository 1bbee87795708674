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
private def graceMs := 1000

/-- Runs `x` on a scratch copy of the state, with none of the file's options and limits. -/
private def inScratch (x : MetaM (Option α)) : MetaM (Option α) :=
  withoutModifyingState <| withoutExporting <| withNewMCtxDepth <| withLCtx {} {} <| withDefault do
    let options := (Elab.async.set {} false).set `match.ignoreUnusedAlts true
    withOptions (fun _ => options) <| withTheReader Core.Context ({ · with maxHeartbeats := 0 }) do
      tryCatchRuntimeEx x fun _ => return none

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
  inScratch <| openStatement statement fun binders conclusion => do
    unless ← isTrusted statement <&&> isProp statement do return none
    hunt (← Property.of binders conclusion) config.seed deadline (work := none) fun values =>
      (tryCatchRuntimeEx · fun _ => return none) do
        let failure ← failureAt binders conclusion values { deadline := deadline + graceMs }
        let proof ← instantiateMVars (.lam `h statement (failure.absurd (.bvar 0)) .default)
        unless ← isProved (mkNot statement) proof do return none
        let explanation ← explain binders conclusion failure { deadline := deadline + graceMs }
        return some { values := ← valuesText binders failure, explanation }

/-- `refuteStatement` for a goal under all its hypotheses, but for a recursive use of its theorem. -/
def refute (goal : MVarId) (config : Test.Config := {}) : MetaM (Option Counterexample) := do
  let decl ← goal.getDecl
  let context := decl.lctx.sanitizeNames.run' { options := {} }
  let statement ← withLCtx context decl.localInstances do
    let variables := context.foldl (init := #[]) fun all d =>
      if d.isAuxDecl then all else all.push d.toExpr
    mkForallFVars variables (← instantiateMVars decl.type)
  refuteStatement statement config

end Dmi
