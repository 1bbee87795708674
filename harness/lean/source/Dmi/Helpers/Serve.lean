module
public import Init.System.IO
import Dmi.Challenge.Names
import Dmi.InPlace.Session

/-! The worker that finds the names in a user's macros that stand for nothing. -/

open Lean
namespace Dmi

/-- Reads `text` at the place `above`. The reply lists `UnknownName`s, placed within `text`. -/
structure FindUnknownNames where
  key : Nat
  above : Nat
  text : String
  deriving FromJson

def findUnknownNames (session : Session) (request : FindUnknownNames) : IO (Array UnknownName) :=
  session.cancellably request.key fun token => do
    let above ← session.place request.above
    let mut place := above.withText request.text
    let { fileMap, .. } := place.input
    let file : Watch.EmbeddedFile :=
      { fileMap, linesAbove := (fileMap.toPosition above.start).line - 1 }
    let mut steps := #[]
    while !Parser.isTerminalCommand place.command.stx do
      let run ← place.run token
      if (errorsOf run.messages).isEmpty then steps := steps.push run.step
      place := place.below run.step.state
    steps.flatMapM (unknownNames file · place.state)

end Dmi

public def main : IO Unit := do
  let session ← Dmi.Session.new
  Dmi.serve fun request _ =>
    if request.getObjValAs? String "type" matches .ok "FindUnknownNames" then
      Dmi.handle request (Dmi.findUnknownNames session)
    else session.answer request
