module
public import Dmi.Prove.Explore.Equal
import Dmi.Prove.Explore.Library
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

/-- A polymorphic symbol at the like types among `types`: at `List β`, if it was at `List α`. -/
private def atOtherTypes (types : Array Expr) (symbol : Symbol) : MetaM (Array Symbol) := do
  let .const name _ := symbol.head | return #[]
  let some own := symbol.args.find? (·.isApp) | return #[]
  unless ← isUserFunction name do return #[]
  types.filter (fun type => type != own && type.getAppFn.constName == own.getAppFn.constName)
    |>.filterMapM fun type =>
      Symbol.of? (symbol.args.map fun arg => if arg == own then type else arg) (mkAppM name)

/-- `symbols`, with the constructors and the usual operators of their types, the preferred first. -/
private def withBasics (symbols : Array Symbol) : MetaM (Array Symbol) := do
  let types := typesOf symbols
  return (← types.flatMapM constructorsOf) ++ symbols
    ++ (← symbols.flatMapM (atOtherTypes types)) ++ (← types.flatMapM operatorsOf)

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

/-- `a = b`, or `a ↔ b`. -/
private def mkEquation (a b : Expr) : MetaM Expr := do
  if ← isProp a then return mkIff a b else mkEq a b

/-- That the user's function `f` is a small term of the library's, if it seems to be. -/
private def recognise? (f : Expr) : MetaM (Option Expr) := do
  forallTelescope (← inferType f) fun xs result => do
    let call := mkAppN f xs
    let types := typesOf ((← variablesOf call).push (← Symbol.atom call))
    let symbols ← librarySymbols types result
    let found ← findEqual call symbols (work := 4000) fun found size => !found.isEmpty || size > 5
    found.findSomeM? fun term => do
      let statement ← mkForallFVars xs (← mkEquation call term.toExpr)
      return if ← Test.check statement { tests := 40 } <&> (· matches .passed (_ + 10))
        then statement else none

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
seem to be the library's. A function comes after those that it calls.
-/
def recognitions (goal : MVarId) : MetaM (Array Expr) := goal.withContext <| orNothing do
  let roots ← (← getPropHyps).mapM (·.getType)
  let symbols ← symbolsOf (← (#[← goal.getType] ++ roots).mapM instantiateMVars)
  let functions ← (symbols.map (·.head)).toList.eraseDups.filterM (isUserFunction ·.constName)
  (← calleesFirst functions).filterMapM recognise?

end Dmi.Explore
