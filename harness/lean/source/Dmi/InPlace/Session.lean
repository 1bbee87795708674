module
public import Dmi.Core.Serve
public import Dmi.InPlace.Opening
import Dmi.InPlace.Verdict

/-!
Answers the requests of `Dmi.InPlace.Protocol`. A worker that knows more requests, such as the one
that searches for proofs, answers those itself and passes the rest on to `Session.answer`.
-/

public section
open Lean Elab
namespace Dmi

/-- What the client has asked us to keep. -/
structure Session where
  opener? : IO.Ref (Option Opener)
  places : IO.Ref (Std.HashMap Nat Place)
  /-- A token for each run that is under way. -/
  running : IO.Ref (Std.HashMap Nat IO.CancelToken)

namespace Session

def new : BaseIO Session :=
  return { opener? := ← IO.mkRef none, places := ← IO.mkRef {}, running := ← IO.mkRef {} }

/-- The place that is kept under `key`. -/
def place (session : Session) (key : Nat) : IO Place := do
  (← session.places.get)[key]?.getDM (throw <| .userError s!"nothing is kept under {key}")

/-- Runs `action` with a token that a `Cancel` request for `key` sets. -/
def cancellably (session : Session) (key : Nat) (action : IO.CancelToken → IO α) : IO α := do
  let token ← IO.CancelToken.new
  session.running.modify (·.insert key token)
  try action token finally session.running.modify (·.erase key)

private def keep (session : Session) (key : Nat) (place : Place) : BaseIO NextCommand := do
  session.places.modify (·.insert key place)
  place.describe

private def openText (session : Session) (request : OpenText) : IO TextOpened := do
  let some opener ← session.opener?.get | throw (.userError "not configured")
  match ← (opener.open request.text request.shared).run with
  | .ok place => return { next := ← session.keep request.key place }
  | .error headerError => return { headerError }

private def runCommand (session : Session) (request : RunCommand) : IO CommandRun := do
  let place ← session.place request.above
  let like? ← request.like.mapM fun key => return (← session.place key).state.env
  let (started, before) := (← IO.monoNanosNow, ← IO.getNumHeartbeats)
  let result ← session.cancellably request.key fun token =>
    match request.text with
    | some text => (place.runText text request.several token).run
    | none => Except.ok <$> place.run token
  let (heartbeats, nanos) := ((← IO.getNumHeartbeats) - before, (← IO.monoNanosNow) - started)
  match result with
  | .error syntaxError => return { syntaxError }
  | .ok run =>
    let notes := run.messages.filter fun message =>
      message.severity matches .information && !message.isSilent
    return {
      heartbeats, nanos, output := ← outputOf (errorsOf run.messages)
      notes := ← (notes.take 8).mapM (abridged <$> ·.data.toString)
      checked := ← request.check.mapM (run.check place · like? request.meanings)
      next := ← if request.keep then some <$> session.keep request.key (place.below run.step.state)
        else pure none }

/-- The reply to a request. -/
def answer (session : Session) (request : Json) : IO Json := do
  match ← IO.ofExcept (request.getObjValAs? String "type") with
  | "Configure" => handle request fun (request : Configure) => do
    session.opener?.set (← Opener.new request)
    return Json.null
  | "OpenText" => handle request session.openText
  | "RunCommand" => handle request session.runCommand
  | "Cancel" => handle request fun ({ key } : Cancel) => do
    (← session.running.get)[key]?.forM (·.set)
    return Json.null
  | "Drop" => handle request fun ({ key } : Drop) => do
    session.places.modify (·.erase key)
    return Json.null
  | other => throw <| .userError s!"unknown request {other}"

end Session
end Dmi
