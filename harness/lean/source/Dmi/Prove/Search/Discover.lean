module

public import Dmi.Prove.Search.Agenda
import Dmi.Prove.Search.Conjecture
import Dmi.Prove.Search.Laws
import Dmi.Prove.Search.Lemma
import Dmi.Prove.Search.Portfolio

/-! Proving a goal with new lemmas. A conjecture is tried by one induction. If that fails, its stuck
cases suggest further conjectures, and it is tried again whenever one of them is proved. -/

namespace Dmi.Search
open Lean Meta

public abbrev DiscoverM := StateRefT Agenda SearchM

/-- Keeps the prover's proof of a goal, so that later tries need not find it again. -/
def remembering (prover : Prover) : Prover := fun goal => do
  if let some script := (← get).proofs[goal]? then return script
  let some script ← prover goal | return none
  modify fun state => { state with proofs := state.proofs.insert goal script }
  return script

/-- One try at a goal, from the present facts. -/
def attempt (ways := 3) : Prover := firstOf [close, byInduction ways (remembering (settle 2))]

/-- The goal as a statement, as it is and as `simp` leaves it, and each also turned round. -/
def wordings (goal : MVarId) : SearchM (List Expr) := do
  [goal, ← simplified goal].flatMapM fun goal => goal.withContext do
    let claim ← Claim.ofGoal goal
    return [← claim.statement, ← claim.flipped.statement]

def suggest (parent : Nat) (statement : Expr) (cost : Nat) : DiscoverM Unit := do
  let goal ← withLCtx {} #[] <| forallTelescope statement fun _ conclusion =>
    return (← mkFreshExprSyntheticOpaqueMVar conclusion).mvarId!
  let cache ← (← read).config.cache.mapM (·.get)
  let cost := if cache.any (·.failed.contains statement) then cost + 4 else cost
  modify (·.suggest parent { statement, goal, cost })

/-- Adds the conjectures that the stuck cases of conjecture `i` suggest. -/
def study (i : Nat) : DiscoverM Unit := do
  let { goal, cost, .. } := (← get)[i]!
  let wordings := (← capped 2000 (wordings goal)).getD []
  modify (·.modify i fun old => { old with status := .waiting, wordings := wordings ++ old.wordings })
  for (stuck, distance) in ← within 5000 (stuckGoals goal) do
    for (statement, own) in (← capped 10000 (conjecturesAt stuck (← get)[0]!.statement)).getD #[] do
      suggest i statement (cost * 2 / 3 + distance + own)

/-- Whether the statement adds nothing to the facts, or fails under more tests. -/
def isUseless (conjecture : Conjecture) : SearchM Bool := do
  (return (← simplifying (fun _ => pure none) true conjecture.goal).isSome) <||>
    return (← verdictOn conjecture.statement (thorough := true)) == .refuted

/-- Tries to make a lemma of conjecture `i`. -/
def establish (i : Nat) : DiscoverM Unit := do
  let conjecture@{ statement, goal, tries, .. } := (← get)[i]!
  let drop : DiscoverM Unit := modify (·.modify i ({ · with status := .useless }))
  if ← isUseless conjecture then return ← drop
  let some script ← within (4000 + 1000 * tries) (attempt (if tries == 0 then 2 else 3) goal)
    | modify (·.failed i)
  unless ← addLemma statement (some ({ goal }, script)) do return ← drop
  log do return m!"PROVED {statement}"
  let triggers := ((← getThe State).facts.back?.map (·.triggers)).getD #[]
  let bearsOn ← (← get).mapM fun other => do
    let definitions ← ownDefinitions other.statement.getUsedConstants
    return triggers.all fun name => definitions.any (·.name == name)
  modify (·.proved i bearsOn)

/-- Works through the agenda until the goal is proved, or nothing or no budget is left. -/
partial def work : DiscoverM (Option Script) := do
  if ← exhausted then return none
  let some i := (← get).next? | return none
  let { statement, goal, status, due, .. } := (← get)[i]!
  log do return m!"{if status == .toStudy then "study" else "try"} {i} at {due}: {statement}"
  if status == .toStudy then study i
  else if i != 0 then establish i
  else if let some script ← within 6000 (attempt 4 goal) then return script
  else modify (·.failed 0)
  work

/-- The lemmas of the file's earlier goals that are about this goal's definitions. -/
def earlierLemmas (statement : Expr) : SearchM (Array Expr) := do
  let some cache := (← read).config.cache | return #[]
  let definitions := (← ownDefinitions statement.getUsedConstants).map (·.name)
  let env ← getEnv
  (← cache.get).proved.filterM fun lemma => lemma.getUsedConstants.allM fun name =>
    pure (env.contains name) <&&>
      return !isOwn env name || definitions.contains name || (← definition? name).isNone

/-- Proves the goal with lemmas. The goal has nothing left to introduce. -/
public def discover (goal : MVarId) : DiscoverM (Option Script) := do
  let some statement ← capped 1000 (goal.withContext do (← Claim.ofGoal goal).statement) | return none
  set #[{ statement, goal, cost := 0, status := .toStudy, due := 2, tries := 1 : Conjecture }]
  for recognition in (← capped 10000 (recognitions goal)).getD #[] do suggest 0 recognition 0
  for lemma in ← earlierLemmas statement do suggest 0 lemma 3
  let script ← work
  let agenda := (← get).extract 1
  if let some cache := (← read).config.cache then cache.modify fun { proved, failed } => {
    proved := proved ++ (agenda.filter (·.status == .proved)).map (·.statement) |>.toList.eraseDups.toArray
    failed := failed.insertMany ((agenda.filter fun c => c.isOpen && c.tries > 1).map (·.statement)) }
  return script

/-- A proof of the goal that may suppose the best of the conjectures that it suggested. -/
public def supposing (agenda : Agenda) : Prover := fun goal => do
  let nearest := agenda.extract 1 |>.filter fun other => other.isOpen && other.parents.contains 0
  if let some script ← within 2000 (attempt 1 goal) then return script
  ((nearest.insertionSort (·.cost < ·.cost)).take 6).findSomeM? fun { statement, .. } => do
    unless (← verdictOn statement (thorough := true)) == .likely do return none
    if ← addLemma statement none then within 2000 (attempt 2 goal) else return none

end Dmi.Search
