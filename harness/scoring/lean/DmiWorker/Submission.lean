import DmiWorker.Statements

/-!
The rest of the judge's file. It is parsed as one text, because the end of a submission can change
how the goals after it are read. The submission is elaborated here, and each goal on request.
-/

open Lean Elab

namespace DmiWorker

structure Goal where
  name : Name
  /-- Absent when the submission can neither change a statement nor see an earlier goal. -/
  asked? : Option Statement
  /-- The state after the submission, with the goals before this one as axioms. -/
  state : Command.State
  theoremCommands : Array Parsed
  printCommands : Array Parsed

structure Submission where
  base : Base
  input : Parser.InputContext
  goals : Array Goal

/-- The lines on which the parts of the text begin, counted from 1 at the submission's first. -/
structure Layout where
  theorems : Array Nat
  prints : Array Nat
  deriving FromJson

def Base.tailLines (base : Base) : Nat :=
  base.tail.foldl (fun lines c => if c == '\n' then lines + 1 else lines) 0

/-- The index of the last part that begins at or before `line`. -/
private def partAt (starts : Array Nat) (line : Nat) : Nat :=
  (starts.findIdx (· > line)) - 1

private def assume (state : Command.State) (statement : Statement) : Command.State :=
  let decl := .axiomDecl {
    name := statement.name, levelParams := statement.levels, type := statement.type, isUnsafe := false }
  if state.env.contains statement.name then state else
    match state.env.addDeclCore 0 0 decl none (doCheck := false) with
    | .ok env => { state with env }
    | .error _ => state

/-- `onCommand` hears the line of each command before we wait for it, which is where a hang is. -/
def submit (base : Base) (asked : Array (Name × Option Statement)) (text : String) (layout : Layout)
    (onCommand : Nat → BaseIO Unit) : BaseIO (Submission × Array Message) := do
  let input := inputOf (base.tail ++ text)
  let skipped := base.tailLines
  let lineOf (position : String.Pos.Raw) := (input.fileMap.toPosition position).line - skipped
  let firstLine (command : Parsed) := lineOf (command.stx.getPos?.getD command.start)
  let lastLine (command : Parsed) := lineOf (command.stx.getTailPos?.getD command.start)
  let goalsLine := layout.theorems[0]!

  let tail := parse input base.beforeTail {}
  let tailIsWhole := tail.messages.isEmpty && lastLine tail == 0
  let mut state := if tailIsWhole then base.state else base.beforeTail
  let mut place := if tailIsWhole then tail.next else {}
  let mut messages := #[]
  let mut unfinished : Array (Nat × Pending) := #[]
  let mut theorems : Array (Array Parsed) := .replicate asked.size #[]
  let mut prints := theorems
  repeat
    let command := parse input state place
    place := command.next
    if command.stx.isOfKind ``Parser.Command.eoi then
      messages := messages ++ command.messages
      break
    if lastLine command < goalsLine then
      onCommand (firstLine command)
      let (next, pending) ← elaborate input state command
      state := next
      messages := messages ++ command.messages
      unfinished := unfinished.push (firstLine command, pending)
    else if firstLine command < layout.prints[0]! then
      -- The parser reports the junk that it skipped together with the next command that it finds.
      let (before, own) := command.messages.partition (·.pos.line - skipped < goalsLine)
      messages := messages ++ before
      theorems := theorems.modify (partAt layout.theorems (firstLine command)) (·.push { command with messages := own })
    else
      prints := prints.modify (partAt layout.prints (firstLine command)) (·.push command)
    if Parser.isTerminalCommand command.stx then break
  for (line, pending) in unfinished do
    onCommand line
    messages := messages ++ (← pending.wait)

  let mut goals := #[]
  for (name, asked?) in asked, theoremCommands in theorems, printCommands in prints do
    goals := goals.push { name, asked?, state, theoremCommands, printCommands }
    state := asked?.elim state (assume state)
  let fromSubmission (position : Position) := { position with line := position.line - skipped }
  return ({ base, input, goals },
    messages.map fun m => { m with pos := fromSubmission m.pos, endPos := m.endPos.map fromSubmission })

end DmiWorker
