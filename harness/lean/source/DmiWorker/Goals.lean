import DmiWorker.Submission

/-! The judge's file below the submission, parsed and sorted by goal. Each goal is elaborated on request. -/

open Lean Elab

namespace DmiWorker

structure Goal where
  base : Base
  input : Parser.InputContext
  name : Name
  /-- Absent when the submission can neither change a statement nor see an earlier goal. -/
  asked? : Option Statement
  /-- The state after the submission, with the goals before this one as axioms. -/
  state : Command.State
  theoremCommands : Array Parsed
  /-- Absent when nothing in the file can change how axioms are printed. -/
  printCommands? : Option (Array Parsed)

/-- The lines on which the parts of the text begin, counted from 1 at the submission's first. -/
structure Layout where
  theorems : Array Nat
  prints : Array Nat
  deriving FromJson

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

/-- Also gives the parser's complaints that are the submission's own. -/
private def parsedInTurn (submission : Submission) (layout : Layout) (asked : Array (Name × Option Statement)) :
    Array (Thunk Goal) × Array Message := Id.run do
  let { base, input, above, .. } := submission
  let mut messages := #[]
  let mut theorems : Array (Array Parsed) := .replicate asked.size #[]
  let mut prints := theorems
  let mut next? := submission.next?
  while let some command := next? do
    let line := submission.firstLine command
    if command.stx.isOfKind ``Parser.Command.eoi then
      messages := messages ++ command.messages
    else if line < layout.prints[0]! then
      -- The parser reports the junk that it skipped together with the next command that it finds.
      let (before, own) := command.messages.partition (·.pos.line - above < layout.theorems[0]!)
      messages := messages ++ before
      theorems := theorems.modify (partAt layout.theorems line) (·.push { command with messages := own })
    else
      prints := prints.modify (partAt layout.prints line) (·.push command)
    next? := if Parser.isTerminalCommand command.stx then none else parse input submission.state command.next

  let mut state := submission.state
  let mut goals := #[]
  for (name, asked?) in asked, theoremCommands in theorems, printCommands in prints do
    goals := goals.push (.pure { base, input, name, asked?, state, theoremCommands, printCommands? := printCommands })
    state := asked?.elim state (assume state)
  return (goals, messages)

/-- For statements known to parse, under a submission that adds no notation. The first verdict comes sooner. -/
private def parsedOnDemand (submission : Submission) (layout : Layout) (names : Array Name) : Array (Thunk Goal) :=
  let { base, input, above, state, .. } := submission
  names.mapIdx fun index name => .mk fun _ => {
    base, input, name, asked? := none, state, printCommands? := none
    theoremCommands := #[parse input state { pos := input.fileMap.lineStart (above + layout.theorems[index]!) }] }

def Submission.goals (submission : Submission) (layout : Layout) (names : Array Name)
    (asked? : Option (Array Statement)) : Array (Thunk Goal) × Array Message :=
  let startsCleanly := submission.next?.any fun first =>
    first.messages.isEmpty && submission.firstLine first == layout.theorems[0]!
  if asked?.isNone && startsCleanly then (parsedOnDemand submission layout names, #[])
  else parsedInTurn submission layout (names.mapIdx fun index name => (name, asked?.bind (·[index]?)))

end DmiWorker
