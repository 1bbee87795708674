import DmiWorker.Proofs

/-!
Answers requests, one JSON object a line, each in a thread of its own. The first line is a password
that begins every reply, so nothing that a submission prints can pass for one.
-/

open Lean Elab

namespace DmiWorker

structure Store where
  bases : Std.HashMap Nat Base := {}
  statements : Std.HashMap (Nat × Nat) Statement := {}
  /-- For each goal of a sheet, the last proof that the kernel accepted in a quick run. -/
  accepted : Std.HashMap (Nat × Nat) (IO.Ref Proof) := {}
  /-- For each base, the submission last read on it. -/
  latest : Std.HashMap Nat Submission := {}
  goals : Std.HashMap Nat (Array (Thunk Goal)) := {}

private def field [FromJson α] (request : Json) (key : String) : IO α :=
  IO.ofExcept (request.getObjValAs? α key)

private def stored (value? : Option α) : IO α :=
  value?.getDM (throw <| .userError "the request names something that is not loaded")

private def answer (initial : Command.State) (store : IO.Ref Store) (request : Json)
    (tick : Nat → BaseIO Unit) : IO Json := do
  let key : Nat ← field request "key"
  let base : IO Base := do stored (← store.get).bases[(← field (α := Nat) request "base")]?
  match ← field (α := String) request "op" with
  | "base" =>
    let below ← if (← field (α := Option Nat) request "base").isSome then (·.state) <$> base else pure initial
    let (loaded, messages) ← loadBase below (← field request "text")
    store.modify fun s => { s with bases := s.bases.insert key loaded }
    return toJson (← errorNotes messages)
  | "statement" =>
    let id : String ← field request "id"
    let name ← if isUsableName (← base).state.env id then pure id else field request "spareName"
    match ← elaborateStatement (← base) name (← field request "sig") with
    | .error error => return .mkObj [("name", name), ("error", error)]
    | .ok statement =>
      let index : Nat ← field request "index"
      store.modify fun s => { s with statements := s.statements.insert (key, index) statement }
      return .mkObj [("name", name)]
  | "submit" =>
    let layout : Layout ← field request "layout"
    let names := (← field (α := Array String) request "names").map String.toName
    let known ← store.get
    let asked? ← (← field (α := Option Nat) request "sheet").mapM fun sheet =>
      names.mapIdxM fun index _ => stored known.statements[(sheet, index)]?
    let baseKey : Nat ← field request "base"
    let (submission, own) ← submit (← base) (← field request "text") layout.theorems[0]! known.latest[baseKey]? tick
    let (goals, atTheEnd) := submission.goals layout names asked?
    store.modify fun s => { s with goals := s.goals.insert key goals, latest := s.latest.insert baseKey submission }
    let messages := (own ++ atTheEnd).map submission.placed
    return .mkObj [
      ("errorCount", (errorsOf messages).size), ("errors", toJson (← errorNotes messages)),
      ("remarks", toJson (← axiomRemarks messages)), ("onlyTacticMacros", submission.isOnlyTacticMacros)]
  | "prove" =>
    let index : Nat ← field request "index"
    let goal ← stored ((← store.get).goals[key]?.bind (·[index]?))
    let accepted? ← (← field (α := Option Nat) request "quickSheet").mapM fun sheet => do
      let fresh ← IO.mkRef #[]
      unless ← field (α := Bool) request "keepProof" do return fresh
      store.modifyGet fun s =>
        let (known?, accepted) := s.accepted.getThenInsertIfNew? (sheet, index) fresh
        (known?.getD fresh, { s with accepted })
    prove goal.get (← field request "skipped") (← field request "recheck") accepted?
  | "drop" =>
    store.modify fun s => {
      bases := s.bases.erase key, latest := s.latest.erase key, goals := s.goals.erase key
      statements := s.statements.filter fun place _ => place.1 != key
      accepted := s.accepted.filter fun place _ => place.1 != key }
    return .null
  | other => throw <| .userError s!"unknown request {other}"

/-- Linters only warn, so they are worth their time only where warnings are errors. -/
private def lintOnlyWhenFatal : IO Unit :=
  Command.lintersRef.modify fun linters => #[{ run := fun stx => do
    if warningAsError.get (← getOptions) then linters.forM (·.run stx) }]

unsafe def serve : IO Unit := do
  let (stdin, stdout) := (← IO.getStdin, ← IO.getStdout)
  let password := (← stdin.getLine).trimAsciiEnd.copy
  let send (tag : Json) (kind : String) (value : Json) : BaseIO Unit := discard <| EIO.toBaseIO do
    stdout.putStr s!"\n{password}{(Json.mkObj [("tag", tag), (kind, value)]).compress}\n"
    stdout.flush
  enableInitializersExecution
  lintOnlyWhenFatal
  let initial ← initialState
  let store ← IO.mkRef {}
  repeat
    -- The input ends when our parent does. Goals that are still running must not keep us alive.
    let .ok request := Json.parse (← stdin.getLine) | IO.Process.forceExit 0
    let tag := request.getObjValD "tag"
    discard <| BaseIO.asTask (prio := .dedicated) do
      match ← (answer initial store request (send tag "line" ·)).toBaseIO with
      | .ok result => send tag "result" result
      | .error error => send tag "error" (toString error)

end DmiWorker

public unsafe def main : IO Unit := DmiWorker.serve
