module
public import Dmi.Check.Kernel
public import Dmi.Core.Commands
public import Dmi.InPlace.Protocol
import Lean.Elab.Import

/-! What stands above the theorems of a piece: imports, the commands of a data set's header, and the user's helpers. -/

public section
open Lean Elab
namespace Dmi

structure Top where
  state : Command.State
  checker : Checker

/-- Theorems are tried in `full`. If that has helpers, they are stated in `plain` too, for comparison. -/
structure Tops where
  full : Top
  plain? : Option Top

/-- What each text of imports gave. Importing is slow, and its memory is never freed. -/
abbrev Imported := IO.Ref (Std.HashMap String (Except TheoremsRead Top))

private abbrev Reading := ExceptT TheoremsRead IO

private def firstError? (messages : Array Message) : BaseIO (Option LeanError) :=
  return (← outputOf messages).errors[0]?

private def importTop (request : OpenSource) (imported : Imported) (header : String) : Reading Top := do
  if let some known := (← imported.get)[header]? then return ← liftExcept known
  let options := request.options.values.foldl (init := Options.empty.setBool `dmi.skipLinters true) fun options name value =>
    options.set (name.replacePrefix `weak .anonymous) value.toDataValue
  let module := request.moduleName.toName
  let (state, _, messages) ← importHeader (inputOf header request.fileName) options module
  let mut error? ← firstError? messages
  if state.env.header.moduleNames.contains module then
    error? := some ⟨default, s!"the imports lead to {module} itself, which would give each theorem its own proof"⟩
  let top : Top := { state := { state with infoState.enabled := false }, checker := ← Checker.new state.env.toKernelEnv }
  let result := if error?.isSome then .error { headerError := error? } else .ok top
  imported.modify (·.insert header result)
  liftExcept result

/-- As after an import, the helpers' declarations stay, and their `open`s, options and variables do not. -/
private def readHelpers (top : Top) (input : Parser.InputContext) (place : Parser.ModuleParserState) : Reading Top := do
  let (inSection, _) ← elaborateRest (inputOf "section") top.state
  let (state, steps) ← elaborateRest input inSection place
  if let some error ← firstError? (← messagesOf steps) then throw { helpersError := error }
  let closeScopes : MetaM Environment := do
    for _ in [top.state.scopes.length:state.scopes.length] do popScope
    getEnv
  let env ← (runMeta state.env closeScopes : IO Environment)
  return { top with state := { state with env, scopes := top.state.scopes } }

/-- `input` begins with the imports. With `hasCommands`, all the rest of it belongs to the top too. -/
def readTops (request : OpenSource) (imported : Imported) (input : Parser.InputContext) (hasCommands : Bool) :
    ExceptT TheoremsRead IO Tops := do
  let (header, place, log) ← Parser.parseHeader input
  if let some error ← firstError? log.toArray then throw { headerError := error }
  let isModule := HeaderSyntax.isModule header
  let own := String.Pos.Raw.extract input.inputString (header.raw.getPos?.getD 0) (header.raw.getTailPos?.getD 0)
  let topWith (modules : Array Name) : Reading Top := do
    let lines := modules.map fun it => if isModule then s!"\npublic import {it}\npublic meta import {it}" else s!"\nimport {it}"
    let top ← importTop request imported (own ++ String.join lines.toList)
    unless hasCommands do return top
    let (state, steps) ← elaborateRest input top.state place
    if let some error ← firstError? (← messagesOf steps) then throw { headerError := error }
    return { top with state }

  let modules := request.imports.map String.toName
  let some helpers := request.helpers | return { full := ← topWith modules, plain? := none }
  let helpers := inputOf helpers
  let (itsHeader, itsPlace, log) ← Parser.parseHeader helpers
  if let some error ← firstError? log.toArray then throw { helpersError := error }
  let itsModules := (HeaderSyntax.imports itsHeader (includeInit := false)).map (·.module)
  -- The larger import comes first, since an environment lacks the extensions that are registered after it.
  let full ← try topWith (modules ++ itsModules) catch refusal =>
    discard (topWith modules)
    throw { helpersError := refusal.headerError.map ({ · with range := ⟨1, 0, 1, 0⟩ }) }
  let plain ← if itsModules.isEmpty then pure full else topWith modules
  return { full := ← readHelpers full helpers itsPlace, plain? := plain }

end Dmi
