module

public import Dmi.Prove.Search.Settle
import Dmi.Prove.Search.Induction
import Dmi.Prove.Search.Names
import Dmi.Prove.Search.Nonlinear
import Dmi.Prove.Search.Premises
import Dmi.Prove.Search.Splits
import Dmi.Prove.Search.Theories

/-! The provers that need no new lemma, cheapest first. -/

namespace Dmi.Search
open Lean Meta

/-- Tries the goal's first few inductions, with the prover on their cases. -/
public def byInduction (ways : Nat) (prover : Prover) : Prover := introducing fun goal => do
  let steps := ((← inductions goal).take ways).toList
  -- The first may not use up what the others need.
  let share := (← remaining) * (if steps.length > 1 then 2 else 3) / 3
  firstOf (steps.map fun step => within share ∘ step.andThen prover) goal

/-- Proves the two parts of a `∧` or `↔` apart, as each may need an induction of its own. -/
def partByPart (prover : Prover) : Prover := introducing fun goal => do
  let target := (← propositions goal)[0]!
  if target.isAppOf ``And || target.isAppOf ``Iff then Step.andThen "constructor" prover goal
  else return none

def rfl : Step := { tactic := "rfl", heartbeats := 200 }

def decisionProcedures : Prover := anyCloses #[
  rfl, "assumption", "omega", "decide", "simp", "simp_all"]

def userTactics : Prover := fun goal => do
  let { tactics, milliseconds, .. } := (← read).config
  let heartbeats := milliseconds * heartbeatsPerMillisecond / (2 * tactics.size + 1)
  firstOf (tactics.toList.map fun tactic => Step.suggests { tactic, heartbeats }) goal

/-- Tactics for one kind of goal. Those of Mathlib and Aesop parse only where they are imported. -/
def specialists : Prover := introducing <| anyCloses <|
  #["ac_rfl", "decide +revert", "contradiction", "bv_omega", "norm_num", "ring", "linarith",
    "positivity", "tauto", "abel", "group", "order", "gcongr", "field_simp", "nlinarith", "aesop",
    "fun_prop", "solve_by_elim"].map ({ tactic := ·, heartbeats := 4000 })

/-- The library's definitions that the goal names, also behind notation. -/
def libraryDefinitions (goal : MVarId) : SearchM (Array String) := goal.withContext do
  let env ← getEnv
  let names := (constantsOf (← propositions goal)).filter fun name =>
    !isOwn env name && ![``Not, ``Ne, ``ite, ``dite, ``GE.ge, ``GT.gt].contains name
  let latestFirst := names.insertionSort fun a b =>
    (env.getModuleIdxFor? a).get!.toNat > (env.getModuleIdxFor? b).get!.toNat
  let unfoldable ← latestFirst.filterM fun name => return (← definition? name).any (!·.loops)
  (unfoldable.take 4).mapM (nameText ·)

/-- `simp_all` with the goal's definitions and these rules, and then arithmetic. -/
def simpWith (more : Array String) : Prover := fun goal => do
  let rules := (← rulesFor goal (facts := false)).simp ++ more
  Step.andThen { tactic := "simp_all", rules } (anyCloses #[rfl, "omega"]) goal

def grindWith (more : Array String) : Prover := fun goal => do
  let rules := (← rulesFor goal).grind ++ more
  Step.closes { tactic := "grind", rules, heartbeats := 2000 } goal

/-- Unfolds the library's definitions: each alone, and then all. -/
def unfoldingLibrary : Prover := fun goal => do
  let names ← libraryDefinitions goal
  if names.isEmpty then return none
  firstOf (names.toList.map (simpWith #[·]) ++ [simpWith names, grindWith names]) goal

/-- Uses one of the project's theorems at a time, also those that `simp` would loop with. -/
def withOnePremise (premises : Array Name) : Prover := introducing fun goal => do
  let quick := anyCloses #["assumption", "simp_all", "omega"]
  let names ← goal.withContext (premises.mapM (nameText ·))
  let uses (name : String) : List Prover := [
    Step.andThen s!"apply {name}" quick, Step.closes { tactic := "simp_all", rules := #[name] },
    Step.andThen s!"rw [{name}]" quick, Step.andThen s!"rw [← {name}]" quick]
  firstOf (names.toList.flatMap uses) goal

/-- Takes the goal apart by extensionality, or by the cases of one variable after another. -/
def byStructure (finish : Prover) : Prover := introducing fun goal => goal.withContext do
  let variables ← (← dataVariables).filterM fun x => return (← inductiveOf? x).isSome
  let steps ← (variables.reverse.take 4).mapM (eliminate "cases" ·)
  let rec each : List Step → Prover
    | [] => finish
    | step :: later => step.andThen (firstOf [finish, each later])
  let ext := Step.andThen "ext" finish
  firstOf ([ext] ++ steps.toList.map (·.andThen finish) ++ [each steps.toList]) goal

/-- Checks a statement about one byte for each of its values. -/
def byEachByte : Prover := introducing fun goal => goal.withContext do
  let #[x] ← dataVariables | return none
  unless (← inferType x).isConstOf ``UInt8 do return none
  let decide : Step := { tactic := "decide +revert", heartbeats := 4000 }
  (← eliminate "cases" x).andThen decide.closes goal

/-- Whether the goal involves a recursive definition of the project's. -/
public def isAboutRecursion (goal : MVarId) : SearchM Bool :=
  return (← ownDefinitions (constantsOf (← propositions goal))).any (·.recursive)

/-- The provers for a goal about the library's definitions. They get little of the budget where a
recursion of the project's is more likely to be what is in the way. -/
def throughLibrary : Prover := fun goal => do
  let share := if ← isAboutRecursion goal then 700 else 5000
  let finish := firstOf [rfl.closes, close, simpWith (← libraryDefinitions goal)]
  let rules ← goal.withContext do
    (← expansions (constantsOf (← propositions goal))).mapM (nameText ·)
  let expanding := if rules.isEmpty then [] else [byInduction 1 (simpWith rules)]
  let provers := [unfoldingLibrary, byStructure finish, byInduction 2 finish] ++ expanding
  firstOf ((provers ++ [byEachByte]).map (within share ∘ ·)) goal

/-- The provers that are slow to start or to fail. The first `exact?` indexes the whole library. -/
public def slowProvers : Prover := introducing <|
  firstOf [Step.suggests { tactic := "exact?", heartbeats := 8000 }, grind 3000]

/-- Makes facts of the project's theorems that look relevant, and returns more of them. -/
public def gatherFacts (goal : MVarId) : SearchM (Array Name) := do
  let premises := (← capped 20000 (premises goal 24)).getD #[]
  for name in premises.take 16 ++ (← classLaws goal).take 12 do
    unless (← get).facts.any (·.name == name) do discard <| capped 3000 (addFact name)
  return premises

/-- The provers that most goals yield to, given the facts. -/
public def mainProvers (premises : Array Name) : Prover := firstOf [
  close,
  within 4000 ∘ byInduction 3 (settle 0),
  within 2000 ∘ settle 2 (ways := 2),
  within 3000 ∘ withOnePremise premises,
  within 4000 ∘ byInduction 4 (settle 2),
  within 3000 ∘ partByPart (firstOf [close, byInduction 2 (settle 1)])]

/-- The first half of the portfolio, which proves a goal by what is known. -/
public def usualProvers : Prover := firstOf [
  decisionProcedures,
  close (facts := false),
  userTactics,
  fun goal => do mainProvers (← gatherFacts goal) goal]

/-- Its second half. -/
public def furtherProvers : Prover := firstOf [
  within 15000 ∘ specialists,
  introducing byRemainders,
  fun goal => do
    if (← get).facts.isEmpty then return none
    within 2000 (byInduction 3 (close (facts := false)) goal),
  throughLibrary,
  -- Where a lemma is more likely, the search for one calls them halfway through the budget.
  fun goal => do if ← isAboutRecursion goal then return none else slowProvers goal]

end Dmi.Search
