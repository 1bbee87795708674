module

public import Dmi.Prove.Search.Basic
import Dmi.Prove.Search.Names

/-! Running one step. A step is text, parsed in the user's environment, so what is run is what is
written, and a tactic that the project does not import just fails. -/

namespace Dmi.Search
open Lean Meta Elab

/-- Whether the constant rests on Lean's three standard axioms alone. -/
public def isSound (name : Name) : SearchM Bool := do
  if let some known := (← get).sound[name]? then return known
  let sound := (← collectAxioms name).all [``propext, ``Classical.choice, ``Quot.sound].contains
  modify fun state => { state with sound := state.sound.insert name sound }
  return sound

/-- The constants in the proof, and in the auxiliary lemmas that were made for it. -/
partial def constantsIn (proof : Expr) : SearchM (Array Name) := do
  let start := (← read).start
  proof.getUsedConstants.flatMapM fun name => do
    if start.contains name || isReservedName start name then return #[name]
    let some value := (← getConstInfo name).value? (allowOpaque := true) | return #[name]
    return (← constantsIn value).push name

/-- The declaration to avoid that the constant is, or that it was derived from. -/
public def avoided? (name : Name) : SearchM (Option Name) :=
  return (← read).config.avoid.find? fun avoided =>
    avoided == name || name.isInternalDetail && avoided == name.getPrefix

/-- Whether a proof may use the constant. -/
def isTrusted (name : Name) : SearchM Bool := do
  if let some avoided ← avoided? name then return (← read).trusted.contains avoided
  if (← read).start.contains name then return ← isSound name
  return (← get).lemmas.any (·.name == name) || !(← getConstInfo name) matches .axiomInfo _

/-- Runs the tactics on a copy of the goal, and returns the goals that they leave and the constants
that they use. -/
def runText (goal : MVarId) (text : String) :
    SearchM (List MVarId × Array Name) := goal.withContext do
  let input := "(" ++ text.replace "\n" "\n " ++ ")"
  let tactic ← ofExcept (Parser.runParserCategory (← getEnv) `tactic input)
  let copy ← mkFreshExprSyntheticOpaqueMVar (← goal.getType)
  Core.resetMessageLog
  let goals ← withTheReader Core.Context ({ · with fileMap := input.toFileMap, ref := tactic }) <|
    Term.withoutErrToSorry <| Tactic.run copy.mvarId! <| Tactic.withoutRecover do
      Tactic.evalTactic tactic
      Term.synthesizeSyntheticMVarsNoPostponing
  if (← Core.getMessageLog).hasErrors then throwError "logged an error"
  let proof ← instantiateMVars copy
  if goals.isEmpty && proof.hasExprMVar then throwError "left a hole"
  let used ← constantsIn proof
  unless ← used.allM isTrusted do throwError "rests on an axiom"
  -- The cases are proved apart, so none may hold a value for another to choose.
  for next in goals do
    unless ← next.withContext (do isProp (← next.getType)) do throwError "left data"
  return (goals, used)

/-- What the step does to the goal, which stays open. A step is run once for each goal. -/
public def Step.record (step : Step) (goal : MVarId) : SearchM Run := do
  let text := step.text
  if let some run := (← get).runs[(goal, text)]? then
    -- A step that failed with heartbeats to spare would fail with more.
    if run.cases.isSome || step.heartbeats ≤ run.limit || 2 * run.spent < run.limit then return run
  let limit := min step.heartbeats (← remaining)
  if limit == 0 then return { cases := none, limit, spent := 0 }
  let (saved, before) := (← Term.saveState, ← IO.getNumHeartbeats)
  let outcome ← capped limit do
    let (goals, used) ← runText goal text
    return (← goals.toArray.mapM (nameVariables ·), used)
  if outcome.all (·.1.isEmpty) then saved.restore
  let spent := ((← IO.getNumHeartbeats) - before) / 1000
  let run : Run :=
    { cases := outcome.map (·.1), used := (outcome.map (·.2)).getD #[], limit, spent }
  log do return m!"    {spent} {run.cases.map (·.size)} {text}"
  modify fun state => { state with runs := state.runs.insert (goal, text) run }
  return run

/-- The goals that the step leaves, or `none` if it fails. -/
public def Step.run (step : Step) (goal : MVarId) : SearchM (Option (Array Case)) :=
  return (← step.record goal).cases

/-- Runs the step, and the prover on each goal that it leaves. -/
public def Step.andThen (step : Step) (next : Prover) : Prover := fun goal => do
  let some cases ← step.run goal | return none
  let mut proved := #[]
  for case in cases do
    let some script ← next case.goal | return none
    proved := proved.push (case, script)
  return some { step, cases := proved }

/-- Proves the goal by this step alone. -/
public def Step.closes (step : Step) : Prover := step.andThen fun _ => pure none

/-- Proves the goal by the first of the steps that closes it. -/
public def anyCloses (steps : Array Step) : Prover := firstOf (steps.toList.map (·.closes))

/-- Runs the script again, on a goal that may differ from the one that it was found for. -/
public partial def Script.replay (script : Script) : Prover := fun goal => do
  let some cases ← script.step.run goal | return none
  if cases.isEmpty then return some { step := script.step }
  if cases.size != script.cases.size then return none
  let mut proved := #[]
  for case in cases, (_, next) in script.cases do
    let some next ← next.replay case.goal | return none
    proved := proved.push (case, next)
  return some { script with cases := proved }

/-- The constants that the script's proof of the goal uses. -/
public partial def Script.used (script : Script) (goal : MVarId) : SearchM (Array Name) :=
  return (← script.step.record goal).used ++
    (← script.cases.flatMapM fun (case, next) => next.used case.goal)

/-- The first thing that a message offers under "Try this". -/
def suggestion? (message : String) : Option String := do
  guard (message.startsWith "Try th")
  let offered ← (message.splitOn "[apply] ")[1]?
  let lines := offered.trimAscii.toString.splitOn "\n  "
  return "\n".intercalate (lines.filter (!·.startsWith "--"))

/-- Proves the goal by a tactic that may be a search, such as `exact?`, and keeps what it found. -/
public def Step.suggests (step : Step) : Prover := fun goal => do
  let saved ← Term.saveState
  let messages ← capped step.heartbeats do
    guard (← runText goal step.text).1.isEmpty
    (← Core.getMessageLog).toArray.mapM (·.data.toString)
  saved.restore
  log (pure m!"    {messages} {step.text}")
  let some messages := messages | return none
  let offered := messages.filterMap suggestion?
  if offered.isEmpty then return some { step }
  anyCloses (offered.map ({ step with tactic := · })) goal

end Dmi.Search
