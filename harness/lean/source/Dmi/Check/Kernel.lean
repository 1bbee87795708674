module
public import Dmi.Check.Dependencies

/-!
A second run of the kernel. Lean text can switch the first off with `debug.skipKernelTC`, so a proof
counts only once it, with all that it rests on, has been added to the imports here.
-/

public section
open Lean
namespace Dmi

/-- A record that the kernel accepted `declaration` on top of the earlier acceptances `uses`. -/
structure Acceptance where
  id : Nat
  declaration : Declaration
  uses : Array Nat
  /-- The limit under which it was accepted. -/
  maxRecDepth : Nat
  heartbeats : Nat

/--
The kernel on top of `imports`, with a cache: most proofs are the same term after an edit as before.
An answer is reused only for an equal declaration whose dependencies are equal too, transitively.
-/
structure Checker where
  imports : Kernel.Environment
  accepted : IO.Ref (Std.HashMap (Name × UInt64) Acceptance)
  nextId : IO.Ref Nat

def Checker.new (imports : Kernel.Environment) : BaseIO Checker :=
  return { imports, accepted := ← IO.mkRef {}, nextId := ← IO.mkRef 0 }

/-- The size at which the cache is emptied. It holds several sets of goals, and proofs are large. -/
private def mostAcceptances := 600

/-- The cache's key. Goals of different sets share their names, so it has the statement's hash. -/
private def Dependency.key (dependency : Dependency) : Name × UInt64 :=
  (dependency.name, if let .thmDecl info := dependency.declaration then info.type.hash else 0)

/-- Options under which the kernel says whether a proof is right, whatever that costs. -/
def withoutLimits : Options :=
  maxRecDepth.set (maxHeartbeats.set {} 0) 1000000000

/-- `addDecl` as an action, so that the compiler cannot move it past a reading of the heartbeats. -/
@[noinline] private def addNow (env : Kernel.Environment) (options : Options)
    (declaration : Declaration) : BaseIO (Except Kernel.Exception Kernel.Environment) :=
  pure (env.addDecl options declaration)

/--
Has the kernel check `dependencies` in order, under the limits in `options`. Returns the heartbeats
that each takes, or throws the kernel's objection.
-/
def Checker.checkAll (checker : Checker) (dependencies : Array Dependency) (options : Options) :
    ExceptT String BaseIO (NameMap Nat) := do
  let depth := maxRecDepth.get options
  let add (onto : Kernel.Environment) (declaration : Declaration) (skip : Bool) :
      ExceptT String BaseIO Kernel.Environment := do
    match ← addNow onto (debug.skipKernelTC.set options skip) declaration with
    | .ok added => return added
    | .error objection => throw (← (objection.toMessageData {}).toString)
  let mut checked := checker.imports
  let mut notYetAdded := #[]
  let mut ids : NameMap Nat := {}
  let mut costs : NameMap Nat := {}
  for dependency@{ name, declaration, .. } in dependencies do
    let some uses := dependency.uses.mapM ids.find?
      | throw s!"`{name}` is defined in terms of itself"
    let same? (known : Std.HashMap _ Acceptance) := known[dependency.key]?.filter fun earlier =>
      earlier.uses == uses && earlier.maxRecDepth ≤ depth && earlier.declaration == declaration
    let mut acceptance? := same? (← checker.accepted.get)
    if acceptance?.isSome then
      notYetAdded := notYetAdded.push declaration
    else
      checked ← notYetAdded.foldlM (add · · true) checked
      notYetAdded := #[]
      let before ← IO.getNumHeartbeats
      checked ← add checked declaration false
      let heartbeats := (← IO.getNumHeartbeats) - before
      let id ← checker.nextId.modifyGet fun id => (id, id + 1)
      let fresh := { id, declaration, uses, heartbeats, maxRecDepth := depth }
      -- Another thread may have checked the same lemma meanwhile, and both must use one id for it.
      acceptance? ← checker.accepted.modifyGet fun known =>
        if let some earlier := same? known then (some earlier, known) else
          let kept := if known.size < mostAcceptances then known else {}
          (some fresh, kept.insert dependency.key fresh)
    if let some { id, heartbeats, .. } := acceptance? then
      (ids, costs) := (ids.insert name id, costs.insert name heartbeats)
  return costs

/-- `checkAll` for the constants `roots` of `env`, and all that they use beyond the imports. -/
def Checker.check (checker : Checker) (env : Kernel.Environment) (roots : Array Name)
    (options : Options) : ExceptT String BaseIO (NameMap Nat) :=
  checker.checkAll (dependenciesOf checker.imports env roots) options

end Dmi
