module
public import Init.System.IO
import Dmi.InPlace.Session

/-! The worker that tries proofs in place. -/

public def main : IO Unit := do
  let session ← Dmi.Session.new
  Dmi.serve fun request _ => session.answer request
