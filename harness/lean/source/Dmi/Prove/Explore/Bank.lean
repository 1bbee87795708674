module
public import Dmi.Prove.Explore.Terms

/-! The enumeration of terms by size, keeping one for each behaviour on the samples. -/

public section
open Lean
namespace Dmi.Explore

/-- Terms that the samples tell apart. -/
structure Bank extends Theory where
  /-- By sort, then by size. -/
  terms : IO.Ref (Array (Array (Array Term)))
  /--
  A decision tree, whose nodes are the hashes of the values on the first samples. A term sits at the
  first node that no other reaches, so a new term is evaluated only until it differs from all.
  -/
  tree : IO.Ref (Std.HashMap UInt64 (Option Term))

/-- The most symbols in a term. -/
def maxSize := 8

namespace Bank

def new (theory : Theory) : BaseIO Bank :=
  return { theory with
    terms := ← IO.mkRef (theory.sorts.map fun _ => .replicate (maxSize + 1) #[])
    tree := ← IO.mkRef {} }

/-- How many samples two terms must agree on to count as one. Truth values need more. -/
private def depthFor (bank : Bank) (sort : Nat) : Nat :=
  let type := bank.sorts[sort]!
  min bank.samples.size (if type.isProp || type.isConstOf ``Bool then 32 else 14)

/-- Keeps `term`, unless it behaves like an earlier one, which is then the result. -/
partial def insert (bank : Bank) (term : Term) : BaseIO (Option Term) := do
  let sort := term.operator.sort
  let rec descend (node : UInt64) (i : Nat) : BaseIO (Option Term) := do
    match (← bank.tree.get)[node]? with
    | none => bank.tree.modify (·.insert node term); return none
    | some resident =>
      if i == bank.depthFor sort then return resident
      if let some resident := resident then
        let below := mixHash node (← bank.cell resident i).hash
        bank.tree.modify fun tree => (tree.insert node none).insert below resident
      descend (mixHash node (← bank.cell term i).hash) (i + 1)
  let earlier ← descend (hash sort) 0
  if earlier.isNone then bank.terms.modify (·.modify sort (·.modify term.size (·.push term)))
  return earlier

/--
Runs `visit` on each application of `operator` to kept terms that has this `size` and mentions the
`needed` variables. It stops, with false, when the work done reaches `limit`.
-/
private partial def forApplications (bank : Bank) (operator : Operator) (size needed limit : Nat)
    (visit : Term → BaseIO Unit) : BaseIO Bool := do
  let terms ← bank.terms.get
  let arity := operator.argSorts.size
  let rec extend (args : Array Term) (left variables : Nat) : BaseIO Bool := do
    if args.size == arity then
      if left == 0 && needed &&& variables == needed then visit (← Term.new operator args)
      return true
    if (← bank.spent.modifyGet fun spent => (spent, spent + 1)) > limit then return false
    let later := arity - args.size - 1
    let bySize := terms[operator.argSorts[args.size]!]!
    if later == 0 then
      bySize[left]!.allM fun arg => do
        if needed &&& (variables ||| arg.variables) != needed then return true
        visit (← Term.new operator (args.push arg))
        return (← bank.spent.get) ≤ limit
    else
      (List.range' 1 (left - later)).allM fun size => bySize[size]!.allM fun arg =>
        extend (args.push arg) (left - size) (variables ||| arg.variables)
  extend #[] (size - 1) operator.variables

/-- `forApplications` for each operator. None may spend so much of `work` that later ones starve. -/
def forLevel (bank : Bank) (operators : Array Operator) (size needed work : Nat)
    (visit : Term → BaseIO Unit) : BaseIO Unit := do
  let limit := (← bank.spent.get) + work
  let operators := operators.filter fun operator => operator.argSorts.isEmpty == (size == 1)
  for operator in operators, i in [0:operators.size] do
    let spent ← bank.spent.get
    let share := 2 * (limit - spent) / (operators.size - i + 1)
    discard <| bank.forApplications operator size needed (spent + share) visit

end Bank
end Dmi.Explore
