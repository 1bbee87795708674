module
public import Dmi.Prove.Explore.Bank

/-! The search for other terms that have the values of a given one. -/

public section
open Lean Meta
namespace Dmi.Explore

/-- The theory with its samples so ordered that `code` has many values early on, at little cost. -/
private def Theory.focusOn (theory : Theory) (code : Test.Code) : BaseIO Theory := do
  let (hashes, costs) ← Array.unzip <$> theory.samples.mapM fun sample => do
    let before ← theory.spent.get
    return ((← theory.run code sample).hash, (← theory.spent.get) - before)
  -- A value's first sample comes before any value's second, and a rare value before a common one.
  let rank (i : Nat) := [costs[i]! / 80, (hashes.take i).count hashes[i]!, hashes.count hashes[i]!]
  let ranked := (List.range hashes.size).filter (hashes[·]! != 0) |>.map fun i => (rank i, i)
  return { theory with
    samples := (ranked.mergeSort (·.1 ≤ ·.1)).toArray.map (theory.samples[·.2]!) }

/-- The variables that the value of `code` is seen to depend on, as bits. -/
private def Theory.dependencies (theory : Theory) (code : Test.Code) : BaseIO Nat := do
  let samples := theory.samples
  theory.variables.size.foldM (init := 0) fun v _ bits => do
    let matters ← (List.range (min 12 samples.size)).anyM fun i => do
      let changed := samples[i]!.set! v samples[(i + 1) % samples.size]![v]!
      return (← theory.run code samples[i]!).hash != (← theory.run code changed).hash
    return if matters then bits ||| 1 <<< v else bits

/-- The operators whose results can be part of a term of `sort`, those with few arguments first. -/
private def usefulFor (sort : Nat) (operators : Array Operator) : Array Operator :=
  let sorts := operators.size.fold (init := [sort]) fun _ _ sorts =>
    operators.foldl (init := sorts) fun sorts operator =>
      if sorts.contains operator.sort then operator.argSorts.foldr List.insert sorts else sorts
  let useful := operators.filter (sorts.contains ·.sort)
  useful.filter (·.argSorts.size ≤ 2) ++ useful.filter (·.argSorts.size > 2)

/-- Whether a term is worth building on: a large one must have variables, and repeat none. -/
private def Term.isPromising (term : Term) : Bool :=
  (term.size < 3 || term.variables != 0) && (term.size < 4 || term.repeats == 0)

/-- The variables of `e` that are data or functions: as they are, and the functions applied. -/
def variablesOf (e : Expr) : MetaM (Array Symbol) :=
  (collectFVars {} e).fvarIds.flatMapM fun id => do
    let type ← id.getType
    if ← Test.isErasedType type <||> (Option.isSome <$> isClass? type) then return #[]
    let applied ← forallTelescope type fun xs _ => do
      let types ← xs.mapM (inferType ·)
      if xs.isEmpty || types.any (·.hasAnyFVar (xs.contains <| .fvar ·)) then return none
      Symbol.of? types (pure <| mkAppN (.fvar id) ·)
    return #[← Symbol.atom (.fvar id)] ++ applied.toArray

/--
Terms over `symbols` and the variables of `target` that have its values, by size, until `isEnough`
of them and the next size, or until `work` steps are spent. None has a part with those values.
Only small terms are kept. A larger one is an operator on those, and most fail at the first sample.
-/
def findEqual (target : Expr) (symbols : Array Symbol) (work : Nat)
    (isEnough : Array Term → Nat → Bool) : MetaM (Array Term) := do
  let variables ← variablesOf target
  let symbols := symbols.filter fun symbol => !symbol.fn.hasAnyFVar fun id =>
    !target.containsFVar id && !variables.any (·.result.containsFVar id)
  let others := (variables ++ symbols).toList.eraseDups.toArray
  let theory ← Theory.new (#[← Symbol.atom target] ++ others) (count := 48) (seed := 0)
  let goal := theory.operators[0]!
  let theory ← theory.focusOn goal.code
  if theory.samples.size < 10 then return #[]
  let needed ← if goal.variables == 0 then pure 0 else theory.dependencies goal.code
  let bank ← Bank.new theory
  let wanted ← Term.new goal #[]
  let operators := usefulFor goal.sort (theory.operators.extract 1)
  let start ← bank.spent.get
  let found ← IO.mkRef #[]
  let isWanted (term : Term) := pure (term.operator.sort == goal.sort) <&&> bank.agree wanted term
  for size in [1:maxSize] do
    if isEnough (← found.get) size then break
    let left := start + work - (← bank.spent.get)
    bank.forLevel (operators.filter (·.sort == goal.sort)) size needed (left / 2) fun term => do
      if (← isWanted term) && term.toExpr != target then found.modify (·.push term)
    if isEnough (← found.get) (size + 1) || size > 4 then continue
    -- Smaller calls of the target's own function are the likeliest parts of an answer.
    let (same, rest) := operators.partition (·.head == target.getAppFn)
    for (group, share) in [(rest, left * 2 / 5), (same, left / 5)] do
      bank.forLevel group size 0 share fun term => do
        if term.isPromising then
          unless ← pure (size != 1) <&&> isWanted term do discard <| bank.insert term
  found.get

end Dmi.Explore
