module
public import Dmi.Prove.Test.Eval
public import Dmi.Prove.Test.Random

/-!
The search for values that make a proposition true or false, by narrowing: a value starts as a hole,
and a constructor is chosen for it only when evaluation asks. An equation is solved by unification
and an inductive predicate rule by rule, as in Prolog.

The one search decides inner quantifiers, meets hypotheses that random values rarely meet, and
enumerates small counterexamples. Each step takes what comes after it as `next`, and undoes its
choices when that fails.
-/

public section
namespace Dmi.Test

/-- What a search passed over, so that finding nothing does not show that there is nothing. -/
structure Gaps where
  /-- Values beyond its bounds. -/
  cut : Bool := false
  /-- An evaluation that it could not finish. -/
  stuck : Option Stuck := none

/-- The state of one search. -/
structure Solver extends Machine where
  dice : Dice
  /-- Whether choices are tried in random order, and not smallest first. -/
  isRandom : Bool
  /-- Holes before this one belong to an enclosing search, which alone may fill them. -/
  firstHole : Nat
  /-- How many more constructors and rules the present branch may use. -/
  budget : IO.Ref Nat
  gaps : IO.Ref Gaps

namespace Solver

def new (m : Machine) (dice : Dice) (budget : Nat) (isRandom := false) : BaseIO Solver :=
  return { m with
    dice, isRandom, firstHole := (← m.holes.get).size
    budget := ← IO.mkRef budget, gaps := ← IO.mkRef {} }

def newHole (s : Solver) (shape : Shape) (size : Nat) : BaseIO Value :=
  s.holes.modifyGet fun holes => (.hole holes.size, holes.push { shape, size })

private def cut (s : Solver) : BaseIO Bool := do
  s.gaps.modify ({ · with cut := true })
  return false

private def giveUp (s : Solver) (why : Stuck) : BaseIO Bool := do
  s.gaps.modify fun gaps => if gaps.stuck matches some (.hole _) then gaps else
    { gaps with stuck := why }
  return false

/-- Spends `cost` of the budget on `next`. The fuel that a step burns also bounds the stack. -/
private def spend (s : Solver) (cost : Nat) (next : BaseIO Bool) : BaseIO Bool := do
  let budget ← s.budget.get
  if budget < cost then return ← s.cut
  if (← s.fuel.modifyGet fun fuel => (fuel, fuel - 8)) == 0 then return ← s.giveUp .fuel
  s.budget.set (budget - cost)
  next <||> (do s.budget.set budget; return false)

private def assign (s : Solver) (id : Nat) (v : Value) (next : BaseIO Bool) : BaseIO Bool := do
  let set (value : Option Value) := s.holes.modify (·.modify id ({ · with value }))
  set v
  next <||> (do set none; return false)

/-- Tries each way to begin the value of a hole. -/
private def refine (s : Solver) (id : Nat) (next : BaseIO Bool) : BaseIO Bool := do
  let { shape, size, .. } := (← s.holes.get)[id]!
  let attempt (cost : Nat) (v : Value) := s.spend cost (s.assign id v next)
  let among (values : List Value) :=
    values.zipIdx.anyM (fun (v, i) => attempt ((i + 1) / 2) v) <||> s.cut
  if s.isRandom && !shape matches .data _ then
    return ← [0, 1, 2].anyM fun extra => do
      attempt 0 (← { s.dice with width := s.dice.width + extra * extra }.value shape size)
  match shape with
  | .nat | .below _ =>
    let rest := if let .below bound := shape then .below (bound - 1) else shape
    attempt 0 (.num 0) <||>
      (do if rest == .below 0 then return false else attempt 1 (.succ (← s.newHole rest 0)))
  | .int => among (.num 0 :: (List.range' 1 16).flatMap fun (n : Nat) => [.num n, .num (-n)])
  | .char => among (('a' :: 'b' :: s.dice.literals.chars.toList).map (.num ·.toNat))
  | .string => among (("a" :: "" :: "b" :: s.dice.literals.strings.toList).map .ofString)
  | .unsupported type => s.giveUp (.unsupported s!"values of {type}")
  | .data index =>
    let mut variants := s.dice.variants[index]!
    if s.isRandom && !variants.isEmpty then
      let first ← s.dice.variant variants size
      variants := variants.extract first.tag ++ variants.extract 0 first.tag
    variants.anyM fun v => do
      attempt (min v.fields.size 1) (← s.dice.fields v size (variants.size == 1) s.newHole)

/-- Removes what made an evaluation stuck, if this search may, and goes on with `retry`. -/
private def unblock (s : Solver) (v : Value) (retry : BaseIO Bool) : BaseIO Bool :=
  match v.blocked with
  | .stuck (.hole id) => if id < s.firstHole then s.giveUp (.hole id) else s.refine id retry
  | .stuck why => s.giveUp why
  | _ => return false

/-- A part of `v` that is stuck, or that is the hole `id`. -/
private partial def obstacle? (s : Solver) (id : Option Nat) (v : Value) :
    BaseIO (Option Value) := do
  match ← s.resolve v with
  | .ctor _ fields =>
    if ← s.tick then fields.findSomeM? (s.obstacle? id) else return some (.stuck .fuel)
  | .succ n => s.obstacle? id n
  | v@(.hole other) => return if id == other then v else none
  | v@(.stuck _) => return v
  | _ => return none

/-- Evaluates `codes`, filling holes until no part of a result waits for one. -/
private partial def withValues (s : Solver) (locals : Array Value) (codes : List Code)
    (next : Array Value → BaseIO Bool) : BaseIO Bool := do
  let values ← s.evalAll maxDepth locals codes #[]
  match ← values.findSomeM? (s.obstacle? none) with
  | some v@(.stuck (.hole _)) => s.unblock v (s.withValues locals codes next)
  | _ => next values

/-- Makes each pair equal. When a part is stuck, `retry` starts over with a hole filled. -/
private partial def unify (s : Solver) (pairs : List (Value × Value)) (retry next : BaseIO Bool) :
    BaseIO Bool := do
  let (a, b) :: rest := pairs | next
  let bind (id : Nat) (v : Value) := do
    match ← s.obstacle? id v with
    | none => s.assign id v (s.unify rest retry next)
    | some (.hole _) => return false
    | some stuck => s.unblock stuck retry
  let a ← s.resolve a
  let b ← s.resolve b
  match ← s.equal a b with
  | .ctor tag _ => pure (tag == 1) <&&> s.unify rest retry next
  | stuck =>
    if let .hole id := a then if id ≥ s.firstHole then return ← bind id b
    if let .hole id := b then if id ≥ s.firstHole then return ← bind id a
    match a, b with
    | .ctor _ as, .ctor _ bs => s.unify ((as.zip bs).toList ++ rest) retry next
    | .succ a, .succ b => s.unify ((a, b) :: rest) retry next
    | .succ a, .num n | .num n, .succ a => s.unify ((a, .num (n - 1)) :: rest) retry next
    | _, _ => s.unblock stuck retry

/-- Fills holes so that `p` comes to `wanted`, in each way in turn, until `next` succeeds. -/
partial def solve (s : Solver) (locals : Array Value) (wanted : Bool) (p : Code)
    (next : BaseIO Bool) : BaseIO Bool := do
  let retry := s.solve locals wanted p next
  let both p q := s.solve locals wanted p (s.solve locals wanted q next)
  let either p q := do
    let (p, q) := if ← pure s.isRandom <&&> s.dice.oneIn 2 then (q, p) else (p, q)
    s.solve locals wanted p next <||> s.solve locals wanted q next
  let evaluate := do
    match ← s.resolve (← s.eval maxDepth locals p) with
    | .ctor tag _ => pure ((tag == 1) == wanted) <&&> next
    | v => s.unblock v retry
  match p, wanted with
  | .not p, _ => s.solve locals (!wanted) p next
  | .and p q, true | .or p q, false => both p q
  | .and p q, false | .or p q, true => either p q
  | .exists shape body, true =>
    s.solve (locals.push (← s.newHole shape (min s.dice.width 2))) true body next
  | .eq a b, true =>
    s.unify [(← s.eval maxDepth locals a, ← s.eval maxDepth locals b)] retry next
  | .bind value body, _ =>
    s.withValues locals [value] fun value => s.solve (locals ++ value) wanted body next
  | .call f args true, true =>
    s.withValues locals args fun args => s.spend 1 (s.solve args true s.functions[f]! next)
  | .app f arg, true =>
    let .closure body captured ← s.eval maxDepth locals f | evaluate
    s.withValues locals [arg] fun arg => s.solve (captured ++ arg) true body next
  | .cases major branches, true =>
    s.withValues locals [major] fun major => do
      match ← s.resolve major[0]! with
      | .ctor tag fields => s.solve (locals ++ fields) true branches[tag]! next
      | v => s.unblock v retry
  | .natCases major zero succ, true =>
    match ← s.resolve (← s.eval maxDepth locals major) with
    | .num 0 => s.solve locals true zero next
    | .num n => s.solve (locals.push (.num (n - 1))) true succ next
    | .succ n => s.solve (locals.push n) true succ next
    | v => s.unblock v retry
  | _, _ => evaluate

/-- The value with its open holes filled: at random, or else with small values. -/
partial def complete (s : Solver) (v : Value) : BaseIO Value := do
  match ← s.resolve v with
  | .ctor tag fields =>
    if ← s.tick then return .ctor tag (← fields.mapM s.complete) else return .stuck .fuel
  | .succ n => s.resolve (.succ (← s.complete n))
  | .hole id =>
    let { shape, size, .. } := (← s.holes.get)[id]!
    let dice := if s.isRandom then s.dice else { s.dice with width := 0, literals := {} }
    let v ← dice.value shape (if s.isRandom then size else 0)
    s.holes.modify (·.modify id ({ · with value := v }))
    return v
  | v => return v

end Solver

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
