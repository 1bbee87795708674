module
public import Dmi.Prove.Refute.Certify

/-! A counterexample in words: the values of the variables, and what the conclusion comes to. -/

public section
open Lean Meta Dmi.Test
namespace Dmi.Refute

/-- A tactic proof of an invariant of a value, as text. -/
private def proofText (p : Expr) : MetaM String := do
  let names ← (← definitionsIn p).mapM fun name => toString <$> unresolveNameGlobal name
  let hints := if names.isEmpty then "" else s!" [{", ".intercalate names.toList}]"
  let works (tactic : String) := Option.isSome <$> attempt? do
    let goal ← mkFreshExprSyntheticOpaqueMVar p
    runTactic goal.mvarId! (← ofExcept (Parser.runParserCategory (← getEnv) `tactic tactic))
  let tactics := ["decide", s!"simp{hints}", "decide +kernel",
    "repeat' first | decide | constructor", s!"grind{hints}"]
  return (← tactics.findM? works).elim "_" ("by " ++ ·)

/-- The variables that a user would recognise, with their values as text. -/
def valuesText (binders : Array Binder) (failure : Failure) : MetaM (Array (String × String)) := do
  let mut shown := #[]
  for binder in binders, arg in failure.args do
    if ← isProof arg then continue
    if !binder.value.isFVar && (← isClass? (← inferType arg)).isSome then continue
    let plain := binder.name.eraseMacroScopes
    let mut name := plain.toString (escape := !plain.isInaccessibleUserName)
    while shown.any (·.1 == name) do name := name.push '\''
    shown := shown.push (name, ← textOf arg proofText)
  return shown

/-- The parts of a false proposition whose values show why it is false. -/
private partial def telling (p : Expr) : MetaM (Array Expr) := do
  let p := p.cleanupAnnotations.headBeta
  match_expr p with
  | Not q => telling q
  | And q r => return (← telling q) ++ (← telling r)
  | Or q r => return (← telling q) ++ (← telling r)
  | Iff q r => return #[q, r]
  | _ =>
    unless p.isApp do return #[]
    let params := (← getFunInfo p.getAppFn).paramInfo
    (p.getAppArgs.zip params).filterMapM fun (arg, param) => do
      return if param.isExplicit && !param.isProp && !(← isType arg <&&> notM (isProp arg))
        then arg else none

/-- What each side of the conclusion comes to, in one sentence. -/
def explain (binders : Array Binder) (conclusion : Expr) (failure : Failure) : CertifyM String := do
  let (variables, values) := ((binders.map (·.value)).zip failure.args).filter (·.1.isFVar) |>.unzip
  let parts := (← telling conclusion).toList.eraseDups.filter (conclusion.isEq || !·.isFVar)
  let facts ← parts.filterMapM fun part => observing? do
    let value ← valueOf (part.replaceFVars variables values)
    guard ((← oneLine part) != (← oneLine value))
    return s!"`{← oneLine part}` is `{← oneLine value}`"
  let verdict := s!"`{← oneLine conclusion}` is false"
  if facts.isEmpty then return verdict
  if (conclusion.isEq || conclusion.isAppOf ``Iff) && facts.length == 2 then
    return ", but ".intercalate facts
  return s!"{" and ".intercalate facts}, so {verdict}"

end Dmi.Refute
