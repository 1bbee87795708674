module
public import Dmi.Check.Statements
public import Dmi.Challenge.Protocol

/-! Elaborates a goal's statement before any submission can have a say in it. -/

public section
open Lean Elab
namespace Dmi

/-- Whether a theorem could be named `id`: an identifier, in its plain spelling, and not taken. -/
def isUsableName (env : Environment) (id : String) : Bool :=
  let input := inputOf id
  let parsed := Parser.identFn.run input { env, options := {} } (Parser.getTokenTable env)
    (Parser.mkParserState id)
  if parsed.hasError || !input.atEnd parsed.pos then false else
    let name := parsed.stxStack.back.getId
    name.toString == id && name.getRoot != `_root_ && !env.contains name
      && !isReservedName env name

/-- The names that Lean binds automatically: those that are unknown with `autoImplicit` off. -/
private def autoBoundNames (input : Parser.InputContext) (state : Command.State)
    (command : Parsed) : BaseIO (Array String) := do
  let step ← elaborate input (withOption state `autoImplicit false) command
  let names := (errorsOf (← step.messages)).filterMap fun error => do
    guard (error.data.hasTag (· == unknownIdentifierMessageTag))
    let offset := input.fileMap.ofPosition
    return (offset error.pos).extract input.inputString (offset (← error.endPos))
  return names.toList.eraseDups.toArray

/-- Elaborates a goal with `sorry` for its proof. There is a statement unless there is an error. -/
def stateGoal (above : Command.State) (goal : GoalText) :
    BaseIO (GoalStated × Option Statement) := do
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
  let autoBound ← if beginsImplicitly then autoBoundNames input state command else pure #[]
  return ({ name, autoBound }, statement)

end Dmi
