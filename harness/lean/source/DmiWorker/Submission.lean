import Lean.Parser.Syntax
import DmiWorker.Statements

/-!
The submission, in its place in the judge's file. The rest of that file is parsed as one text,
because the end of a submission can change how the goals after it are read.
-/

open Lean Elab

namespace DmiWorker

/-- A command of the submission, elaborated. -/
structure Step where
  command : Parsed
  state : Command.State
  pending : Pending

structure Submission where
  base : Base
  /-- The base's last command, the submission and all below it. -/
  input : Parser.InputContext
  /-- The number of lines in `input` above the submission. -/
  above : Nat
  steps : Array Step := #[]
  state : Command.State
  /-- The first command that reaches into the goals, unless Lean stops before them. -/
  next? : Option Parsed := none

def Submission.firstLine (submission : Submission) (command : Parsed) : Nat :=
  (submission.input.fileMap.toPosition (command.stx.getPos?.getD command.start)).line - submission.above

def Submission.lastLine (submission : Submission) (command : Parsed) : Nat :=
  (submission.input.fileMap.toPosition (command.stx.getTailPos?.getD command.start)).line - submission.above

/-- After a syntax error, Lean may read the inside of a quotation as commands. -/
def Submission.isOnlyTacticMacros (submission : Submission) : Bool :=
  submission.steps.all fun { command, .. } =>
    command.messages.isEmpty && command.stx.isOfKind ``Parser.Command.macro && command.stx[8][1].getId == `tactic

/-- As in Lean's own server, a command with no edit in it or above it is not elaborated again. -/
private def reusable? (earlier : Submission) (edit : String.Pos.Raw) (index : Nat) (command : Parsed) : Option Step := do
  let step ← earlier.steps[index]?
  guard (command.next.pos ≤ edit && command.stx.eqWithInfo step.command.stx)
  return step

/-- `onCommand` hears the line of each command before we wait for it, which is where a hang is. -/
def submit (base : Base) (text : String) (goalsLine : Nat) (earlier? : Option Submission)
    (onCommand : Nat → BaseIO Unit) : BaseIO (Submission × Array Message) := do
  let input := inputOf (base.tail ++ text)
  let above := base.tail.foldl (fun lines c => if c == '\n' then lines + 1 else lines) 0
  let mut it : Submission := { base, input, above, state := base.beforeTail }
  let mut place : Parser.ModuleParserState := {}
  let tail := parse input base.beforeTail {}
  if tail.messages.isEmpty && it.lastLine tail == 0 then
    (it, place) := ({ it with state := base.state }, tail.next)

  let edit := earlier?.elim 0 (·.input.inputString.firstDiffPos input.inputString)
  let mut earlier? := earlier?
  let mut messages := #[]
  repeat
    let command := parse input it.state place
    place := command.next
    if command.stx.isOfKind ``Parser.Command.eoi || it.lastLine command ≥ goalsLine then
      it := { it with next? := command }
      break
    messages := messages ++ command.messages
    let mut step? := earlier?.bind (reusable? · edit it.steps.size command)
    if step?.isNone then
      earlier? := none
      onCommand (it.firstLine command)
    let step ← step?.getDM do
      let (state, pending) ← elaborate input it.state command
      return { command, state, pending }
    it := { it with steps := it.steps.push step, state := step.state }
    if Parser.isTerminalCommand command.stx then break
  for step in it.steps do
    onCommand (it.firstLine step.command)
    messages := messages ++ (← step.pending.wait)
  return (it, messages)

/-- With lines counted from 1 at the submission's first. -/
def Submission.placed (submission : Submission) (message : Message) : Message :=
  let place (position : Position) := { position with line := position.line - submission.above }
  { message with pos := place message.pos, endPos := message.endPos.map place }

end DmiWorker
