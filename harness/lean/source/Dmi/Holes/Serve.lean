module
public import Init.System.IO
import Dmi.Core.Serve
import Dmi.Holes.Compare
import Dmi.Holes.Modules

/-! The worker that compiles a workspace's modules and compares its holes. -/

open Lean Elab
namespace Dmi

/-- Answers one request. `store` has the environments that `ImportHeader` made, by key. -/
def answer (store : IO.Ref (Std.HashMap Nat (Environment × Checker))) (request : Json)
    (_onProgress : Nat → BaseIO Unit) : IO Json := do
  let kept (key : Nat) : IO (Environment × Checker) := do
    (← store.get)[key]?.getDM (throw <| .userError s!"nothing is kept under {key}")
  match ← IO.ofExcept (request.getObjValAs? String "type") with
  | "ImportHeader" => handle request fun ({ key, header } : ImportHeader) => do
    let (state, _, messages) ← importHeader (inputOf header)
    let checker ← Checker.new state.env.toKernelEnv
    store.modify (·.insert key (state.env, checker))
    outputOf messages
  | "CompileModule" => handle request compileModule
  | "CompareHoles" => handle request fun (request : CompareHoles) => do
    let (imports, checker) ← kept request.above
    compareHoles imports checker request
  | "Drop" => handle request fun ({ key } : Drop) => do
    store.modify (·.erase key)
    return Json.null
  | other => throw <| .userError s!"unknown request {other}"

end Dmi

public def main : IO Unit := do
  Dmi.serve (Dmi.answer (← IO.mkRef {}))
