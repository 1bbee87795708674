module
public import Dmi.Prove.Test.Solve

/-! A machine that decides inner quantifiers by searching, as far as a bounded search can. -/

public section
namespace Dmi.Test

/--
Decides `p`, an existential, with rising bounds and a share of the fuel. If it finds no witness
but could not try them all, it answers false and sets `guessed`.
-/
private def decideExists (m : Machine) (dice : Dice) (guessed : IO.Ref Bool) (locals : Array Value)
    (p : Code) : BaseIO Value := do
  let fuel ← m.fuel.get
  let holes ← m.holes.get
  let share := min (fuel / 3) 6000
  m.fuel.set share
  let mut answer := none
  for budget in [3, 8, 24, 100] do
    let s ← Solver.new m dice budget
    let found ← s.solve locals true p (pure true)
    m.holes.set holes
    answer := match found, ← s.gaps.get with
      | true, _ => some Value.true
      | _, { stuck := some .fuel, .. } => if budget == 3 then some (.stuck .fuel) else none
      | _, { stuck := some why, .. } => some (.stuck why)
      | _, { cut, .. } => if cut then none else some .false
    if answer.isSome || (← m.fuel.get) == 0 then break
  m.fuel.modify (· + (fuel - share))
  if answer.isNone then guessed.set true
  return answer.getD .false

/-- A machine for `program`. It sets `guessed` when a result rests on a bounded search. -/
def Machine.new (program : Program) (dice : Dice) (guessed : IO.Ref Bool) : BaseIO Machine := do
  let base : Machine := { program with
    fuel := ← IO.mkRef 0, holes := ← IO.mkRef #[], search := fun _ _ => pure default }
  return { base with search := search base }
where
  search (base : Machine) (locals : Array Value) (p : Code) (nesting := 32) : BaseIO Value :=
    match nesting with
    | 0 => pure (.stuck .fuel)
    | n + 1 => decideExists { base with search := (search base · · n) } dice guessed locals p

end Dmi.Test
