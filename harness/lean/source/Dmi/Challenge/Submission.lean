module
public import Dmi.Challenge.Names
public import Dmi.Challenge.Statements

/-!
A submission, in its place between the commands above it and the goals below. All three are parsed as
one text, because each can run on into the next.
-/

public section
open Lean Elab
namespace Dmi

/-- The commands that stand above a submission. -/
structure Preamble where
  checker : Checker
  state : Command.State
  /-- The text of the last command, which a submission's first words may continue. -/
  lastCommand : String := ""
  beforeLastCommand : Command.State := state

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

structure Submission where
  /-- The preamble's last command, the submission and all below it. -/
  input : Parser.InputContext
  origin : Origin
  steps : Array Step := #[]
  state : Command.State
  /-- The first command that reaches into the goals, unless Lean stops before them. -/
  next? : Option Parsed := none

/-- As in Lean's own server, a command with no edit in it or above it is not elaborated again. -/
private def reusable? (earlier : Submission) (edit : String.Pos.Raw) (index : Nat) (command : Parsed) : Option Step := do
  let step ← earlier.steps[index]?
  guard (command.next.pos ≤ edit && command.stx.eqWithInfo step.command.stx)
  return { step with command }

/-- `onLine` hears the line of each command before we wait for it, which is where a hang is. -/
def readSubmission (preamble : Preamble) (request : ReadSubmission) (earlier? : Option Submission)
    (onLine : Nat → BaseIO Unit) : IO (Submission × SubmissionRead) := do
  let input := inputOf (preamble.lastCommand ++ request.text)
  let linesAbove := preamble.lastCommand.foldl (fun lines c => if c == '\n' then lines + 1 else lines) 0
  let origin : Origin := { fileMap := input.fileMap, linesAbove }
  let mut it : Submission := { input, origin, state := preamble.beforeLastCommand }
  let mut place : Parser.ModuleParserState := {}
  let last := parse input preamble.beforeLastCommand {}
  if last.messages.isEmpty && (origin.range last.stx).endLine == 0 then
    (it, place) := ({ it with state := preamble.state }, last.next)

  let edit := earlier?.elim 0 (·.input.inputString.firstDiffPos input.inputString)
  let mut earlier? := earlier?
  let mut alternatives := #[]
  let goalsLine := request.theoremLines[0]!
  let mut beforeGoals := #[]
  repeat
    let mut command := parse input it.state place
    place := command.next
    if command.isEndOfInput || (origin.range command.stx).endLine ≥ goalsLine then
      -- The parser reports the text that it skipped together with the next command that it finds.
      let (before, own) := command.messages.partition (command.isEndOfInput || ·.pos.line - linesAbove < goalsLine)
      beforeGoals := before
      it := { it with next? := if command.isEndOfInput then none else some { command with messages := own } }
      break
    if request.instrumented then
      let (stx, found) := markAlternatives origin command.stx
      (command, alternatives) := ({ command with stx }, alternatives ++ found)
    let step? := earlier?.bind (reusable? · edit it.steps.size command)
    if step?.isNone then
      earlier? := none
      onLine (origin.range command.stx).line
    let step ← step?.getDM (elaborate input it.state command)
    it := { it with steps := it.steps.push step, state := step.state }
    if Parser.isTerminalCommand command.stx then break

  let commandLines := it.steps.map (origin.range ·.command.stx |>.line)
  let mut messages := #[]
  let mut unknown := #[]
  for step in it.steps, line in commandLines do
    onLine line
    let said ← step.messages
    messages := messages ++ said
    if (errorsOf said).isEmpty && unknown.size < 10 then unknown := unknown ++ (← unknownNames origin step it.state)
  return (it, {
    output := ← outputOf (messages ++ beforeGoals) linesAbove, commandLines, unknownNames := unknown
    preambleNames := it.steps.flatMap (preambleNames origin preamble.checker.imports preamble.state.env.toKernelEnv)
    maxHeartbeats := maxHeartbeats.get (optionsOf it.state), alternatives })

end Dmi
