module
public import Dmi.Core.Commands
public import Dmi.InPlace.Protocol

/-! Finds the declarations in a command, and where their proofs are. It only reads syntax. -/

public section
open Lean Elab Parser.Command
namespace Dmi

/-- A declaration as the parser or a macro gave it. -/
structure DeclarationSyntax where
  /-- The node that begins with the keyword, after the modifiers. -/
  body : Syntax
  /-- Where it begins in the text. -/
  start : String.Pos.Raw
  /-- The namespace around it. -/
  outer : Name

namespace DeclarationSyntax

/-- The first of its own parts that has one of these kinds. Such a part may be optional. -/
private def part? (declaration : DeclarationSyntax) (kinds : List Name) : Option Syntax :=
  let parts := declaration.body.getArgs.flatMap fun part =>
    if part.isOfKind nullKind then part.getArgs else #[part]
  parts.find? (kinds.contains ·.getKind)

private def keyword (declaration : DeclarationSyntax) : Syntax :=
  (declaration.body.getArgs.find? (·.isAtom)).getD .missing

private def id? (declaration : DeclarationSyntax) : Option Syntax :=
  (declaration.part? [``declId]).map (·[0]) |>.filter (·.isIdent)

/-- The name that it declares, without the prefix of a private one. -/
def name? (declaration : DeclarationSyntax) : Option Name :=
  declaration.id?.map fun id =>
    if id.getId.getRoot == rootNamespace then id.getId.replacePrefix rootNamespace .anonymous
    else declaration.outer ++ id.getId

/-- The constant that it adds between `above` and `below`. -/
def constant? (declaration : DeclarationSyntax) (above below : Environment) : Option Name := do
  let name ← declaration.name?
  [name, mkPrivateName below name].find? fun name =>
    (below.toKernelEnv.find? name).isSome && (above.toKernelEnv.find? name).isNone

/-- A value without the `where` helpers that end it. -/
private partial def withoutHelpers (value : Syntax) : Syntax :=
  let last := value.getNumArgs - 1
  if value[last].isOfKind ``Parser.Term.matchAltsWhereDecls then
    value.setArg last (withoutHelpers value[last])
  else if value[last][0].isOfKind ``Parser.Term.whereDecls then value.setArg last mkNullNode
  else value

/-- The part of the proof that is in the text, of which a macro may write the rest. -/
private def proof? (declaration : DeclarationSyntax) : Option (Syntax × String) := do
  let value ← declaration.part? [``declValSimple, ``declValEqns, ``whereStructInst]
  let tactics := if value[1].isOfKind ``Parser.Term.byTactic then value[1][1] else .missing
  [(withoutHelpers value, ":= by"), (value[1], "by"), (tactics, "")].find?
    (·.1.getHeadInfo matches .original ..)

/-- `brokenUntil` is where the next command begins, if the parser gave up on this one. -/
def describe (declaration : DeclarationSyntax) (fileMap : FileMap)
    (brokenUntil : Option String.Pos.Raw) : DeclarationFound :=
  let between (start stop : Option String.Pos.Raw) := Range.between
    (fileMap.toPosition (start.getD declaration.start))
    (fileMap.toPosition (stop.getD declaration.start)) 0
  let name := declaration.id?.getD declaration.keyword
  let signature? := declaration.part? [``declSig, ``optDeclSig] |>.filter (!·.hasMissing)
  let proof? := signature?.bind fun _ => declaration.proof?
  { kind := declaration.keyword.getAtomVal
    name := declaration.name?.map (·.eraseMacroScopes.toString)
    head := between none name.getTailPos?
    nameRange := between name.getPos? name.getTailPos?
    proofRange := proof?.map fun (proof, _) =>
      between proof.getPos? (brokenUntil.filter (fun _ => proof.hasMissing) <|> proof.getTailPos?)
    opening := proof?.elim "" (·.2)
    hasStatement := signature?.all (!·[1].isNone) }

end DeclarationSyntax

private def expandMacro? (input : Parser.InputContext) (state : Command.State) (stx : Syntax) :
    BaseIO (Option Syntax) := do
  if (macroAttribute.getEntries state.env stx.getKind).isEmpty then return none
  let expand : Command.CommandElabM _ := withRef stx do liftMacroM do
    (← expandMacroImpl? state.env stx).mapM fun (_, result) => liftExcept result
  let context := {
    fileName := input.fileName, fileMap := input.fileMap, snap? := none, cancelTk? := none }
  return (← (expand context (← IO.mkRef state)).toBaseIO).toOption.join

/-- The declarations in `command`. One that a macro writes counts if its proof is in the text. -/
partial def declarationsIn (input : Parser.InputContext) (state : Command.State)
    (command : Syntax) : BaseIO (Array DeclarationSyntax) :=
  within command 0
where
  within (stx : Syntax) (depth : Nat) : BaseIO (Array DeclarationSyntax) := do
    let start := stx.getPos?.getD 0
    match stx.getKind with
    | ``declaration =>
      return #[{ body := stx[1], start, outer := state.scopes.head!.currNamespace }]
    | ``Parser.Command.in | `Lean.guardMsgsCmd => within stx.getArgs.back! depth
    | ``Parser.Command.mutual => within stx[1] depth
    | `null => stx.getArgs.flatMapM (within · depth)
    | _ =>
      let some expanded ← if depth > 16 then pure none else expandMacro? input state stx
        | return #[]
      return (← within expanded (depth + 1)).filterMap fun found =>
        found.proof?.map fun _ => { found with start }

end Dmi
