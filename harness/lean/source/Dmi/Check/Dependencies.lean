module
public import Lean.AddDecl
import Lean.Util.CollectAxioms
import Lean.Util.FindExpr
import Lean.Util.FoldConsts

/-! The declarations and axioms that a constant rests on. -/

public section
open Lean
namespace Dmi

/-- Whether `env` declares `name`. `constants.contains` would be inlined, and then interpreted. -/
def _root_.Lean.Kernel.Environment.contains (env : Kernel.Environment) (name : Name) : Bool :=
  (env.find? name).isSome

/--
The constants in `term`, with the structure of each `Expr.proj`. Before Lean 4.34,
`Expr.getUsedConstants` leaves those structures out.
-/
partial def usedConstants (term : Expr) : Array Name :=
  addStructures term.getUsedConstants
where
  addStructures (found : Array Name) : Array Name :=
    match term.find? fun | .proj type .. => !found.contains type | _ => false with
    | some (.proj type ..) => addStructures (found.push type)
    | _ => found

/-- The constants in the types and values of `declaration`. Some may be listed twice. -/
def constantsIn : Declaration → Array Name
  -- Proofs are large, and the type of what a proof projects leads to the structure anyway.
  | .thmDecl info => usedConstants info.type ++ info.value.getUsedConstants
  | other => Id.run <| other.foldExprM (fun all term => pure (all ++ usedConstants term)) #[]

/-- The declaration that added `name`. For a constructor or a recursor, that of its type. -/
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

/-- The axioms that `#print axioms name` would list in `env`. -/
def axiomsOf (env : Environment) (name : Name) : Array Name :=
  letI : MonadEnv (StateM Environment) := { getEnv := get, modifyEnv := modify }
  (collectAxioms name : StateM Environment _).run' env

/-- A node of the graph of declarations. A group of inductive types has the name of its first. -/
structure Dependency where
  name : Name
  declaration : Declaration
  /-- The other nodes that it mentions. -/
  uses : Array Name

/--
The declarations of `roots` and of all that they lead to, as far as `find?` has them. Each comes
after those that it uses.
-/
partial def dependenciesBy (find? : Name → Option Declaration) (roots : Array Name) :
    Array Dependency :=
  (roots.filterMapM visit |>.run ({}, #[])).2.2
where
  visit (constant : Name) : StateM (NameSet × Array Dependency) (Option Name) := do
    let some declaration := find? constant | return none
    let name := declaration.getTopLevelNames.headD constant
    unless (← get).1.contains name do
      modify fun (seen, found) => (seen.insert name, found)
      let uses := (← (constantsIn declaration).filterMapM visit).filter (· != name)
      modify fun (seen, found) => (seen, found.push { name, declaration, uses })
    return name

/-- The declarations of `env` that `roots` rest on, without those that `imports` has already. -/
def dependenciesOf (imports env : Kernel.Environment) (roots : Array Name) : Array Dependency :=
  dependenciesBy (fun name => if imports.contains name then none else declarationOf? env name) roots

end Dmi
