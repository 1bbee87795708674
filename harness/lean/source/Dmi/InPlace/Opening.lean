module
public import Dmi.InPlace.Place
public import Lean.Setup
public import Std.Sync.Mutex
import Lean.Elab.Import
import Lean.Language.Lean

/-! Opens a text as `lean` does: with Lake's setup, its header's imports and the options. -/

public section
open Lean Elab
namespace Dmi

/-- How texts are read, and what earlier ones have left for later ones to use. -/
structure Opener where
  fileName : String
  setup : ModuleSetup
  options : Options
  /-- The state below each header. Importing is slow, and its memory is never freed. -/
  imported : Std.Mutex (Std.HashMap String (Except LeanError (Command.State × Checker)))
  /-- The places reached in the beginnings that the last few texts shared. -/
  shared : IO.Ref (List (String × Place))

/-- Loads the native libraries that the setup names. -/
def Opener.new (request : Configure) : IO Opener := do
  let setup : ModuleSetup ← IO.ofExcept (fromJson? request.setup)
  setup.dynlibs.forM loadDynlib
  let given : Options := request.options.foldl (init := {}) fun options (name, value) =>
    options.set name.toName value
  let options := given.mergeBy (fun _ _ own => own) setup.options.toOptions
  return { request with setup, options, imported := ← Std.Mutex.new {}, shared := ← IO.mkRef [] }

private def firstError? (log : MessageLog) : BaseIO (Option LeanError) :=
  return (← outputOf log.toArray).errors[0]?

private def Opener.import (opener : Opener) (input : Parser.InputContext) (header : HeaderSyntax) :
    ExceptT LeanError IO (Command.State × Checker) := do
  let { setup, options, .. } := opener
  let refuse {α} (text : String) : ExceptT LeanError IO α :=
    throwThe LeanError ⟨⟨1, 0, 1, 0⟩, text⟩
  (unsafe enableInitializersExecution : IO Unit)
  let (env, log) ← processHeaderCore header.startPos header.imports
    (setup.isModule || header.isModule) options .empty input (trustLevel := 1024)
    (plugins := setup.plugins) (leakEnv := true) (mainModule := setup.name)
    (package? := setup.package?) (arts := setup.importArts)
  if let some error ← firstError? log then throwThe _ error
  if env.header.moduleNames.contains setup.name then
    refuse s!"the imports lead to {setup.name} itself, which would give each theorem its own proof"
  match ← (Language.Lean.reparseOptions options).toBaseIO with
  | .error error => refuse (toString error)
  | .ok options =>
    -- A command runs in its request's thread, so that its cost and any fault are its own.
    let state := Command.mkState env {} (Elab.async.set options false)
    return ({ state with infoState.enabled := true }, ← Checker.new env.toKernelEnv)

/-- The place below the header of `text`. -/
private def Opener.top (opener : Opener) (text : String) : ExceptT LeanError IO Place := do
  let input := inputOf text opener.fileName
  let (header, parser, log) ← Parser.parseHeader input
  if let some error ← firstError? log then throwThe _ error
  let key := s!"{HeaderSyntax.isModule header} {HeaderSyntax.imports header}"
  let (state, checker) ← ExceptT.mk <| opener.imported.atomically do
    let result ← (← get)[key]?.getDM (opener.import input header).run
    modify (·.insert key result)
    return result
  return .new input state checker parser

/-- Reads on while the commands have no error and cannot run on into whatever follows the text. -/
private partial def Place.settled (place : Place) : BaseIO Place := do
  if place.input.atEnd place.command.next.pos || Parser.isTerminalCommand place.command.stx then
    return place
  let run ← place.run
  if (errorsOf run.messages).isEmpty then (place.below run.step.state).settled else return place

/-- The first place of `text` that lies beyond what it shares with other texts. -/
def Opener.open (opener : Opener) (text shared : String) : ExceptT LeanError IO Place := do
  let top ← opener.top text
  if shared.rawEndPos ≤ top.start then return top
  let place ← ((← opener.shared.get).lookup shared).getDM do
    let place ← (← opener.top shared).settled
    opener.shared.modify fun known => (shared, place) :: known.take 15
    return place
  return .new top.input place.state place.checker { pos := place.command.start }

end Dmi
