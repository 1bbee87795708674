module
public import Dmi.Prove.Explore.Bank

/-! The laws that a theory's terms obey on its samples: equations, with or without conditions. -/

public section
open Lean
namespace Dmi.Explore

/-- `left = right`, if each condition has the given truth value. -/
structure Law where
  conditions : Array (Expr × Bool) := #[]
  left : Expr
  right : Expr
  /-- The number of symbols in it. -/
  size : Nat

def Law.mentions (law : Law) (name : Name) : Bool :=
  (#[law.left, law.right] ++ law.conditions.map (·.1)).any (·.getUsedConstants.contains name)

private def Law.of (left right : Term) (conditions : Array (Term × Bool) := #[]) : Law where
  conditions := conditions.map fun (term, truth) => (term.toExpr, truth)
  left := left.toExpr
  right := right.toExpr
  size := conditions.foldl (· + ·.1.size) (left.size + right.size)

private def Term.isVariable (term : Term) : Bool := term.args.isEmpty && term.variables != 0

/-- Extends `bound`, the terms for some variables, so that `pattern` becomes `term`. -/
private partial def matchTerm (pattern term : Term) (bound : List (Nat × Term)) :
    Option (List (Nat × Term)) := do
  if pattern.isVariable then
    let some earlier := bound.lookup pattern.variables | return (pattern.variables, term) :: bound
    guard (earlier.key == term.key)
    return bound
  guard (pattern.operator.id == term.operator.id)
  pattern.args.size.foldM (init := bound) fun i _ bound => do
    matchTerm pattern.args[i] (← term.args[i]?) bound

/-- The key and the size that `pattern` has with these terms for its variables. -/
private partial def instantiate (bound : List (Nat × Term)) (pattern : Term) : UInt64 × Nat :=
  if pattern.isVariable then
    let term := (bound.lookup pattern.variables).getD pattern
    (term.key, term.size)
  else pattern.args.foldl (init := (hash pattern.operator.id, 1)) fun (key, size) arg =>
    let (argKey, argSize) := instantiate bound arg
    (mixHash key argKey, size + argSize)

/-- The equations between terms, by size. A term that a known one rewrites is not even evaluated. -/
private def findEquations (bank : Bank) (work : Nat) : BaseIO (Array Law) := do
  let laws ← IO.mkRef #[]
  let byHead ← IO.mkRef (Array.replicate bank.operators.size (#[] : Array (Term × Term)))
  let seen ← IO.mkRef ({} : Std.HashSet UInt64)
  for size in [1:maxSize] do
    let left := work - (← bank.spent.get)
    bank.forLevel bank.operators size 0 (if size < 5 then left / 2 else left * 3 / 4) fun term => do
      if size > 2 && term.variables == 0 || term.repeats > (if size ≤ 5 then 1 else 0) then return
      let known := (← byHead.get)[term.operator.id]!
      bank.spent.modify (· + 2 + known.size / 4)
      let isKnown ← known.anyM fun (left, right) => do
        let some bound := matchTerm left term [] | return false
        let (key, size) := instantiate bound right
        return size < term.size || (← seen.get).contains key
      seen.modify (·.insert term.key)
      if isKnown then return
      let some earlier ← bank.insert term | return
      if ← bank.agree term earlier then
        laws.modify (·.push (.of term earlier))
        byHead.modify (·.modify term.operator.id (·.push (term, earlier)))
  laws.get

/-- The first few equations between `terms` that hold wherever the conditions do. -/
private def lawsUnder (bank : Bank) (terms : Array Term) (conditions : Array (Term × Bool)) :
    BaseIO (Array Law) := do
  let samples ← (Array.range bank.samples.size).filterM fun i =>
    conditions.allM fun (term, truth) => do
      let .ctor tag _ := (← bank.cell term i).value | return false
      return tag == truth.toNat
  if samples.size < 8 then return #[]
  let variables := conditions.foldl (· ||| ·.1.variables) 0
  let mut classes : Std.HashMap UInt64 Term := {}
  let mut laws : Array (Term × Term) := #[]
  for term in terms do
    if laws.size == 12 then break
    -- A law is not new if an earlier one rewrites a part of it.
    if laws.any fun (left, _) => term.args.any (·.key == left.key) then continue
    if conditions.any (·.1.key == term.key) then continue
    let key ← (samples.take 24).foldlM (init := hash term.operator.sort) fun key i =>
      return mixHash key (← bank.cell term i).hash
    let some earlier := classes[key]? | classes := classes.insert key term
    if term.variables &&& variables == variables || term.isVariable then
      laws := laws.push (term, earlier)
    -- If the conditions say that two variables are equal, all else follows.
    if term.isVariable then break
  return laws.map fun (left, right) => .of left right conditions

/-- The laws under one small predicate or its negation, and under pairs of them. -/
private def findConditional (bank : Bank) : BaseIO (Array Law) := do
  let bySort ← bank.terms.get
  let upTo (size : Nat) := (Array.range (size + 1)).flatMap fun size => bySort.flatMap (·[size]!)
  let predicates := (upTo 4).filter fun term =>
    let type := bank.sorts[term.operator.sort]!
    (type.isProp || type.isConstOf ``Bool) && !term.args.isEmpty && term.args.all (·.isVariable)
      && term.args.foldl (· + ·.variables) 0 == term.variables
      && !term.operator.args.contains type
  -- The others differ from these only in the names of their variables.
  let firsts := predicates.filter fun p =>
    (predicates.find? (·.operator.id == p.operator.id)).any (·.key == p.key)
  let pairs := firsts.flatMap fun p => predicates.filterMap fun q =>
    let areLinked := p.variables &&& q.variables != 0 || p.args.size == 1 && q.args.size == 1
    if p.key != q.key && areLinked then some #[(p, true), (q, true)] else none
  let singles := #[true, false].flatMap fun truth => firsts.map fun p => #[(p, truth)]
  (singles.take 8 ++ pairs.take 12).flatMapM fun conditions =>
    lawsUnder bank (upTo (if conditions.size == 1 then 5 else 4)) conditions

/-- The laws among the terms that `work` steps enumerate. -/
def findLaws (theory : Theory) (work : Nat) : BaseIO (Array Law) := do
  let bank ← Bank.new theory
  return (← findEquations bank work) ++ (← findConditional bank)

end Dmi.Explore
