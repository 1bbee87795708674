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
    let drawn ← s.dice.value shape size
    let count := min s.dice.width 11 + 1
    let offset ← s.dice.below count
    let others ← (List.range count).mapM fun i =>
      if shape == .nat || shape == .int then pure (.num ((offset + i) % count : Nat))
      else s.dice.value shape size
    let literals := if shape == .nat || shape == .int then s.dice.literals.numbers.take 6 else #[]
    let rare := drawn :: literals.toList.map fun (n : Nat) => .num n
    let values := if ← s.dice.oneIn 3 then rare ++ others else others ++ rare
    return ← values.anyM (attempt 0)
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
  | .eqFun f g _, true =>
    let f ← s.resolve (← s.eval maxDepth locals f)
    let g ← s.resolve (← s.eval maxDepth locals g)
    let isOpen : Value → Bool | .hole id => id ≥ s.firstHole | _ => false
    if isOpen f || isOpen g then s.unify [(f, g)] retry next else evaluate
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

/-- The value with its open holes filled, at random or else with small values, and no closure. -/
partial def complete (s : Solver) (shape : Shape) (v : Value) : BaseIO Value := do
  let shapesOf (tag : Nat) := match shape with
    | .data index => s.dice.variants[index]![tag]!.fields.map (·.1)
    | _ => #[]
  unless ← s.tick do return .stuck .fuel
  match ← s.resolve v with
  | .ctor tag fields =>
    return .ctor tag (← fields.mapIdxM fun i field => s.complete ((shapesOf tag).getD i .nat) field)
  | .succ n => s.resolve (.succ (← s.complete .nat n))
  | .hole id =>
    let { shape, size, .. } := (← s.holes.get)[id]!
    let dice := if s.isRandom then s.dice else { s.dice with width := 0, literals := {} }
    let v ← dice.value shape (if s.isRandom then size else 0)
    s.holes.modify (·.modify id ({ · with value := v }))
    return v
  | f@(.closure ..) =>
    -- A table that agrees with the closure at likely arguments, and at one unlikely argument.
    let #[domain, codomain, _] := (if shape matches .data _ then shapesOf 1 else #[]) | return f
    let unlikely ← Dice.value { s.dice with width := 999, literals := {} } domain 9
    let default ← resultAt f codomain unlikely
    Nat.foldM 16 (init := .ctor 0 #[default]) fun i _ table => do
      let key ← Dice.value { s.dice with width := i / 4 } domain (i % 2)
      let result ← resultAt f codomain key
      let isKnown := (← s.equal result (← s.apply maxDepth table key)) matches .ctor 1 _
      return if isKnown then table else .ctor 1 #[key, result, table]
  | v => return v
where
  resultAt (f : Value) (codomain : Shape) (arg : Value) : BaseIO Value := do
    match ← s.apply maxDepth f arg with
    | .stuck (.hole id) =>
      if (← s.complete .nat (.hole id)) matches .stuck _ then return .stuck .fuel
      resultAt f codomain arg
    | result => s.complete codomain result

end Solver

end Dmi.Test
