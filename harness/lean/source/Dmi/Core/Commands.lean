module
public import Lean.Elab.Command
public import Lean.Parser.Module
public import Dmi.Core.Protocol
import Lean.Elab.Import

/-! Parses and elaborates one command at a time, as the `lean` executable does. -/

public section
open Lean Elab
namespace Dmi

def abridged (text : String) : String :=
  if text.length > 3000 then (text.take 3000).copy ++ " …" else text

def errorsOf (messages : Array Message) : Array Message :=
  messages.filter (·.severity matches .error)

/-- `linesAbove` is taken off each line number. -/
def Range.between (start stop : Position) (linesAbove : Nat) : Range :=
  ⟨start.line - linesAbove, start.column, stop.line - linesAbove, stop.column⟩

def outputOf (messages : Array Message) (linesAbove := 0) : BaseIO Output := do
  let mut output : Output := ⟨0, #[], #[], 0⟩
  for message in messages do
    let isError := message.severity matches .error
    if isError then output := { output with errorCount := output.errorCount + 1 }
    -- Lean exits after a hundred errors, so it prints nothing that follows them.
    if message.isSilent || output.errorCount > 100 then continue
    let text ← message.data.toString
    output := { output with bytes := output.bytes + text.utf8ByteSize }
    if isError && output.errors.size < 20 then
      let range := .between message.pos (message.endPos.getD message.pos) linesAbove
      output := { output with errors := output.errors.push ⟨range, abridged text⟩ }
    if text.contains "' depends on axioms" || text.contains "' does not depend on any axioms" then
      output := { output with axiomLines := output.axiomLines.push text }
  return output

def inputOf (text : String) (fileName := "Submission.lean") : Parser.InputContext :=
  Parser.mkInputContext text fileName

/-- The state in which the commands below a file's header are read, and the place where they begin. -/
def importHeader (input : Parser.InputContext) (options : Options := {}) (mainModule := `_stdin) :
    IO (Command.State × Parser.ModuleParserState × Array Message) := do
  let (header, place, log) ← Parser.parseHeader input
  let options := Elab.async.setIfNotSet options true
  unsafe enableInitializersExecution
  let (env, log) ← processHeader header options log input (trustLevel := 1024) (leakEnv := true)
    (mainModule := mainModule)
  return (Command.mkState env {} options, place, log.toArray)

structure Parsed where
  stx : Syntax
  start : String.Pos.Raw
  messages : Array Message
  next : Parser.ModuleParserState

def Parsed.isEndOfInput (command : Parsed) : Bool :=
  command.stx.isOfKind ``Parser.Command.eoi

def parse (input : Parser.InputContext) (state : Command.State) (place : Parser.ModuleParserState) : Parsed :=
  let scope := state.scopes.head!
  let context := {
    env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
  let (stx, next, log) := Parser.parseCommand input context place .empty
  { stx, next, start := place.pos, messages := log.toArray }

/-- A command, elaborated. Its proofs may still be running in tasks of their own. -/
structure Step where
  command : Parsed
  state : Command.State
  tasks : Language.SnapshotTree
  /-- Empty unless they were asked for, because they are large. -/
  infoTrees : Array InfoTree

/-- Waits for the command's tasks. The parser's messages come first. -/
def Step.messages (step : Step) : BaseIO (Array Message) := do
  IO.wait (← step.tasks.waitAll)
  step.tasks.foldM (init := step.command.messages) fun all snapshot =>
    pure (all ++ snapshot.diagnostics.msgLog.unreported.toArray)

def messagesOf (steps : Array Step) : BaseIO (Array Message) :=
  steps.flatMapM Step.messages

def elaborate (input : Parser.InputContext) (state : Command.State) (command : Parsed)
    (keepInfo := false) (cancelTk? : Option IO.CancelToken := none) : BaseIO Step := do
  let current ← IO.mkRef { state with messages := .empty, traceState := {}, snapshotTasks := #[] }
  let context : Command.Context := {
    cmdPos := command.start, fileName := input.fileName, fileMap := input.fileMap
    snap? := none, cancelTk? }
  let (printed, _) ← IO.FS.withIsolatedStreams <| EIO.toBaseIO <|
    withLogging (Command.elabCommandTopLevel command.stx) context current
  let after ← current.get
  let log := if printed.isEmpty then after.messages else after.messages.add {
    fileName := input.fileName, pos := input.fileMap.toPosition command.start, severity := .information
    data := printed }
  return {
    command
    state := { after with messages := .empty, snapshotTasks := #[], infoState := state.infoState }
    tasks := .mk { diagnostics := ← Language.Snapshot.Diagnostics.ofMessageLog log } after.snapshotTasks
    infoTrees := if keepInfo then after.infoState.trees.toArray else #[] }

/-- Every command from `place` on. The last step is the end of the input, which changes nothing. -/
def elaborateRest (input : Parser.InputContext) (state : Command.State) (place : Parser.ModuleParserState := {})
    (keepInfo := false) : BaseIO (Command.State × Array Step) := do
  let mut (state, place, steps) := (state, place, #[])
  repeat
    let command := parse input state place
    if command.isEndOfInput then
      steps := steps.push { command, state, tasks := .mk { diagnostics := .empty } #[], infoTrees := #[] }
      break
    let step ← elaborate input state command keepInfo
    (state, place, steps) := (step.state, command.next, steps.push step)
  return (state, steps)

def optionsOf (state : Command.State) : Options :=
  state.scopes.head!.opts

def withOption (state : Command.State) (name : Name) (value : Bool) : Command.State :=
  { state with scopes := state.scopes.modifyHead fun scope => { scope with opts := scope.opts.setBool name value } }

def runMeta (env : Environment) (action : MetaM α) : IO α :=
  (·.1) <$> action.toIO { fileName := "", fileMap := default, maxHeartbeats := 0, maxRecDepth := 100000 } { env }

end Dmi
