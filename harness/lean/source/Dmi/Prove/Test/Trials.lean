module
public import Dmi.Prove.Test.Quantifiers
public import Dmi.Prove.Test.Statement

/-! Trying a property at values: random ones, all the small ones, and shrunk ones. -/

public section
namespace Dmi.Test

/-- What a property comes to at some values. -/
inductive Verdict where
  | holds
  /-- Unless `isCertain`, this rests on a bounded search for an inner quantifier. -/
  | fails (isCertain : Bool)
  /-- A hypothesis does not hold. -/
  | vacuous
  | stuck (why : Stuck)
  deriving BEq

/-- A property with a machine to run it. -/
structure Tester extends Property where
  machine : Machine
  dice : Dice
  guessed : IO.Ref Bool
  /-- The steps that one test may take. -/
  steps : Nat
  /-- The steps that all tests took, which measures work in the same way on every run. -/
  spent : IO.Ref Nat

namespace Tester

def new (property : Property) (seed steps : Nat) : BaseIO Tester := do
  let dice ← Dice.new property.program property.literals seed
  let guessed ← IO.mkRef false
  return { property with
    machine := ← Machine.new property.program dice guessed, dice, guessed, steps
    spent := ← IO.mkRef 0 }

/-- Runs `x` on a cleared machine that has `fuel`. -/
@[inline] private def fuelled (t : Tester) (fuel : Nat) (x : BaseIO α) : BaseIO α := do
  t.machine.fuel.set fuel
  t.machine.holes.set #[]
  let result ← x
  let left ← t.machine.fuel.get
  t.spent.modify (· + (fuel - left) + 20)
  return result

def run (t : Tester) (values : Array Value) : BaseIO Verdict := t.fuelled t.steps do
  if let some (.stuck why) := values.find? (· matches .stuck _) then return .stuck why
  t.guessed.set false
  match ← t.machine.eval maxDepth values t.premise with
  | .ctor 0 _ => return .vacuous
  | .stuck why => return .stuck why
  | _ =>
    match ← t.machine.eval maxDepth values t.conclusion with
    | .ctor 0 _ => return .fails !(← t.guessed.get)
    | .stuck why => return .stuck why
    | _ => return .holds

/-- Dice for one test, with numbers and a bias of their own. -/
private def roll (t : Tester) (scale : Nat) : BaseIO Dice := do
  let width ← t.dice.pick #[1, 2, min scale 3, scale, scale + 1, 2 * scale, scale * scale + 8]
  let bias ← if ← t.dice.oneIn 2 then pure 0 else t.dice.below 65536
  return { t.dice with width, bias }

/-- Random values with up to `scale` constructors each. If `areAlike`, most repeat another. -/
def randomValues (t : Tester) (scale : Nat) (areAlike := false) : BaseIO (Array Value) := do
  let dice ← t.roll scale
  t.shapes.foldlM (init := #[]) fun values shape => do
    let other ← dice.below (if areAlike then values.size else values.size + 12)
    if other < values.size && t.shapes[other]! == shape then
      if ← dice.oneIn 2 then return values.push values[other]!
      return values.push (← dice.stir shape values[other]!)
    return values.push (← dice.value shape (← dice.below (scale + 1)))

/-- Values at which `p` holds and that `accept` takes, found by narrowing. -/
private def narrow (t : Tester) (s : Solver) (p : Code) (scale : Nat)
    (accept : Array Value → BaseIO Bool) : BaseIO (Option (Array Value)) := do
  let holes ← t.shapes.mapM fun shape => do s.newHole shape (← s.dice.below (scale + 1))
  let found ← IO.mkRef none
  discard <| s.solve holes true p do
    let chosen ← s.holes.get
    let values ← (t.shapes.zip holes).mapM fun (shape, hole) => s.complete shape hole
    s.holes.set chosen
    if ← accept values then found.set values
    return (← found.get).isSome
  found.get

/-- Random values that are made to meet the hypotheses. -/
def fittingValues? (t : Tester) (scale : Nat) : BaseIO (Option (Array Value)) :=
  t.fuelled (t.steps * (scale + 1) / 10) do
    let s ← Solver.new t.machine (← t.roll scale) (10 * scale + 10) (isRandom := true)
    t.narrow s t.premise scale fun _ => pure true

/--
A counterexample found depth first, with every part of the property watching each choice. This suits
one that is large but tightly constrained, such as the solution of a puzzle.
-/
def dive (t : Tester) (scale fuel : Nat) : BaseIO (Option (Array Value)) := t.fuelled fuel do
  let bounds := t.literals.numbers.filter (· ≤ 12)
  let width ← t.dice.pick (#[2, 3, min scale 8] ++ bounds ++ bounds) <&> (· - 1)
  let dice := { t.dice with width, literals := {} }
  let s ← Solver.new t.machine dice (10 * scale) (isRandom := true)
  -- A search evaluates what `cases` looks at as a whole, and does not take it apart.
  let whole := .cases (.and t.premise (.not t.conclusion)) #[.ofBool false, .ofBool true]
  t.narrow s whole scale fun _ => pure true

/-- How a search of all the small values ended. -/
inductive Sweep where
  | found (values : Array Value)
  /-- There is no counterexample within the budget. -/
  | clear
  /-- There is none at all. -/
  | exhausted
  | outOfFuel

/-- Looks for a counterexample that `isNew`, among all values of up to `budget` constructors. -/
def sweep (t : Tester) (budget fuel : Nat) (isNew : Array Value → BaseIO Bool) : BaseIO Sweep :=
  t.fuelled fuel do
    let s ← Solver.new t.machine t.dice budget
    match ← t.narrow s (.and t.premise (.not t.conclusion)) 0 isNew with
    | some values => return .found values
    | none =>
      if (← s.fuel.get) == 0 then return .outOfFuel
      return if (← s.gaps.get) matches { cut := false, stuck := none } then .exhausted else .clear

/-- Simplifies values for as long as their verdict stays, within `fuel` steps. -/
partial def minimise (t : Tester) (values : Array Value) (fuel : Nat) : BaseIO (Array Value) := do
  let verdict ← t.run values
  let limit := (← t.spent.get) + fuel
  let keeps (values : Array Value) : BaseIO Bool := do
    if (← t.spent.get) > limit then return false
    return [verdict, .fails true].contains (← t.run values)
  let rec step (values : Array Value) : BaseIO (Array Value) := do
    for shape in t.shapes, value in values, i in 0...values.size do
      for simpler in shrink t.program.variants shape value do
        if ← keeps (values.set! i simpler) then return ← step (values.set! i simpler)
    return values
  step values

end Tester

/-- The size of random values, which rises while tests finish and falls when they do not. -/
structure Scale where
  tenths : Nat := 30
  limit : Nat

def Scale.size (scale : Scale) : Nat := scale.tenths / 10

def Scale.after (scale : Scale) : Verdict → Scale
  | .stuck .fuel => { scale with tenths := max 10 (scale.tenths * 2 / 3) }
  | .vacuous => { scale with tenths := max 20 (scale.tenths - 2) }
  | _ => { scale with tenths := min (scale.limit * 10) (scale.tenths + 1) }

/-- One random test. While its values miss the hypotheses, it tries costlier ways to meet them. -/
def Tester.trial (t : Tester) (scale : Scale) : BaseIO (Array Value × Verdict) := do
  for areAlike in [false, true] do
    let values ← t.randomValues scale.size areAlike
    let verdict ← t.run values
    if verdict != .vacuous then return (values, verdict)
    if ← t.dice.oneIn 2 then break
  let some values ← t.fittingValues? scale.size | return (#[], .vacuous)
  return (values, ← t.run values)

end Dmi.Test
