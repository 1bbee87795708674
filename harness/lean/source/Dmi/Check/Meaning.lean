module
public import Dmi.Check.Statements
import Lean.Meta.Transform

/-!
Whether a theorem means the same in two readings of its file. Other lemmas above a definition
change the proofs inside it, and the matchers that it shares, so equal definitions need not be
equal terms.
-/

open Lean
namespace Dmi

/-- A term without its proofs, and with what Lean defined on the side put in place. -/
private def essence (imports : Kernel.Environment) (term : Expr) : MetaM Expr :=
  Meta.transform term fun part => do
    if ← Meta.isProof part then return .done (mkConst `proof)
    let .const name levels := part | return .continue
    if imports.contains name || !(privateToUserName name).isInternalDetail then return .continue
    let .defnInfo info ← getConstInfo name | return .continue
    unless info.safety == .safe do return .continue
    return .visit (info.value.instantiateLevelParams info.levelParams levels)

/-- The essence of a statement, and of each declaration beyond the imports that it leads to. -/
private def meaningOf (imports : Kernel.Environment) (name : Name) : MetaM (Array Expr) := do
  let mut (meaning, seen, pending) := (#[], NameSet.empty, [(← getConstInfo name).type])
  repeat
    let term :: rest := pending | break
    let term ← essence imports term
    (meaning, pending) := (meaning.push term, rest)
    for used in usedConstants term do
      if seen.contains used || imports.contains used then continue
      seen := seen.insert used
      let some info := (← getEnv).find? used | continue
      let constructors := if let .inductInfo type := info then type.ctors else []
      pending := info.type :: (info.value? (allowOpaque := true)).toList
        ++ constructors.map (mkConst · (info.levelParams.map .param)) ++ pending
  return meaning

/-- Whether the theorem `name` means the same in `env` as in `asked`. Both extend `above`. -/
public def meansTheSame (imports : Kernel.Environment) (above asked env : Environment)
    (name : Name) : BaseIO Bool := do
  let statementIn (it : Environment) := statementOf? above.toKernelEnv it.toKernelEnv name
  if let (some first, some second) := (statementIn asked, statementIn env) then
    if ← first.isSame second imports above.toKernelEnv env then return true
  let comparison : IO Bool :=
    return (← runMeta asked (meaningOf imports name)) == (← runMeta env (meaningOf imports name))
  return (← comparison.toBaseIO) matches .ok true

/-- A hash of what `name` means, by which two processes can compare their readings. -/
public def meaningHash (imports : Kernel.Environment) (env : Environment) (name : Name) :
    BaseIO (Option String) :=
  return (← (runMeta env (meaningOf imports name)).toBaseIO).toOption.map (toString <| hash ·)

end Dmi
