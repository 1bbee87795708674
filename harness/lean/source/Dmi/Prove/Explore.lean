module
public import Dmi.Prove.Explore.Equal
import Dmi.Prove.Explore.Guess
import Dmi.Prove.Explore.Library
import Dmi.Prove.Explore.Prune
public import Dmi.Prove.Test

/-!
Guessing lemmas from definitions, in the manner of QuickSpec: terms are enumerated by size, and
compared by their values on samples. Nothing here is proved, and the environment is only read.
-/

public section
open Lean Meta
namespace Dmi.Explore

/-- Runs `x` without touching the goal's metavariables. What cannot be explored has no guesses. -/
private def orNothing (x : MetaM (Array Expr)) : MetaM (Array Expr) :=
  withNewMCtxDepth <| withDefault <| try x catch _ => return #[]

/--
Up to `count` other terms that equal `term` on tests, the smallest first. They are built from its
free variables, the functions of `term` and `scope` and of their definitions, constructors and the
usual operators. None contains `term`, and at most half of `count` have its head.
-/
def equalTerms (term : Expr) (scope : Array Expr := #[]) (count := 4) (work := 20000) :
    MetaM (Array Expr) := orNothing do
  let term ← zetaReduce (← instantiateMVars term)
  if term.hasExprMVar then return #[]
  let symbols ← withBasics ((← symbolsOf (#[term] ++ (← scope.mapM instantiateMVars))))
  let choose (found : Array Term) := Id.run do
    let mut chosen : Array Term := #[]
    let hasHead (other : Term) := other.operator.head == term.getAppFn
    for other in found do
      unless hasHead other && 2 * chosen.countP hasHead ≥ count do chosen := chosen.push other
    return chosen.take count
  let found ← findEqual term symbols work fun found size =>
    (choose found).size == count || found.any fun other => other.size + 3 < size || other.size == 1
  return (choose found).map (·.toExpr)

/--
For a number such as `(f xs).length`, the smallest terms of arithmetic that equal it on tests. They
use its outermost function and the lengths of lists.
-/
def closedForms (term : Expr) : MetaM (Array Expr) := orNothing do
  let type ← inferType term
  unless isNumber type do return #[]
  let outermost := (← symbolsOf #[term]).filter (·.head == term.getAppFn)
  let symbols := outermost ++ (← arithmeticSymbols type (typesOf (← variablesOf term)))
  let found ← findEqual term symbols (work := 12000) fun found _ => !found.isEmpty
  return (found.take 1).map (·.toExpr)

/-- That `f`, applied to all its arguments, is a small term of the library's, if it seems to be. -/
private def recognise? (f : Expr) : MetaM (Option Expr) := do
  forallTelescope (← inferType f) fun xs result => do
    let call := f.beta xs
    let types := typesOf ((← variablesOf call).push (← Symbol.atom call))
    let symbols ← librarySymbols types result
    let found ← findEqual call symbols (work := 4000) fun found size => !found.isEmpty || size > 5
    found.findSomeM? fun term => do
      let equation ← mkEquation call term.toExpr
      let statement ← mkForallFVars (← contextOf #[equation]) equation
      let .passed (_ + 10) ← Test.check statement { tests := 40 } | return none
      return statement

/-- The function `f` with each of the fixed functions among `symbols` that it can be given. -/
private def specialisations (f : Expr) (symbols : Array Symbol) : MetaM (Array Expr) := do
  let fixed ← symbols.filterM fun symbol =>
    return symbol.args.isEmpty && symbol.result.isForall && (← variablesOf symbol.fn).isEmpty
  (symbols.filter (·.head == f)).flatMapM fun use => fixed.filterMapM fun argument => do
    let some place := use.args.idxOf? argument.result | return none
    lambdaBoundedTelescope use.fn use.args.size fun xs call =>
      mkLambdaFVars (xs.eraseIdx! place) (call.replaceFVar xs[place]! argument.fn)

/-- The target and the hypotheses of a goal. -/
private def factsOf (goal : MVarId) : MetaM (Array Expr) := do
  (#[← goal.getType] ++ (← (← getPropHyps).mapM (·.getType))).mapM instantiateMVars

/-- The constants in such an order that each comes after those among them that it calls. -/
private partial def calleesFirst (functions : List Expr) : MetaM (Array Expr) := do
  let rec visit (path : List Expr) (done : Array Expr) (f : Expr) : MetaM (Array Expr) := do
    if path.contains f || done.contains f then return done
    let info ← getConstInfo f.constName
    let body := Test.recursiveBody? (← getEnv) info.name <|> info.value?
    let used := body.map (·.getUsedConstants) |>.getD #[]
    return (← (functions.filter (used.contains ·.constName)).foldlM (visit (f :: path)) done).push f
  functions.foldlM (visit []) #[]

/--
Statements such as `∀ xs, myRev xs = xs.reverse`, for those of the user's functions in the goal that
seem to be the library's, or to be so with a function that they are passed. Each comes after those
that it calls.
-/
def recognitions (goal : MVarId) : MetaM (Array Expr) := goal.withContext <| orNothing do
  let symbols ← symbolsOf (← factsOf goal)
  let functions ← (symbols.map (·.head)).toList.eraseDups.filterM (isUserFunction ·.constName)
  (← calleesFirst functions).flatMapM fun f => do
    if let some statement ← recognise? f then return #[statement]
    let own ← specialisations f symbols
    if own.isEmpty then return #[]
    -- A caller may be more general than the goal, and its own recognition needs this one.
    let general ← (functions.erase f).findSomeM? fun caller => do
      forallTelescope (← inferType caller) fun xs _ => do
        let found ← (← specialisations f (← symbolsOf #[caller.beta xs])).filterMapM recognise?
        return if found.any (·.bindingDomain!.isSort) then some found else none
    general.getDM (own.filterMapM recognise?)

/--
Closed equations and implications about the user's functions in the goal and in their definitions,
which survive testing and do not follow by `simp` from the definitions and the smaller ones. Those
that are small and close to the goal come first. It does a fixed amount of work, of about a second,
and returns what it has when `config.milliseconds` are over.
-/
def conjectures (goal : MVarId) (config : Test.Config := {}) : MetaM (Array Expr) :=
  goal.withContext <| orNothing do
    let deadline := (← IO.monoMsNow) + config.milliseconds
    let facts ← factsOf goal
    let own ← (← symbolsOf facts).filterM fun symbol => do
      return (← variablesOf symbol.fn).isEmpty && !(symbol.args.isEmpty && symbol.result.isForall)
    let functions ← (own.map (·.head.constName)).toList.eraseDups.filterM isUserFunction
    if functions.isEmpty then return #[]
    withVariables own fun variables => do
      let laws ← guessLaws (own.take 16) variables config.seed
        (deadline - config.milliseconds / 2)
      let distance (law : Law) := law.size + 2 * functions.countP fun name =>
        law.mentions name && !facts.any (·.getUsedConstants.contains name)
      let kept ← prune (laws.filter (functions.any ·.mentions)) functions config deadline
      return (kept.toList.mergeSort (distance ·.1 ≤ distance ·.1)).toArray.map (·.2)

end Dmi.Explore
