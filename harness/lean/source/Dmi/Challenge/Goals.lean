module
public import Dmi.Challenge.Theorem
public import Dmi.Challenge.Submission
import Dmi.Watch.Recorder

/-!
The goals below a submission. Each is elaborated on its own, on request, with those before it as
axioms. That is what Lean would do in one pass over the file, if every goal is `ordinary`.
-/

public section
open Lean Elab
namespace Dmi

/-- The statements of a goal set, elaborated below its preamble with no submission. -/
structure StatedGoals where
  preamble : Preamble
  statements : Array Statement

/-- A goal set and a submission, ready for any goal to be proved. -/
structure Goals where
  stated : StatedGoals
  submission : Submission
  shortCuts : Bool
  theoremLines : Array Nat
  printLines : Array Nat
  /-- For each goal, the submission's environment with the earlier goals in it. -/
  environments : Array Environment

/-- Adds a statement as an axiom, unless its name is taken. -/
private def assume (env : Environment) (statement : Statement) : Environment :=
  let { name, levels, type, .. } := statement
  let declaration := .axiomDecl { name, levelParams := levels, type, isUnsafe := false }
  if env.contains name then env
  else (env.addDeclCore 0 0 declaration none (doCheck := false)).toOption.getD env

namespace Goals

def new (stated : StatedGoals) (submission : Submission) (request : ReadSubmission) : Goals :=
  let (_, environments) := stated.statements.foldl (init := (submission.state.env, #[]))
    fun (env, earlier) statement => (assume env statement, earlier.push env)
  { request with stated, submission, environments }

/-- Where a line begins in the input. Lines count from the submission's first. -/
private def startOf (goals : Goals) (line : Nat) : String.Pos.Raw :=
  goals.submission.input.fileMap.lineStart (goals.submission.file.linesAbove + line)

/-- Whether the file gives a meaning of its own to the syntax of a theorem or of `#print axioms`. -/
private def redefinesCommands (goals : Goals) : Bool :=
  let env := goals.submission.state.env
  [``Parser.Command.declaration, ``Parser.Command.printAxioms].any fun kind =>
    let meanings := (macroAttribute.getEntries env kind).map (·.declName)
      ++ (Command.commandElabAttribute.getEntries env kind).map (·.declName)
    meanings.any fun name => env.contains name && !env.isImportedConst name

/-- Whether `command` parsed with no error, as this kind, and over exactly this stretch. -/
private def isAsWritten (command : Parsed) (kind : SyntaxNodeKind) (start stop : String.Pos.Raw) :=
  command.messages.isEmpty && command.stx.isOfKind kind && command.stx.getPos? == start
    && command.next.pos == stop

/-- Elaborates the theorem of the goal at `index`, and then its `#print axioms`. -/
def prove (goals : Goals) (index : Nat)
    (watcher? : Option (BaseIO (Environment → Environment)) := none) : IO GoalProved := do
  let { stated := { preamble, statements }, submission, theoremLines, printLines, .. } := goals
  let { input, .. } := submission
  let (some asked, some env) := (statements[index]?, goals.environments[index]?)
    | throw (.userError "no such goal")
  let state := { submission.state with env }
  let start := goals.startOf theoremLines[index]!
  let stop := goals.startOf (theoremLines[index + 1]?.getD printLines[0]!)
  let printStart := goals.startOf printLines[index]!
  let printStop := (printLines[index + 1]?.map goals.startOf).getD input.endPos

  -- The command that ends the submission may take in the first theorem, or several.
  let command? := submission.next?.bind fun next =>
    if next.next.pos ≤ start then some (parse input state { pos := start })
    else if next.next.pos ≤ stop then some next else none
  let some command := command?
    | return { proof := none, printed := ← outputOf #[], ordinary := false }
  let print := parse input state { pos := printStart }
  let ordinary := isAsWritten command ``Parser.Command.declaration start stop
    && isAsWritten print ``Parser.Command.printAxioms printStart printStop
    && !goals.redefinesCommands
    -- A proof that does not run on a branch of its own can leave caches behind for the next.
    && Elab.async.get (optionsOf state)

  let thm : Theorem := {
    input, state, command, name := asked.name, asked? := (asked, preamble.state.env.toKernelEnv) }
  let checker ← if goals.shortCuts then pure preamble.checker
    else Checker.new preamble.checker.imports
  let (proof, below) ← thm.check checker (goals.shortCuts && ordinary) watcher?
  let printed ← (← elaborate input (withOption below `Elab.async false) print).messages
  return { proof, printed := ← outputOf printed, ordinary }

/-- Proves a goal, and records what the submission's marked alternatives do. -/
def watch (goals : Goals) (request : WatchGoal) : IO GoalWatched := do
  let recorder ← Watch.Recorder.new request.settings
  let proved ← goals.prove request.index recorder.install
  let { preamble, statements } := goals.stated
  let above := preamble.state.env
  let isOwn (name : Name) := goals.submission.state.env.contains name && !above.contains name
  let mentioned := statements[request.index]?.elim #[] (·.type.getUsedConstants)
  let definitions := dependenciesOf preamble.checker.imports above.toKernelEnv mentioned
  let recording ← recorder.recording isOwn
  return { proved, recording, definitions := definitions.map (·.name) }

end Goals
end Dmi
