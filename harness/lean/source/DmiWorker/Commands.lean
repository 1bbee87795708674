import Lean.Elab.Command

/-! Parse and elaborate one command at a time, as the `lean` executable would. -/

open Lean Elab

namespace DmiWorker

/-- An error of Lean's. Lines count from 1 and columns from 0, in code points. -/
structure Note where
  line : Nat
  column : Nat
  endLine : Nat
  endColumn : Nat
  text : String
  deriving ToJson

def abridged (data : MessageData) : BaseIO String := do
  let text ← data.toString
  return if text.length > 3000 then (text.take 3000).copy ++ " …" else text

def errorsOf (messages : Array Message) : Array Message :=
  messages.filter (·.severity matches .error)

/-- An error flood is counted in full, but only its start is rendered. -/
def errorNotes (messages : Array Message) : BaseIO (Array Note) :=
  ((errorsOf messages).take 20).mapM fun (message : Message) => do
    let ⟨endLine, endColumn⟩ := message.endPos.getD message.pos
    return { line := message.pos.line, column := message.pos.column, endLine, endColumn, text := ← abridged message.data }

/-- The messages other than errors in which the judge might see the answer to a `#print axioms`. -/
def axiomRemarks (messages : Array Message) : BaseIO (Array String) :=
  messages.filterMapM fun message => do
    if message.severity matches .error || message.isSilent then return none
    let text ← abridged message.data
    return if text.contains "axioms" then some text else none

structure Parsed where
  stx : Syntax
  start : String.Pos.Raw
  messages : Array Message
  next : Parser.ModuleParserState

def parse (input : Parser.InputContext) (state : Command.State) (place : Parser.ModuleParserState) : Parsed :=
  let scope := state.scopes.head!
  let context := {
    env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
  let (stx, next, log) := Parser.parseCommand input context place .empty
  { stx, next, start := place.pos, messages := log.toArray }

/-- Proofs are elaborated and checked in tasks of their own, so a command's messages come later. -/
abbrev Pending := Language.SnapshotTree

def Pending.wait (pending : Pending) : BaseIO (Array Message) := do
  IO.wait (← pending.waitAll)
  pending.foldM (init := #[]) fun all snapshot => pure (all ++ snapshot.diagnostics.msgLog.unreported.toArray)

def elaborate (input : Parser.InputContext) (state : Command.State) (command : Parsed) :
    BaseIO (Command.State × Pending) := do
  let current ← IO.mkRef { state with messages := .empty, traceState := {}, snapshotTasks := #[] }
  let context : Command.Context := {
    cmdPos := command.start, fileName := input.fileName, fileMap := input.fileMap
    snap? := none, cancelTk? := none }
  discard <| EIO.toBaseIO <| withLogging (Command.elabCommandTopLevel command.stx) context current
  let after ← current.get
  let diagnostics ← Language.Snapshot.Diagnostics.ofMessageLog after.messages
  let next := { after with messages := .empty, snapshotTasks := #[], infoState := state.infoState }
  return (next, .mk { diagnostics } after.snapshotTasks)

/-- Elaborates `commands` in turn and waits for all that they say. -/
def elaborateAll (input : Parser.InputContext) (state : Command.State) (commands : Array Parsed) :
    BaseIO (Command.State × Array Message) := do
  let mut state := state
  let mut messages := #[]
  for command in commands do
    let (next, pending) ← elaborate input state command
    state := next
    messages := messages ++ command.messages ++ (← pending.wait)
  return (state, messages)

def withOption (state : Command.State) (name : Name) (value : Bool) : Command.State :=
  { state with scopes := state.scopes.modifyHead fun scope => { scope with opts := scope.opts.setBool name value } }

def inputOf (text : String) : Parser.InputContext :=
  Parser.mkInputContext text "Submission.lean"

end DmiWorker
