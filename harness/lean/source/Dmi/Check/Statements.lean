module
public import Dmi.Core.Commands
public import Dmi.Check.Kernel
import Lean.Meta.Transform

/-! What a theorem states, and whether another theorem states the same. -/

public section
open Lean Elab
namespace Dmi

/-- A theorem's name, universe parameters and type. -/
structure Statement where
  name : Name
  levels : List Name
  type : Expr

/--
What `name` states, in terms of `above` alone where that is possible. Matchers and proofs inside a
statement get names that depend on the rest of the file, so they are unfolded.
-/
partial def statementOf? (above env : Kernel.Environment) (name : Name) : Option Statement := do
  let info ← env.find? name
  let levels := (List.range info.numLevelParams).map (Name.appendIndexAfter `u)
  return { name, levels, type := unfold (info.instantiateTypeLevelParams (levels.map .param)) }
where
  unfold (type : Expr) : Expr :=
    if (usedConstants type).all above.contains then type else type.replace fun
      | .const used levels => do
        guard (!above.contains used && used.isInternalDetail)
        let info ← env.find? used
        guard (info matches .defnInfo _ | .thmInfo _ && !info.isUnsafe && !info.isPartial)
        let value ← info.value? (allowOpaque := true)
        return unfold (value.instantiateLevelParams info.levelParams levels)
      | _ => none

/-- `type` with one placeholder for every proof in it. -/
private def withoutProofs (type : Expr) : MetaM Expr :=
  Meta.transform type fun term => do
    return if ← Meta.isProof term then .done (mkConst `proof) else .continue

/--
Whether `stated`, in `env`, is what was `asked` in `above`. Proofs inside a statement, such as that
of an index's bound, may differ: a new `simp` lemma changes them, and proofs are irrelevant.
-/
def Statement.isSame (asked stated : Statement) (imports above : Kernel.Environment)
    (env : Environment) : BaseIO Bool := do
  -- Text that runs on from a definition's last line gives the same name another meaning.
  let meansTheSame := (dependenciesOf imports above (usedConstants asked.type)).all fun used =>
    declarationOf? env.toKernelEnv used.name == some used.declaration
  if !meansTheSame || asked.type == stated.type then return meansTheSame
  let comparison := runMeta env do
    return (← withoutProofs asked.type) == (← withoutProofs stated.type)
  return (← comparison.toBaseIO) matches .ok true

end Dmi
