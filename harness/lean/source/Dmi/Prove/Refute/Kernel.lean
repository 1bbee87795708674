module
public import Lean

/-! Asking Lean's kernel about a proof, in ways that no option of the user's file affects. -/

public section
open Lean Meta
namespace Dmi.Refute

/-- The kernel's limits for one proof, which come to about a second. -/
private def limits : Options := maxRecDepth.set (maxHeartbeats.set {} 15000) 20000

private def addTheorem (env : Environment) (type value : Expr) : CoreM Bool := do
  let decl := .thmDecl { name := `_refutation, levelParams := [], type, value }
  let result := env.toKernelEnv.addDecl limits decl (← read).cancelTk?
  Core.checkInterrupted
  return result.isOk

/-- Whether the kernel accepts `proof`, given the environment as it is. -/
def typeChecks (type proof : Expr) : CoreM Bool := do
  addTheorem (← getEnv) type proof

/-- Whether `e` rests on Lean's three axioms alone, and so on no `sorry`. -/
def isTrusted (e : Expr) : CoreM Bool :=
  e.getUsedConstants.allM fun name =>
    return (← collectAxioms name).all [``propext, ``Classical.choice, ``Quot.sound].contains

/-- Adds to `found` the file's own constants that `name` rests on. -/
private partial def collectOwn (env : Environment) (found : Std.HashMap Name ConstantInfo)
    (name : Name) : Std.HashMap Name ConstantInfo :=
  match env.find? name with
  | some info =>
    if env.isImportedConst name || found.contains name then found else
    let siblings := if let .inductInfo type := info then type.all else []
    (info.getUsedConstantsAsSet.toList ++ siblings).foldl (collectOwn env) (found.insert name info)
  | none => found

/--
Whether `proof` proves `type` from the imports and Lean's three axioms. The file may have switched
the kernel off, so whatever the proof uses of it is checked again.
-/
def isProved (type proof : Expr) : CoreM Bool := do
  let env ← getEnv
  let some imports := env.importEnv? | return false
  unless ← isTrusted (.app type proof) do return false
  let own := (Expr.app type proof).getUsedConstants.foldl (collectOwn env) {}
  let .ok checked ← (imports.replay own).toBaseIO | return false
  addTheorem checked type proof

end Dmi.Refute
