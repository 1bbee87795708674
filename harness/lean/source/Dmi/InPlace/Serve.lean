module
public import Init.System.IO
import Dmi.Core.Serve
import Dmi.InPlace.Bench

/-! The worker that tries proofs in place. -/

open Lean Elab
namespace Dmi

def answer (store : IO.Ref (Std.HashMap Nat Source)) (request : Json)
    (onProgress : Nat → BaseIO Unit) : IO Json := do
  let kept (key : Nat) : IO Source := do
    (← store.get)[key]?.getDM (throw <| .userError s!"nothing is kept under {key}")
  match ← IO.ofExcept (request.getObjValAs? String "type") with
  | "OpenSource" => handle request fun (request : OpenSource) => do
    let source ← Source.new request
    store.modify (·.insert request.key source)
    return Json.null
  | "ReadTheorems" => handle request fun (request : ReadTheorems) => do
    (← kept request.source).read request onProgress
  | "TryTactic" => handle request fun (request : TryTactic) => do
    (← kept request.source).tryTactic request
  | "Drop" => handle request fun ({ key } : Drop) => do
    store.modify (·.erase key)
    return Json.null
  | other => throw <| .userError s!"unknown request {other}"

end Dmi

public def main : IO Unit := do
  Dmi.allowSkippingLinters
  Dmi.serve (Dmi.answer (← IO.mkRef {}))
