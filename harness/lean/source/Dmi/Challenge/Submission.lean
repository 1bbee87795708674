module
public import Dmi.Challenge.Names
public import Dmi.Challenge.Statements

/-!
A submission, in its place between the commands above it and the goals below. All three are parsed
as one text, because each can run on into the next.
-/

public section
open Lean Elab
namespace Dmi
open Watch

/-- The commands that stand above a submission. -/
structure Preamble where
  checker : Checker
  state : Command.State
  /-- The text of the last command, which a submission's first words may continue. -/
  lastCommand : String := ""
  beforeLastCommand : Command.State := state

/-- Elaborates `text` as further commands of the preamble. -/
def Preamble.extend (above : Preamble) (text : String) : BaseIO (Preamble × CommandsRead) := do
  let input := inputOf text
  let (state, steps) ← elaborateRest input above.state
  let commands := steps.pop
  let lastStart := commands.back?.elim 0 (·.command.start)
  let preamble := { above with
    state
    lastCommand := lastStart.extract input.inputString input.inputString.rawEndPos
    beforeLastCommand := commands.pop.back?.elim above.state (·.state) }
  let exits := commands.any (Parser.isTerminalCommand ·.command.stx)
  return (preamble, { output := ← outputOf (← messagesOf steps), exits })

/-- A submission whose commands have been elaborated. -/
structure Submission where
  /-- The preamble's last command, the submission and all below it. -/
  input : Parser.InputContext
  /-- Where the submission is in `input`. -/
  file : EmbeddedFile
  steps : Array Step := #[]
  state : Command.State
  /-- The first command that reaches into the goals, unless Lean stops before them. -/
  next? : Option Parsed := none

/-- The earlier result of a command with no edit in it or above it, as Lean's server reuses one. -/
private def reusable? (earlier : Submission) (edit : String.Pos.Raw) (index : Nat)
    (command : Parsed) : Option Step := do
  let step ← earlier.steps[index]?
  guard (command.next.pos ≤ edit && command.stx.eqWithInfo step.command.stx)
  return { step with command }

/-- Elaborates a submission. `onLine` hears each command's line first, which locates a hang. -/
def readSubmission (preamble : Preamble) (request : ReadSubmission) (earlier? : Option Submission)
    (onLine : Nat → BaseIO Unit) : IO (Submission × SubmissionRead) := do
  let input := inputOf (preamble.lastCommand ++ request.text)
  let linesAbove := preamble.lastCommand.toList.count '\n'
  let file : EmbeddedFile := { fileMap := input.fileMap, linesAbove }
  let mut result : Submission := { input, file, state := preamble.beforeLastCommand }
  let mut parser : Parser.ModuleParserState := {}
  let last := parse input preamble.beforeLastCommand {}
  if last.messages.isEmpty && (file.range last.stx).endLine == 0 then
    (result, parser) := ({ result with state := preamble.state }, last.next)

  let edit := earlier?.elim 0 (·.input.inputString.firstDiffPos input.inputString)
  let mut earlier? := earlier?
  let mut alternatives := #[]
  let goalsLine := request.theoremLines[0]!
  let mut beforeGoals := #[]
  repeat
    let mut command := parse input result.state parser
    parser := command.next
    if command.isEndOfInput || (file.range command.stx).endLine ≥ goalsLine then
      -- The parser reports the text that it skipped together with the next command that it finds.
      let (before, own) := command.messages.partition fun message =>
        command.isEndOfInput || message.pos.line - linesAbove < goalsLine
      beforeGoals := before
      unless command.isEndOfInput do
        result := { result with next? := some { command with messages := own } }
      break
    if request.markAlternatives then
      let (stx, found) := markAlternatives file command.stx
      (command, alternatives) := ({ command with stx }, alternatives ++ found)
    let step? := earlier?.bind (reusable? · edit result.steps.size command)
    if step?.isNone then
      earlier? := none
      onLine (file.range command.stx).line
    let step ← step?.getDM (elaborate input result.state command)
    result := { result with steps := result.steps.push step, state := step.state }
    if Parser.isTerminalCommand command.stx then break

  let commandLines := result.steps.map (file.range ·.command.stx |>.line)
  let mut messages := #[]
  let mut unknown := #[]
  for step in result.steps, line in commandLines do
    onLine line
    let said ← step.messages
    messages := messages ++ said
    if (errorsOf said).isEmpty && unknown.size < 10 then
      unknown := unknown ++ (← unknownNames file step result.state)
  let namesIn := preambleNames file preamble.checker.imports preamble.state.env.toKernelEnv
  return (result, {
    output := ← outputOf (messages ++ beforeGoals) linesAbove, commandLines, unknownNames := unknown
    preambleNames := result.steps.flatMap namesIn
    maxHeartbeats := maxHeartbeats.get (optionsOf result.state), alternatives })

end Dmi
