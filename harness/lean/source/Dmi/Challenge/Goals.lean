module
public import Dmi.Challenge.Theorem
public import Dmi.Challenge.Submission

/-!
The goals below a submission. Each is elaborated on its own, on request, with those before it as axioms.
That is what Lean would do in one pass over the file, provided that every goal is `ordinary`.
-/

public section
open Lean Elab
namespace Dmi

structure StatedGoals where
  preamble : Preamble
  statements : Array Statement

structure Goals where
  stated : StatedGoals
  submission : Submission
  shortCuts : Bool
  instrumented : Bool
  theoremLines : Array Nat
  printLines : Array Nat
  /-- For each goal, the submission's environment with the earlier goals in it. -/
  environments : Array Environment

private def assume (env : Environment) (statement : Statement) : Environment :=
  let declaration := .axiomDecl {
    name := statement.name, levelParams := statement.levels, type := statement.type, isUnsafe := false }
  if env.contains statement.name then env else (env.addDeclCore 0 0 declaration none (doCheck := false)).toOption.getD env

def Goals.new (stated : StatedGoals) (submission : Submission) (request : ReadSubmission) : Goals :=
  let start := (submission.state.env, #[])
  let (_, environments) := stated.statements.foldl (init := start) fun (env, earlier) statement =>
    (assume env statement, earlier.push env)
  { request with stated, submission, environments }

private def Goals.startOf (goals : Goals) (line : Nat) : String.Pos.Raw :=
  goals.submission.input.fileMap.lineStart (goals.submission.origin.linesAbove + line)

/-- Whether the file gives a meaning of its own to the syntax of a theorem or of `#print axioms`. -/
private def redefinesCommands (goals : Goals) : Bool :=
  let env := goals.submission.state.env
  [``Parser.Command.declaration, ``Parser.Command.printAxioms].any fun kind =>
    let meanings := (macroAttribute.getEntries env kind).map (·.declName)
      ++ (Command.commandElabAttribute.getEntries env kind).map (·.declName)
    meanings.any fun name => env.contains name && !env.isImportedConst name

def Goals.prove (goals : Goals) (request : ProveGoal) (watcher? : Option (BaseIO (Environment → Environment)) := none) :
    IO GoalProved := do
  let { stated := { preamble, statements }, submission, theoremLines, printLines, .. } := goals
  let { input, .. } := submission
  let index := request.index
  let (some asked, some env) := (statements[index]?, goals.environments[index]?) | throw (.userError "no such goal")
  let state := { submission.state with env }
  let (start, stop) := (goals.startOf theoremLines[index]!, goals.startOf (theoremLines[index + 1]?.getD printLines[0]!))
  let printStart := goals.startOf printLines[index]!
  let printStop := (printLines[index + 1]?.map goals.startOf).getD input.endPos

  -- The command that ends the submission may take in the first theorem, or several.
  let command? := submission.next?.bind fun next =>
    if next.next.pos ≤ start then some (parse input state { pos := start })
    else if next.next.pos ≤ stop then some next else none
  let some command := command?
    | return { proof := none, printed := ← outputOf #[], ordinary := false, alternativeRuns := #[] }
  let print := parse input state { pos := printStart }
  let isAsWritten (command : Parsed) (kind : SyntaxNodeKind) (start stop : String.Pos.Raw) :=
    command.messages.isEmpty && command.stx.isOfKind kind && command.stx.getPos? == start && command.next.pos == stop
  let ordinary := isAsWritten command ``Parser.Command.declaration start stop
    && isAsWritten print ``Parser.Command.printAxioms printStart printStop && !redefinesCommands goals
    -- A proof that does not run on a branch of its own can leave caches behind for the next.
    && Elab.async.get (optionsOf state)

  let runs ← IO.mkRef #[]
  let watcher? := watcher? <|>
    if goals.instrumented then some (do runs.set #[]; watchAlternatives request.skipped runs) else none
  let it : Theorem := { input, state, command, name := asked.name, asked? := (asked, preamble.state.env.toKernelEnv) }
  let checker ← if goals.shortCuts then pure preamble.checker else Checker.new preamble.checker.imports
  let (proof, after) ← it.check checker (goals.shortCuts && ordinary) watcher?
  let printed ← (← elaborate input (withOption after `Elab.async false) print).messages
  let alternativeRuns ← (← runs.get).mapM fun (alternative, nested, seen) =>
    return { seen with alternative, nested, message := abridged (← seen.message.toString) }
  return { proof, printed := ← outputOf printed, ordinary, alternativeRuns }

end Dmi
