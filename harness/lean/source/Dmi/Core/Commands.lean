module
public import Lean.Elab.Command
public import Lean.Parser.Module
public import Dmi.Core.Protocol
import Lean.Elab.Import

/-! Parses and elaborates one command at a time, as the `lean` executable does. -/

public section
open Lean Elab
namespace Dmi

/-- A message, cut to a length that is worth sending. -/
def abridged (text : String) : String :=
  if text.length > 3000 then (text.take 3000).copy ++ " …" else text

def errorsOf (messages : Array Message) : Array Message :=
  messages.filter (·.severity matches .error)

/-- The range between two positions, with `linesAbove` taken off each line number. -/
def Range.between (start stop : Position) (linesAbove : Nat) : Range :=
  ⟨start.line - linesAbove, start.column, stop.line - linesAbove, stop.column⟩

/-- What the client is told of some messages. -/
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

/-- The state below a file's header, the place where its commands begin, and Lean's messages. -/
def importHeader (input : Parser.InputContext) (options : Options := {}) (mainModule := `_stdin) :
    IO (Command.State × Parser.ModuleParserState × Array Message) := do
  let (header, place, log) ← Parser.parseHeader input
  let options := Elab.async.setIfNotSet options true
  unsafe enableInitializersExecution
  let (env, log) ← processHeader header options log input (trustLevel := 1024) (leakEnv := true)
    (mainModule := mainModule)
  return (Command.mkState env {} options, place, log.toArray)

/-- A command, with the parser's messages about it and its state afterwards. -/
structure Parsed where
  stx : Syntax
  start : String.Pos.Raw
  messages : Array Message
  next : Parser.ModuleParserState

def Parsed.isEndOfInput (command : Parsed) : Bool :=
  command.stx.isOfKind ``Parser.Command.eoi

/-- The command at `place`, with the syntax that is in scope in `state`. -/
def parse (input : Parser.InputContext) (state : Command.State)
    (place : Parser.ModuleParserState) : Parsed :=
  let { opts := options, currNamespace, openDecls, .. } := state.scopes.head!
  let context := { env := state.env, options, currNamespace, openDecls }
  let (stx, next, log) := Parser.parseCommand input context place .empty
  { stx, next, start := place.pos, messages := log.toArray }

/-- A command, elaborated. Its proofs may still be running in tasks of their own. -/
structure Step where
  command : Parsed
  state : Command.State
  tasks : Language.SnapshotTree
  /-- Empty unless they were asked for, because they are large. -/
  infoTrees : Array InfoTree

/-- The messages of a tree of tasks, in order. Lean's own walkers move between versions. -/
private partial def messagesIn (tasks : Language.SnapshotTree) (earlier : Array Message) :
    BaseIO (Array Message) :=
  tasks.children.foldlM (init := earlier ++ tasks.element.diagnostics.msgLog.unreported.toArray)
    fun all child => do messagesIn (← IO.wait child.task) all

/-- The command's messages, once its tasks have ended. The parser's come first. -/
def Step.messages (step : Step) : BaseIO (Array Message) :=
  messagesIn step.tasks step.command.messages

def messagesOf (steps : Array Step) : BaseIO (Array Message) :=
  steps.flatMapM Step.messages

/-- Elaborates `command` in `state`. What it prints becomes a message. -/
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
    fileName := input.fileName, pos := input.fileMap.toPosition command.start
    severity := .information, data := printed }
  let diagnostics ← Language.Snapshot.Diagnostics.ofMessageLog log
  return {
    command
    state := { after with messages := .empty, snapshotTasks := #[], infoState := state.infoState }
    tasks := .mk { diagnostics } after.snapshotTasks
    infoTrees := if keepInfo then after.infoState.trees.toArray else #[] }

/-- Every command from `place` on. The last step is the end of the input, which changes nothing. -/
def elaborateRest (input : Parser.InputContext) (state : Command.State)
    (place : Parser.ModuleParserState := {}) (keepInfo := false) :
    BaseIO (Command.State × Array Step) := do
  let mut (state, place, steps) := (state, place, #[])
  repeat
    let command := parse input state place
    if command.isEndOfInput then
      let tasks := .mk { diagnostics := .empty } #[]
      steps := steps.push { command, state, tasks, infoTrees := #[] }
      break
    let step ← elaborate input state command keepInfo
    (state, place, steps) := (step.state, command.next, steps.push step)
  return (state, steps)

def optionsOf (state : Command.State) : Options :=
  state.scopes.head!.opts

/-- `state`, as if a `set_option` had just been read. -/
def withOption (state : Command.State) (name : Name) (value : Bool) : Command.State :=
  { state with
    scopes := state.scopes.modifyHead fun scope =>
      { scope with opts := scope.opts.setBool name value } }

/-- Runs `action` in `env`, with no limit on its work. -/
def runMeta (env : Environment) (action : MetaM α) : IO α :=
  let context := { fileName := "", fileMap := default, maxHeartbeats := 0, maxRecDepth := 100000 }
  (·.1) <$> action.toIO context { env }

end Dmi
