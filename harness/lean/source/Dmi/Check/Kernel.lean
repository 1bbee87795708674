module
public import Lean.AddDecl
import Lean.Util.CollectAxioms
import Lean.Util.FoldConsts

/-!
Our own run of the kernel. Lean text can switch Lean's check off, so a proof counts only after it, and all
that it rests on beyond the imports, has been added to the imports here.
-/

public section
open Lean
namespace Dmi

/-- `constants.contains` would be copied into our code, and then interpreted. -/
def _root_.Lean.Kernel.Environment.contains (env : Kernel.Environment) (name : Name) : Bool :=
  (env.find? name).isSome

/-- The declaration that made `name`. For a constructor or a recursor, that is the one of its type. -/
partial def declarationOf? (env : Kernel.Environment) (name : Name) : Option Declaration := do
  match ← env.find? name with
  | .thmInfo info => return .thmDecl info
  | .defnInfo info => return .defnDecl info
  | .opaqueInfo info => return .opaqueDecl info
  | .axiomInfo info => return .axiomDecl info
  | .quotInfo _ => return .quotDecl
  | .ctorInfo info => declarationOf? env info.induct
  | .recInfo info => declarationOf? env (← info.all.head?)
  | .inductInfo info =>
    let types ← info.all.mapM fun name => do
      let .inductInfo type ← env.find? name | none
      let ctors ← type.ctors.mapM fun name => return { name, type := (← env.find? name).type }
      return { name, type := type.type, ctors }
    return .inductDecl info.levelParams info.numParams types info.isUnsafe

def axiomsOf (env : Environment) (name : Name) : Array Name :=
  letI : MonadEnv (StateM Environment) := { getEnv := get, modifyEnv := modify }
  (collectAxioms name : StateM Environment _).run' env

structure Dependency where
  name : Name
  declaration : Declaration
  /-- The dependencies that it mentions. -/
  uses : Array Name

def constantsIn (declaration : Declaration) : Array Name :=
  Id.run <| declaration.foldExprM (fun all term => pure (all ++ term.getUsedConstants)) #[]

/-- The declarations of `roots` and all that they mention, as far as `find?` has them, each after those that it uses. -/
partial def dependenciesBy (find? : Name → Option Declaration) (roots : Array Name) : Array Dependency :=
  (roots.filterMapM visit |>.run ({}, #[])).2.2
where
  visit (constant : Name) : StateM (NameSet × Array Dependency) (Option Name) := do
    let some declaration := find? constant | return none
    let name := declaration.getTopLevelNames.headD constant
    unless (← get).1.contains name do
      modify fun (seen, found) => (seen.insert name, found)
      let uses ← (constantsIn declaration).filterMapM visit
      modify fun (seen, found) => (seen, found.push { name, declaration, uses := uses.filter (· != name) })
    return name

/-- Those beyond `imports`. -/
def dependenciesOf (imports env : Kernel.Environment) (roots : Array Name) : Array Dependency :=
  dependenciesBy (fun name => if imports.contains name then none else declarationOf? env name) roots

/-- A declaration that the kernel accepted on top of the accepted declarations `uses`. -/
structure Acceptance where
  id : Nat
  declaration : Declaration
  uses : Array Nat
  /-- The limit under which it was accepted. -/
  maxRecDepth : Nat
  heartbeats : Nat

/--
Most proofs are the same term after an edit as before it, and the kernel would answer as it did then.
An answer is used again only for an equal declaration whose dependencies are equal too, all the way down.
-/
structure Checker where
  imports : Kernel.Environment
  accepted : IO.Ref (Std.HashMap (Name × UInt64) Acceptance)
  nextId : IO.Ref Nat

def Checker.new (imports : Kernel.Environment) : BaseIO Checker :=
  return { imports, accepted := ← IO.mkRef {}, nextId := ← IO.mkRef 0 }

/-- Enough for several sets of goals. Proofs are large, so past this all are forgotten. -/
private def mostAcceptances := 600

/-- Goals of different sets share their names, so the statement is part of the key. -/
private def Dependency.key (dependency : Dependency) : Name × UInt64 :=
  (dependency.name, if let .thmDecl info := dependency.declaration then info.type.hash else 0)

/-- For a check that is to say whether the proof is right, whatever that costs. -/
def withoutLimits : Options :=
  maxRecDepth.set (maxHeartbeats.set {} 0) 1000000000

/-- Adding is a pure function, which the compiler could otherwise move past a reading of the heartbeats. -/
@[noinline] private def addNow (env : Kernel.Environment) (options : Options) (declaration : Declaration) :
    BaseIO (Except Kernel.Exception Kernel.Environment) :=
  pure (env.addDecl options declaration)

/-- The heartbeats that the kernel spends on each declaration under the limits in `options`, or its objection. -/
def Checker.checkAll (checker : Checker) (dependencies : Array Dependency) (options : Options) :
    ExceptT String BaseIO (NameMap Nat) := do
  let depth := maxRecDepth.get options
  let add (onto : Kernel.Environment) (declaration : Declaration) (skip : Bool) : ExceptT String BaseIO Kernel.Environment := do
    match ← addNow onto (debug.skipKernelTC.set options skip) declaration with
    | .ok added => return added
    | .error objection => throw (← (objection.toMessageData {}).toString)
  let mut checked := checker.imports
  let mut notYetAdded := #[]
  let mut ids : NameMap Nat := {}
  let mut costs : NameMap Nat := {}
  for dependency@{ name, declaration, .. } in dependencies do
    let some uses := dependency.uses.mapM ids.find? | throw s!"`{name}` is defined in terms of itself"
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
      let fresh := { id := ← checker.nextId.modifyGet fun id => (id, id + 1), declaration, uses, heartbeats, maxRecDepth := depth }
      -- Another thread may have checked the same lemma meanwhile, and both must use one id for it.
      acceptance? ← checker.accepted.modifyGet fun known =>
        if let some earlier := same? known then (some earlier, known)
        else (some fresh, (if known.size < mostAcceptances then known else {}).insert dependency.key fresh)
    if let some { id, heartbeats, .. } := acceptance? then
      (ids, costs) := (ids.insert name id, costs.insert name heartbeats)
  return costs

def Checker.check (checker : Checker) (env : Kernel.Environment) (roots : Array Name) (options : Options) :
    ExceptT String BaseIO (NameMap Nat) :=
  checker.checkAll (dependenciesOf checker.imports env roots) options

end Dmi
