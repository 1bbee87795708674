module

public import Dmi.Prove.Search.Agenda
import Dmi.Prove.Refute
import Dmi.Prove.Search.Conjecture
import Dmi.Prove.Search.Laws
import Dmi.Prove.Search.Lemma
import Dmi.Prove.Search.Portfolio
import Dmi.Prove.Search.Relatives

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
def attempt (ways : Nat) : Prover :=
  firstOf [close, byInduction ways (remembering (settle 2)),
    fun goal => do if ← isAboutRecursion goal then return none else settle 3 (ways := 2) goal]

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

/-- Adds the conjectures that a stuck goal suggests for conjecture `i`. -/
def suggestAt (i : Nat) (stuck : MVarId) (distance : Nat) : DiscoverM Unit := do
  let base := (← get)[i]!.cost * 2 / 3 + distance
  for (statement, cost) in (← capped 10000 (conjecturesAt stuck (← get)[0]!.statement)).getD #[] do
    suggest i statement (base + cost)
  if let some (some both) ← capped 1500 (jointly? (← simplified (← get)[i]!.goal) stuck) then
    suggest i both (base + 2)

def study (i : Nat) : DiscoverM Unit := do
  let goal := (← get)[i]!.goal
  let wordings := (← capped 2000 (wordings goal)).getD []
  modify (·.modify i fun old =>
    { old with status := .toStudyCases, due := old.due + 2, wordings := wordings ++ old.wordings })
  suggestAt i (← simplified goal) 0

def studyCases (i : Nat) : DiscoverM Unit := do
  modify (·.modify i fun old => if old.hasInsisted then { old with status := .waiting }
    else { old with status := .toInsist, due := old.due + 8 })
  for (stuck, distance) in ← within 5000 (stuckGoals (← get)[i]!.goal) do suggestAt i stuck distance

/-- Whether the statement adds nothing to the facts, or fails under more tests. -/
def isUseless (conjecture : Conjecture) : SearchM Bool := do
  (return (← simplifying (fun _ => pure none) true conjecture.goal).isSome) <||>
    return (← verdictOn conjecture.statement (thorough := true)) == .refuted

/-- The one try at conjecture `i` that has more case splits. -/
def insist (i : Nat) : DiscoverM (Option Script) := do
  let { goal, hasInsisted, .. } := (← get)[i]!
  if hasInsisted then return none
  modify (·.modify i ({ · with hasInsisted := true }))
  within 7000 (byInduction 3 (remembering (settle 4 (ways := 2))) goal)

/-- Tries conjecture `i`, and notes it if that fails. -/
def tryConjecture (i : Nat) : DiscoverM (Option Script) := do
  let { goal, tries, status, .. } := (← get)[i]!
  if status == .toInsist then
    modify (·.modify i ({ · with status := .waiting }))
    return ← insist i
  let before ← IO.getNumHeartbeats
  let script ← within (4000 + 1000 * tries) (attempt (if tries == 0 then 2 else 3) goal)
  let effort := ((← IO.getNumHeartbeats) - before) / 1000
  if script.isNone then modify (·.failed i effort)
  return script

/-- Tries to make a lemma of conjecture `i`. -/
def establish (i : Nat) : DiscoverM Unit := do
  let conjecture@{ statement, goal, .. } := (← get)[i]!
  let drop : DiscoverM Unit := modify (·.modify i ({ · with status := .useless }))
  if ← isUseless conjecture then return ← drop
  let some script ← tryConjecture i | return
  unless ← addLemma statement (some ({ goal }, script)) do return ← drop
  log do return m!"PROVED {statement}"
  let triggers := ((← getThe State).facts.back?.map (·.triggers)).getD #[]
  let bearsOn ← (← get).mapM fun other => do
    let definitions ← ownDefinitions other.statement.getUsedConstants
    return triggers.all fun name => definitions.any (·.name == name)
  modify (·.proved i bearsOn)

/-- The rank at which what stuck cases suggest has become less promising than exploring. -/
def explorationRank := 11

def explore : DiscoverM Unit := do
  for statement in (← capped 15000 (explorations (← get)[0]!.goal)).getD #[] do
    suggest 0 statement (explorationRank - 3 + (← capped 500 (costOf statement)).getD 100)

/-- Works through the agenda until the goal is proved, or nothing or no budget is left. -/
partial def work (explored slowTried : Bool) : DiscoverM (Option Script) := do
  if ← exhausted then return none
  let agenda ← get
  if !explored && agenda.next?.all (agenda[·]!.due ≥ explorationRank) then
    explore
    return ← work true slowTried
  let isHalfway := (← read).deadline - (← now) < (← read).config.milliseconds / 3
  if !slowTried && (isHalfway || agenda.next?.isNone) then
    if let some script ← insist 0 then return script
    if let some script ← slowProvers agenda[0]!.goal then return script
    return ← work explored true
  let some i := agenda.next? | return none
  let { statement, status, due, .. } := agenda[i]!
  let isStudy := status == .toStudy || status == .toStudyCases
  log do return m!"{if isStudy then "study" else "try"} {i} at {due}: {statement}"
  if status == .toStudy then study i
  else if status == .toStudyCases then studyCases i
  else if i != 0 then establish i
  else if let some script ← tryConjecture 0 then return script
  work explored slowTried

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
  let some statement ← capped 1000 (goal.withContext do (← Claim.ofGoal goal).statement)
    | return none
  set #[{ statement, goal, cost := 0, status := .toStudy, due := 2, tries := 1 : Conjecture }]
  for recognition in (← capped 10000 (recognitions goal)).getD #[] do
    -- An order of neighbours is mostly easier to keep than one of all pairs.
    suggest 0 recognition (if recognition.getUsedConstants.contains ``List.Pairwise then 9 else 0)
  for law in (← capped 1000 (transitivities goal)).getD #[] do suggest 0 law 7
  for law in (← capped 1000 (do recurrences (← simplified goal))).getD #[] do suggest 0 law 1
  for lemma in ← earlierLemmas statement do suggest 0 lemma 3
  let script ← work (explored := false) (slowTried := !(← isAboutRecursion goal))
  let agenda := (← get).extract 1
  let those (test : Conjecture → Bool) := (agenda.filter test).map (·.statement)
  if let some cache := (← read).config.cache then cache.modify fun { proved, failed } => {
    proved := proved ++ (those (·.status == .proved)).filter (!proved.contains ·)
    failed := failed.insertMany (those fun other => other.isOpen && other.tries > 1) }
  return script

/-- Whether the conjecture only says the goal again, which is no hint. -/
def restates (goal conjecture : Expr) : SearchM Bool := withLCtx {} #[] do
  let implication ← mkFreshExprMVar (← mkArrow goal conjecture)
  return (← Step.closes { tactic := "grind", heartbeats := 200 } implication.mvarId!).isSome

/-- A proof of the goal that may suppose the best of the conjectures that it suggested. -/
public def supposing (agenda : Agenda) : Prover := fun goal => do
  let nearest := agenda.extract 1 |>.filter fun other => other.isOpen && other.parents.contains 0
  if let some script ← within 2000 (attempt 1 goal) then return script
  ((nearest.insertionSort (·.cost < ·.cost)).take 6).findSomeM? fun { statement, .. } => do
    unless (← verdictOn statement (thorough := true)) == .likely do return none
    if (← refuteStatement statement { milliseconds := 150 }).isSome then return none
    if ← restates agenda[0]!.statement statement then return none
    if ← addLemma statement none then within 2000 (attempt 2 goal) else return none

end Dmi.Search
