module
public import Dmi.Challenge.Protocol
public import Dmi.Watch.Alternatives
import Dmi.Check.Kernel
import Lean.Data.EditDistance
import Lean.Meta.Tactic.Simp.Simproc
import Lean.Meta.Tactic.Simp.Attr

/-!
Names in a submission that stand for nothing, or for something that another goal set may lack.
Lean accepts a macro with such a name, and `first` then hides its every failure.
-/

public section
open Lean Elab
namespace Dmi
open Watch

/-- The identifiers of a command. -/
private structure Mentions where
  /-- Those that stand as terms in a quotation. -/
  used : Array Syntax := #[]
  /-- Every name that stands anywhere else, since it may be a binder. -/
  others : NameSet := NameSet.empty.insert `this

open Parser.Tactic in
/-- The kinds of syntax whose identifiers, also those in their lists, are terms. -/
private def takesTerms : List SyntaxNodeKind := [
  ``simpLemma, ``simpErase, ``rwRule, ``grindLemma, ``exact, ``apply, ``refine, ``unfold,
  ``tacticExact_mod_cast_, ``Parser.Term.app, ``Parser.Term.explicit, ``Parser.Term.paren,
  ``Parser.Term.anonymousCtor, ``elimTarget]

/-- The kinds of syntax that begin with a pattern. -/
private def beginsWithPattern : List SyntaxNodeKind :=
  [``Parser.Term.basicFun, ``Parser.Term.letPatDecl, ``Parser.Term.doPatDecl]

private partial def collect (quoted isTerm : Bool) (stx : Syntax) : StateM Mentions Unit := do
  if stx.isIdent then
    let name := stx.getId
    if quoted && isTerm then
      modify fun found => { found with used := found.used.push stx }
    else
      modify fun found => { found with others := found.others.insert name.getRoot }
  else if stx.isAntiquot then
    stx.forArgsM (collect false false)
  else
    let kind := stx.getKind
    for arg in stx.getArgs, index in 0...* do
      -- Patterns look like applications, but their arguments are binders.
      let isPattern := kind == ``Parser.Term.matchAlt && index == 1
        || kind == ``Parser.Tactic.intro || index == 0 && beginsWithPattern.contains kind
      let isValue := kind == ``Parser.Term.letIdDecl && index + 1 == stx.getNumArgs
        || kind == ``Parser.Term.proj && index == 0
      collect ((quoted || stx.isQuot) && !isPattern)
        (takesTerms.contains kind || isValue || isTerm && kind == nullKind) arg

/-- The constants that `name` may stand for, each with the fields that then follow it. -/
private def meaningsOf (state : Command.State) (name : Name) : List (Name × List String) :=
  let scope := state.scopes.head!
  ResolveName.resolveGlobalName state.env scope.opts scope.currNamespace scope.openDecls name

/-- Whether `name` means anything. Lean reads `Nat.mul_com` as a field, but a type has none. -/
private def resolves (state : Command.State) (name : Name) : IO Bool := do
  let isSimproc := (← Meta.Simp.builtinSimprocDeclsRef.get).keys.contains name
  return isSimproc || (← Meta.simpExtensionMapRef.get).contains name || isAttribute state.env name
    || (meaningsOf state name).any fun (constant, fields) =>
      fields.isEmpty || (state.env.find? constant).all (!·.type.getForallBody.isSort)

/-- A constant that differs from `name` in its last part or in its namespace, but not in both. -/
private def nearest? (env : Environment) (name : Name) : Option Name := Id.run do
  let .str space last := name | return none
  let mut best := (none, 4)
  for (other, _) in env.constants do
    if let .str otherSpace otherLast := other then
      let distance? :=
        if otherSpace == space then EditDistance.levenshtein last otherLast (1 + last.length / 4)
        else if otherLast == last && !other.isInternalDetail then
          some (min 3 ((EditDistance.levenshtein space.toString otherSpace.toString 3).getD 3))
        else none
      if let some distance := distance? then
        if distance < best.2 || distance == best.2 && best.1.any (other.lt ·) then
          best := (some other, distance)
  return best.1

/-- The names in a command's quotations that mean nothing. `last` is the state below the file. -/
def unknownNames (file : EmbeddedFile) (step : Step) (last : Command.State) :
    IO (Array UnknownName) := do
  let { used, others } := (collect false false step.command.stx |>.run {}).2
  -- With hygiene off a name is looked up where the macro is used, so nothing is known of it here.
  let isHygienic := !others.contains `hygiene && (optionsOf step.state).getBool `hygiene true
  if used.isEmpty || !isHygienic then return #[]
  let isScoped := step.command.stx.isOfKind ``Parser.Command.in
    || (step.command.stx.find? fun stx => stx.isToken "open").isSome
  let mut found := #[]
  for stx in used do
    let name := stx.getId
    if isScoped || found.size ≥ 5 || others.contains name.getRoot then continue
    if ← resolves step.state name then continue
    let definedBelow ← resolves last name
    let nearest := if definedBelow then none else (nearest? step.state.env name).map toString
    found := found.push { range := file.range stx, name := toString name, nearest, definedBelow }
  return found

/-- The names in a command that can only mean what the preambles declare. Some may be binders. -/
def preambleNames (file : EmbeddedFile) (imports preambles : Kernel.Environment) (step : Step) :
    Array PreambleName :=
  -- `twice.induct` is made only when it is first used.
  let rec owner? : Name → Option Name
    | name@(.str space _) =>
      if imports.contains name then none
      else if preambles.contains name then name
      else if isReservedName step.state.env name then owner? space else none
    | _ => none
  Id.run do
    let mut found := #[]
    for stx in step.command.stx.topDown (firstChoiceOnly := true) do
      let some name := if stx.isIdent then some stx.getId else stx.isNameLit? | continue
      if let some (owner :: _) := (meaningsOf step.state name).mapM (owner? ·.1) then
        let declaration := toString (privateToUserName owner)
        found := found.push { range := file.range stx, declaration }
    return found

end Dmi
