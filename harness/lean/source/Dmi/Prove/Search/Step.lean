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

/-- Fails if the proof rests on a declaration to avoid, or on any but the standard axioms. -/
partial def checkTrust (proof : Expr) : SearchM Unit := do
  let { config, start, trusting, .. } ← read
  for name in proof.getUsedConstants do
    if let some avoided := config.avoid.find? fun avoided =>
        avoided == name || name.isInternalDetail && avoided == name.getPrefix then
      unless trusting do throwError "uses {name}"
      modify fun state => { state with trusted := state.trusted.insert avoided }
    else if start.contains name then
      unless ← isSound name do throwError "uses {name}"
    else unless (← get).lemmas.any (·.name == name) || isReservedName start name do
      let info ← getConstInfo name
      if info matches .axiomInfo _ then throwError "uses {name}"
      (info.value? (allowOpaque := true)).forM checkTrust

/-- Runs the tactics on a copy of the goal, and returns the goals that they leave. -/
def runText (goal : MVarId) (text : String) : SearchM (List MVarId) := goal.withContext do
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
  checkTrust proof
  -- The cases are proved apart, so none may hold a value for another to choose.
  for next in goals do
    unless ← next.withContext (do isProp (← next.getType)) do throwError "left data"
  return goals

/-- The goals that the step leaves, or `none` if it fails. The goal itself stays open. -/
public def Step.run (step : Step) (goal : MVarId) : SearchM (Option (Array Case)) := do
  let text := step.text
  if let some (limit, cases) := (← get).steps[(goal, text)]? then
    if cases.isSome || step.heartbeats ≤ limit then return cases
  let limit := min step.heartbeats (← remaining)
  if limit == 0 then return none
  let (saved, before) := (← Term.saveState, ← IO.getNumHeartbeats)
  let cases ← capped limit do (← runText goal text).toArray.mapM (nameVariables ·)
  if cases.all (·.isEmpty) then saved.restore
  let spent := ((← IO.getNumHeartbeats) - before) / 1000
  log do return m!"    {spent} {cases.map (·.size)} {text}"
  -- A step that failed with heartbeats to spare would fail with more.
  let limit := if 2 * spent < limit then 1000000 else limit
  modify fun state => { state with steps := state.steps.insert (goal, text) (limit, cases) }
  return cases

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
    guard (← runText goal step.text).isEmpty
    (← Core.getMessageLog).toArray.mapM (·.data.toString)
  saved.restore
  log (pure m!"    {messages} {step.text}")
  let some messages := messages | return none
  let offered := messages.filterMap suggestion?
  if offered.isEmpty then return some { step }
  anyCloses (offered.map ({ step with tactic := · })) goal

end Dmi.Search
