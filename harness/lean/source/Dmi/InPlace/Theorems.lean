module
public import Dmi.Core.Commands

/-! Finds the theorems that a command declares, and gives each another proof. -/

public section
open Lean Elab
namespace Dmi

/-- A `theorem` or an `example`, as the parser or a macro gave it. -/
structure Written where
  declaration : Syntax
  start : String.Pos.Raw
  /-- Commands that hold for it alone, such as those before an `in`. -/
  before : Array Syntax

def Written.isExample (it : Written) : Bool := it.declaration[1].isOfKind ``Parser.Command.example
def Written.signature (it : Written) : Syntax := it.declaration[1][if it.isExample then 1 else 2]
def Written.value (it : Written) : Syntax := it.declaration[1][if it.isExample then 2 else 3]
def Written.nameSyntax (it : Written) : Syntax := if it.isExample then it.declaration[1][0] else it.declaration[1][1][0]

/-- The part of the proof that is in the text, and what a tactic needs before it there. A macro may write the rest. -/
def Written.proof? (it : Written) : Option (Syntax × String) :=
  let body := it.value[1]
  let tactics := if body.isOfKind ``Parser.Term.byTactic then body[1] else .missing
  [(it.value, ":= by"), (body, "by"), (tactics, "")].find? (·.1.getHeadInfo matches .original ..)

private def runCommand (input : Parser.InputContext) (state : Command.State) (action : Command.CommandElabM α) :
    BaseIO (Option α) := do
  let context := { fileName := input.fileName, fileMap := input.fileMap, snap? := none, cancelTk? := none }
  return (← (action context (← IO.mkRef state)).toBaseIO).toOption

/-- A macro's theorem counts if its proof is in the text, as with `lemma`. -/
partial def theoremsIn (input : Parser.InputContext) (state : Command.State) (command : Syntax) : BaseIO (Array Written) :=
  within command #[] 0
where
  within (stx : Syntax) (before : Array Syntax) (depth : Nat) : BaseIO (Array Written) := do
    let start := stx.getPos?.getD 0
    let inOrder (commands : Array Syntax) (holdsBelow : Syntax → Bool) : BaseIO (Array Written) :=
      commands.zipIdx.flatMapM fun (command, index) =>
        within command (before ++ (commands.take index).filter holdsBelow) depth
    match stx.getKind with
    | ``Parser.Command.declaration =>
      let isTheorem := stx[1].isOfKind ``Parser.Command.theorem || stx[1].isOfKind ``Parser.Command.example
      return if isTheorem then #[{ declaration := stx, start, before }] else #[]
    | ``Parser.Command.in => within stx[2] (before.push stx[0]) depth
    | `Lean.guardMsgsCmd => within stx[4] before depth
    -- The theorems of a `mutual` block may rest on each other, so each is tried without the others.
    | ``Parser.Command.mutual => inOrder stx[1].getArgs fun it =>
      [``Parser.Command.variable, ``Parser.Command.universe, ``Parser.Command.open, ``Parser.Command.set_option].contains it.getKind
    | `null => inOrder stx.getArgs fun _ => true
    | _ =>
      if depth > 16 || (macroAttribute.getEntries state.env stx.getKind).isEmpty then return #[]
      let expand := withRef stx do liftMacroM do
        (← expandMacroImpl? state.env stx).mapM fun (_, result) => liftExcept result
      let some (some expanded) ← runCommand input state expand | return #[]
      return (← within expanded before (depth + 1)).filterMap fun it => it.proof?.map fun _ => { it with start }

/-- The state in which the theorem itself is elaborated. -/
def Written.stateBelow (it : Written) (input : Parser.InputContext) (above : Command.State) : BaseIO Command.State :=
  it.before.foldlM (init := above) fun state stx =>
    (·.state) <$> elaborate input state { stx, start := it.start, messages := #[], next := {} }

private def exampleName := `dmi_example

/-- The constant that the theorem adds between `above` and `below`. -/
def Written.nameIn? (it : Written) (above : Command.State) (below : Environment) : Option Name :=
  let short := if it.isExample then exampleName else it.nameSyntax.getId
  let full := if short.getRoot == `_root_ then short.replacePrefix `_root_ .anonymous else above.scopes.head!.currNamespace ++ short
  [full, mkPrivateName below full].find? fun name => below.contains name && !above.env.contains name

/--
The theorem with `value` as its proof. Its attributes go, because some depend on the proof, and `nonrec` hides the
theorem from itself. An `example` is a definition that Lean forgets, so it becomes one that Lean keeps.
-/
def Written.provedBy (it : Written) (value : Syntax) : Parsed :=
  let token := mkAtomFrom it.nameSyntax
  let modifier (kind : Name) (word : String) := mkNullNode #[mkNode kind #[token word]]
  let visibility := it.declaration[0][2]
  let modifiers := mkNode ``Parser.Command.declModifiers #[
    mkNullNode, mkNullNode,
    if it.isExample && visibility.isNone then modifier ``Parser.Command.private "private" else visibility,
    mkNullNode, if it.isExample then modifier ``Parser.Command.noncomputable "noncomputable" else mkNullNode,
    mkNullNode, modifier ``Parser.Command.nonrec "nonrec"]
  let body := if it.isExample then
      let id := mkNode ``Parser.Command.declId #[mkIdentFrom it.nameSyntax exampleName, mkNullNode]
      (mkNode ``Parser.Command.definition #[token "def", id, it.signature, value, mkNullNode]).raw
    else it.declaration[1].setArg 3 value
  { stx := mkNode ``Parser.Command.declaration #[modifiers, body], start := it.start, messages := #[], next := {} }

/-- A proof that is written at the end of a copy of the file, so that its positions and the file's both hold. -/
structure Proof where
  input : Parser.InputContext
  start : String.Pos.Raw

def Proof.below (file : Parser.InputContext) (term : String) : Proof :=
  let above := file.inputString ++ "\n"
  { input := inputOf s!"{above}:= {term}" file.fileName, start := above.rawEndPos }

/-- With the syntax that is in scope in `state`. It refuses text that goes on after the term. -/
def Proof.parse (proof : Proof) (state : Command.State) : Except String Syntax := do
  let scope := state.scopes.head!
  let context := { env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
  let parser := Parser.andthenFn (Parser.symbolFn ":=") (Parser.categoryParser `term 0).fn
  let parsed := parser.run proof.input context (Parser.getTokenTable state.env)
    ((Parser.mkParserState proof.input.inputString).setPos proof.start)
  if let some (_, _, error) := parsed.allErrors[0]? then throw (toString error)
  unless proof.input.atEnd parsed.pos do
    throw s!"unexpected `{(parsed.pos.extract proof.input.inputString proof.input.endPos).take 40}`"
  let suffix := mkNode ``Parser.Termination.suffix #[mkNullNode, mkNullNode]
  return mkNode ``Parser.Command.declValSimple #[parsed.stxStack.pop.back, parsed.stxStack.back, suffix, mkNullNode]

end Dmi
