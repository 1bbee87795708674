module

public import Dmi.Prove.Search.Script

/-! Names for the variables that a step or a conjecture brings in. -/

namespace Dmi.Search
open Lean Meta

/-- The names that people give to variables of a type. -/
def usualNames (type : Expr) : MetaM (List String) := do
  if ← isProp type then return ["h"]
  if type.isSort then return ["α", "β", "γ"]
  if type.isForall then
    let result := type.getForallBody
    return if result.isProp || result.isConstOf ``Bool then ["p", "q"] else ["f", "g"]
  match type.getAppFn.constName? with
  | some ``Nat => return ["n", "m", "k", "j"]
  | some ``Int => return ["i", "j", "k"]
  | some ``List | some ``Array => return ["xs", "ys", "zs", "ws"]
  | some (.str _ name) =>
    let capital := (name.toList.filter Char.isUpper).getLast?.getD 'x'
    return if capital == 'H' then ["t", "s"] else [capital.toLower.toString]
  | _ => return ["x", "y", "z", "w"]

/-- Whether a binder's name was chosen by a person for such a variable, and is short. -/
def isTelling (name : String) (type : Expr) : Bool :=
  name.length ≤ 5 && name.all (fun c => isIdFirst c && c != '_') &&
    !["a", "ih", "head", "tail", "fst", "snd", "val"].contains name &&
    !(name == "x" && type.isAppOf ``List)

/-- A name for a variable of the type that is not taken, and is the hint if that tells more. -/
public def variableName (hint : Name) (type : Expr) (taken : Array String) : MetaM String := do
  let hint := hint.eraseMacroScopes.toString
  let usual ← usualNames type
  let names :=
    if usual == ["h"] then if hint.startsWith "ih" || hint.contains "_ih" then ["ih"] else usual
    else if isTelling hint type then hint :: usual else usual
  let numbered := (List.range' 2 (taken.size + 1)).map (names.head! ++ ·.toSubscriptString)
  return (names ++ numbered).find? (!taken.contains ·) |>.get!

/-- The same for a new variable of the local context. -/
public def unusedName (hint : Name) (type : Expr) : MetaM String := do
  variableName hint type ((← getLCtx).foldl (·.push ·.userName.toString) #[])

/-- Names the goal's inaccessible variables, as `rename_i` would. -/
public def nameVariables (goal : MVarId) : MetaM Case := goal.withContext do
  let mut context ← instantiateLCtxMVars (← getLCtx)
  let locals := context.foldl (init := #[]) fun all decl =>
    if decl.isImplementationDetail then all else all.push decl
  let mut taken := locals.map (·.userName.toString)
  let mut names := #[]
  let tag := match (← goal.getTag).eraseMacroScopes with
    | .str _ last => (Name.mkSimple last).toString
    | _ => ""
  for decl in locals do
    let shadowed := locals.any fun later =>
      later.index > decl.index && later.userName == decl.userName
    if decl.userName.hasMacroScopes || shadowed then
      -- The eliminator of `Nat` has no name for its induction hypothesis.
      let hint := if tag == "succ" then `ih else decl.userName
      -- `a` is also what Lean calls a field that has no name.
      let isChosen := hint.eraseMacroScopes == `a && !taken.contains "a" &&
        locals.any fun next => next.index == decl.index + 1 && next.userName.eraseMacroScopes == `b
      let name ← if isChosen then pure "a"
        else variableName hint decl.type.cleanupAnnotations taken
      context := context.setUserName decl.fvarId (.mkSimple name)
      taken := taken.push name
      names := names.push name
  let target ← instantiateMVars (← goal.getType)
  let renamed ← mkFreshExprMVarAt context (← getLocalInstances) target .syntheticOpaque
  return { goal := renamed.mvarId!, tag, names }

/-- How to write the constant's name here. -/
public def nameText (name : Name) : MetaM String :=
  return (← unresolveNameGlobalAvoidingLocals name).toString

/-- How to write the term here, on one line. -/
public def termText (term : Expr) : MetaM String :=
  return (← ppExpr term).pretty 1000000

end Dmi.Search
