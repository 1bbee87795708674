module
public import DmiCommands
public import DmiKernel
import Lean.Meta.Transform
import Lean.Util.FoldConsts

/-! What a theorem states, and whether another theorem states the same. -/

public section
open Lean Elab
namespace Dmi

structure Statement where
  name : Name
  levels : List Name
  type : Expr

/--
What `name` states, in terms of `above` alone where that is possible. Matchers and proofs inside a
statement get names that depend on the rest of the file, so they are unfolded.
-/
partial def statementOf? (above env : Kernel.Environment) (name : Name) : Option Statement := do
  let info ← env.find? name
  let levels := (List.range info.numLevelParams).map (Name.appendIndexAfter `u)
  return { name, levels, type := unfold (info.instantiateTypeLevelParams (levels.map .param)) }
where
  unfold (type : Expr) : Expr :=
    if type.getUsedConstants.all above.contains then type else type.replace fun
      | .const used levels => do
        guard (!above.contains used && used.isInternalDetail)
        let info ← env.find? used
        guard (info matches .defnInfo _ | .thmInfo _ && !info.isUnsafe && !info.isPartial)
        let value ← info.value? (allowOpaque := true)
        return unfold (value.instantiateLevelParams info.levelParams levels)
      | _ => none

private def withoutProofs (type : Expr) : MetaM Expr :=
  Meta.transform type fun term => do
    return if ← Meta.isProof term then .done (mkConst `proof) else .continue

/--
Whether `stated`, in `env`, is what was `asked` in `above`. Proofs inside a statement, such as that of an
index's bound, may differ: a new `simp` lemma changes them, and any two proofs of one thing are equal.
-/
def Statement.isSame (asked stated : Statement) (imports above : Kernel.Environment) (env : Environment) :
    BaseIO Bool := do
  -- Text that runs on from a definition's last line gives the same name another meaning.
  let meansTheSame := (dependenciesOf imports above asked.type.getUsedConstants).all fun dependency =>
    declarationOf? env.toKernelEnv dependency.name == some dependency.declaration
  if !meansTheSame || asked.type == stated.type then return meansTheSame
  let comparison := runMeta env do return (← withoutProofs asked.type) == (← withoutProofs stated.type)
  return (← comparison.toBaseIO) matches .ok true

/-- Whether a theorem could be named `id`: an identifier, in its plain spelling, and not taken. -/
def isUsableName (env : Environment) (id : String) : Bool :=
  let input := inputOf id
  let parsed := Parser.identFn.run input { env, options := {} } (Parser.getTokenTable env) (Parser.mkParserState id)
  if parsed.hasError || !input.atEnd parsed.pos then false else
    let name := parsed.stxStack.back.getId
    name.toString == id && name.getRoot != `_root_ && !env.contains name && !isReservedName env name

/-- The names that Lean made variables of: those that it does not know when it may not do that. -/
private def autoBoundNames (input : Parser.InputContext) (state : Command.State) (command : Parsed) :
    BaseIO (Array String) := do
  let step ← elaborate input (withOption state `autoImplicit false) command
  let names := (errorsOf (← step.messages)).filterMap fun error => do
    guard (error.data.hasTag (· == unknownIdentifierMessageTag))
    let offset := input.fileMap.ofPosition
    return (offset error.pos).extract input.inputString (offset (← error.endPos))
  return names.toList.eraseDups.toArray

def stateGoal (above : Command.State) (goal : GoalText) : BaseIO (GoalStated × Option Statement) := do
  let name := if isUsableName above.env goal.id then goal.id else goal.spareName
  let refuse (error : String) := ({ name, error }, none)
  let input := inputOf s!"theorem {name} {goal.sig} := sorry"
  let state := withOption (withOption above `Elab.async false) `warn.sorry false
  let state := { withOption state `dmi.skipLinters true with infoState.enabled := false }
  let command := parse input state {}
  let step ← elaborate input state command
  if let some error := (errorsOf (← step.messages))[0]? then
    return refuse (← error.data.toString)
  unless input.atEnd command.next.pos do
    return refuse "it must hold binders, a colon and a statement, and no proof or other command"
  let some statement := statementOf? above.env.toKernelEnv step.state.env.toKernelEnv name.toName
    | return refuse "a preamble leaves a namespace open, so the theorem gets another name"
  if statement.type.hasSorry then return refuse "it contains `sorry`"
  let beginsImplicitly := statement.type matches .forallE _ _ _ .implicit
  return ({ name, autoBound := ← if beginsImplicitly then autoBoundNames input state command else pure #[] }, statement)

end Dmi
