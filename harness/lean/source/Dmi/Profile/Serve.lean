module
public import Init.System.IO
import Dmi.InPlace.Session
import Dmi.Profile.Macros
import Dmi.Watch.Recorder

/-! The worker that profiles a file's macros on the theorems of any text. -/

open Lean Elab
namespace Dmi

/-- The last few files that were marked. The rows of a data set can each put one elsewhere. -/
abbrev MarkedFiles := Std.Mutex (List (MacroFile × MarkedMacros))

def MarkedFiles.get (files : MarkedFiles) (opener : Opener) (file : MacroFile) : IO MarkedMacros :=
  files.atomically do
    ((← MonadState.get).lookup file).getDM do
      let marked ← file.mark opener
      modify fun known => (file, marked) :: known.take 3
      return marked

/-- The constants in the statement of the declaration at `index`. An `example` leaves no trace. -/
def Run.mentioned (run : Run) (index : Nat) : BaseIO (Array Name) := do
  let { input, state, command, .. } := run.last
  let env := run.step.state.env
  let name? := (← declarationsIn input state command.stx)[index]?.bind (·.constant? state.env env)
  return (name?.bind env.toKernelEnv.find?).elim #[] (·.type.getUsedConstants)

def watchTheorem (session : Session) (files : MarkedFiles) (request : WatchTheorem) :
    IO TheoremWatched := do
  let some opener ← session.opener?.get | throw (.userError "not configured")
  let marked ← files.get opener request.macros
  let place ← session.place request.above
  let recorder ← Watch.Recorder.new request.settings
  let watched := { place with state.env := (← recorder.install) (marked.install place.state.env) }
  let run ← IO.ofExcept <| ← session.cancellably request.key fun token =>
    (watched.runText request.text false token).run
  let mentioned ← run.mentioned request.index
  let definitions :=
    (dependenciesOf place.checker.imports place.state.env.toKernelEnv mentioned).map (·.name)
  -- The file may define what the theorem is about, and that is no bookkeeping of a macro's.
  let isOwn (name : Name) := marked.declared.contains name
    && !(mentioned ++ definitions).any (·.isPrefixOf name)
  return {
    hadErrors := !(errorsOf run.messages).isEmpty, recording := ← recorder.recording isOwn
    definitions := definitions.map privateToUserName
    alternatives := if request.withAlternatives then marked.alternatives else #[] }

end Dmi

open Dmi in
public def main : IO Unit := do
  let (session, files) := (← Session.new, ← Std.Mutex.new [])
  serve fun request _ =>
    if request.getObjValD "type" == "WatchTheorem" then handle request (watchTheorem session files)
    else session.answer request
