module
public import Lean.Data.Json

/-!
A worker's main loop. It answers requests, one JSON object a line, each in a thread of its own.
The first line is a password that begins every reply, so nothing that Lean text prints can pass
for one.
-/

public section
open Lean
namespace Dmi

/-- Decodes a request for `handler`, and encodes its reply. -/
def handle [FromJson α] [ToJson β] (request : Json) (handler : α → IO β) : IO Json :=
  toJson <$> (IO.ofExcept (fromJson? request) >>= handler)

/-- Runs until standard input ends. `answer` gets a request, and a way to report its progress. -/
def serve (answer : Json → (Nat → BaseIO Unit) → IO Json) : IO Unit := do
  let (stdin, stdout) := (← IO.getStdin, ← IO.getStdout)
  let password := (← stdin.getLine).trimAsciiEnd.copy
  let send (id : Json) (kind : String) (value : Json) : BaseIO Unit := discard <| EIO.toBaseIO do
    stdout.putStr s!"\n{password}{(Json.mkObj [("id", id), (kind, value)]).compress}\n"
    stdout.flush
  repeat
    -- The input ends when our parent does. Work that is still running must not keep us alive.
    let .ok message := Json.parse (← stdin.getLine) | IO.Process.forceExit 0
    let id := message.getObjValD "id"
    discard <| BaseIO.asTask (prio := .dedicated) do
      match ← (answer (message.getObjValD "request") (send id "progress" ·)).toBaseIO with
      | .ok result => send id "result" result
      | .error error => send id "error" (toString error)

end Dmi
