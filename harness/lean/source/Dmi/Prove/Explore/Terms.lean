module
public import Dmi.Prove.Explore.Symbols
public import Dmi.Prove.Test.Trials

/-!
Terms over a set of symbols, and their values on samples of the variables. A value is computed only
when it is asked for, and a function only once for the same arguments.
-/

public section
open Lean Meta Dmi.Test
namespace Dmi.Explore

/-- A symbol made ready to run. Types are numbered. -/
structure Operator extends Symbol where
  id : Nat
  argSorts : Array Nat
  sort : Nat
  /-- The variables that it mentions, as bits. -/
  variables : Nat
  /-- Its locals are the arguments, after the variables if it mentions any. -/
  code : Code
  deriving Inhabited

/-- The value of a term on one sample. Values are compared by hash, and a stuck one has zero. -/
structure Cell where
  hash : UInt64
  value : Value
  deriving Inhabited

structure Term where
  operator : Operator
  args : Array Term
  size : Nat
  /-- The variables that it mentions, as bits. -/
  variables : Nat
  /-- A hash of how it is written. -/
  key : UInt64
  /-- Its values on the first samples. -/
  cells : IO.Ref (Array Cell)

def Term.new (operator : Operator) (args : Array Term) : BaseIO Term :=
  return { operator, args, cells := ← IO.mkRef #[]
           key := args.foldl (mixHash · ·.key) (hash operator.id)
           size := args.foldl (· + ·.size) 1
           variables := args.foldl (· ||| ·.variables) operator.variables }

partial def Term.toExpr (term : Term) : Expr := term.operator.fn.beta (term.args.map toExpr)

/-- How many times a variable occurs again. -/
partial def Term.repeats (term : Term) : Nat :=
  let rec visit (state : Nat × Nat) (term : Term) :=
    let (seen, count) := state
    let own := term.operator.variables
    term.args.foldl visit (seen ||| own, if seen &&& own == 0 then count else count + 1)
  (visit (0, 0) term).2

/-- Operators, and samples to run them on. -/
structure Theory where
  operators : Array Operator
  /-- The type of each sort. -/
  sorts : Array Expr
  /-- The variables that take values, in the order of their bits and of a sample. -/
  variables : Array Expr
  samples : Array (Array Value)
  machine : Machine
  /-- Recent results, by the hash of the operator and its arguments. -/
  memo : IO.Ref (Array (UInt64 × Cell))
  /-- The work done so far, in steps of the evaluator or the like. -/
  spent : IO.Ref Nat

/-- The free variables of `es` with those that their types need. -/
def contextOf (es : Array Expr) : MetaM (Array Expr) := do
  let (_, used) ← StateRefT'.run (es.forM Expr.collectFVars) {}
  return (← sortFVarIds (← used.addDependencies).fvarIds.toList.eraseDups.toArray).map .fvar

/-- Translates `symbols`, and draws about `count` samples of their variables. -/
def Theory.new (symbols : Array Symbol) (count seed : Nat) : MetaM Theory := do
  let mut sorts := #[]
  let mut numbered := #[]
  for symbol in symbols do
    let mut indices := #[]
    for type in symbol.args.push symbol.result do
      let known ← sorts.findIdxM? fun sort =>
        pure (sort == type) <||> withReducible (isDefEq sort type)
      indices := indices.push (known.getD sorts.size)
      if known.isNone then sorts := sorts.push type
    numbered := numbered.push (symbol, indices)
  let context ← contextOf (symbols.map (·.fn))
  let statement ← mkForallFVars context (mkConst ``True) (generalizeNondepLet := true)
  let lower := lowestLevels (mkAppN statement (symbols.map (·.fn)))
  openStatement (lower statement) fun binders conclusion => do
    let tested ← testedVariables binders
    let variables := (context.zip binders).filterMap fun (x, binder) =>
      if tested.contains binder.value then some x else none
    let property ← Property.of binders conclusion
    let (operators, program) ← TranslateM.run do
      let operators ← numbered.mapIdxM fun id (symbol, indices) => do
        let fn := (lower symbol.fn).replaceFVars context (binders.map (·.value))
        let bits := tested.zipIdx.foldl (init := 0) fun bits (x, i) =>
          if fn.containsFVar x.fvarId! then bits ||| 1 <<< i else bits
        let code ← lambdaBoundedTelescope fn symbol.args.size fun xs body =>
          withLocals (if bits == 0 then xs else tested ++ xs) (term body)
        return { symbol with
          id, argSorts := indices.pop, sort := indices.back!, variables := bits, code }
      return (operators, (← get).program)
    let tester ← Tester.new { property with program } seed (steps := 1000)
    let samples ← (Array.range count).filterMapM fun i => do
      let (values, verdict) ← tester.trial { tenths := 30 + i % 3 * 10, limit := 5 }
      return if verdict == .holds then values else none
    return { operators, sorts, variables, samples, machine := tester.machine
             memo := ← IO.mkRef (.replicate 16384 default), spent := ← IO.mkRef 0 }

private partial def hashOf : Value → UInt64
  | .num n => mixHash 1 (hash n)
  | .ctor tag fields => fields.foldl (mixHash · <| hashOf ·) (tag + 2).toUInt64
  | _ => 0

/-- The most steps for one application of an operator. -/
private def steps := 400

/-- The value of an operator's `code`, or stuck if any part of it is. -/
def Theory.run (theory : Theory) (code : Code) (locals : Array Value) : BaseIO Cell := do
  let m := theory.machine
  m.fuel.set steps
  let value ← m.force (← m.eval maxDepth locals code)
  let left ← m.fuel.get
  theory.spent.modify (· + (steps - left) + 2)
  return ⟨hashOf value, value⟩

/-- The value of `term` on sample `i`. -/
partial def Theory.cell (theory : Theory) (term : Term) (i : Nat) : BaseIO Cell := do
  let known := (← term.cells.get).size
  if i < known then return (← term.cells.get)[i]!
  if i > known then discard <| theory.cell term (i - 1)
  let { id, variables, code, .. } := term.operator
  let mut key := mixHash id.toUInt64 (if variables == 0 then 0 else i.toUInt64 + 1)
  let mut locals := if variables == 0 then #[] else theory.samples[i]!
  for arg in term.args do
    let cell ← theory.cell arg i
    key := mixHash key cell.hash
    locals := locals.push cell.value
  let place := (key % 16381).toNat
  let (stored, cell) := (← theory.memo.get)[place]!
  let cell ← if stored == key then pure cell else
    let cell ← theory.run code locals
    let cell := if cell.value matches .closure .. then { cell with hash := key } else cell
    theory.memo.modify (·.set! place (key, cell))
    pure cell
  theory.spent.modify (· + 1)
  term.cells.modify (·.push cell)
  return cell

/-- Whether two terms have the same value on every sample where both have one, and most do. -/
partial def Theory.agree (theory : Theory) (a b : Term) (i := 0) (stuck := 0) : BaseIO Bool := do
  if i == theory.samples.size then return true
  let x := (← theory.cell a i).hash
  let y := (← theory.cell b i).hash
  if x == 0 || y == 0 then pure (2 * stuck ≤ i + 1) <&&> theory.agree a b (i + 1) (stuck + 1)
  else pure (x == y) <&&> theory.agree a b (i + 1) stuck

end Dmi.Explore
