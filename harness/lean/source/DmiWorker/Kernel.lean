import Lean.CoreM
import Lean.Replay
import Lean.Util.FoldConsts

/-! The kernel's check, for proofs that were elaborated without it. -/

open Lean

namespace DmiWorker

/-- A theorem and all that it rests on beyond the preambles, each constant after those that it uses. -/
abbrev Proof := Array ConstantInfo

partial def proofOf (base env : Environment) (name : Name) : Proof :=
  (visit name |>.run ({}, #[])).2.2
where
  visit (name : Name) : StateM (NameSet × Proof) Unit := do
    if base.contains name || (← get).1.contains name then return
    let some info := env.checked.get.find? name | return
    modify fun (seen, proof) => (seen.insert name, proof)
    for used in info.getUsedConstantsAsSet do visit used
    modify fun (seen, proof) => (seen, proof.push info)

def Proof.objection? (proof : Proof) (base : Environment) : BaseIO (Option String) := do
  match ← (base.replay (.ofArray (proof.map fun info => (info.name, info)))).toBaseIO with
  | .ok _ => return none
  | .error objection => return some (toString objection)

private def declarationOf? : ConstantInfo → Option Declaration
  | .thmInfo info => some (.thmDecl info)
  | .defnInfo info => some (.defnDecl info)
  | _ => none

/-- False also when the check would pass the limits in `options`, or needs more than theorems and definitions. -/
def Proof.passesWithin (proof : Proof) (base : Environment) (options : Options) : Bool :=
  Option.isSome <| proof.foldlM (init := base.toKernelEnv) fun env info => do
    (env.addDeclCore (Core.getMaxHeartbeats options).toUSize (maxRecDepth.get options).toUSize
      (← declarationOf? info) none).toOption

def Proof.isSame (one other : Proof) : Bool :=
  one.isEqv other (declarationOf? · == declarationOf? ·)

end DmiWorker
