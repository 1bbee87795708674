module
public import Lean.Data.Json

/-! What the requests and replies of every worker share. `harness/lean/protocol.py` mirrors it. -/

public section
open Lean
namespace Dmi

/-- As in Lean, lines count from 1 and columns from 0, in code points. -/
structure Range where
  line : Nat
  column : Nat
  endLine : Nat
  endColumn : Nat
  deriving ToJson, Inhabited

structure LeanError where
  range : Range
  text : String
  deriving ToJson

/-- What Lean said about some commands. -/
structure Output where
  errorCount : Nat
  /-- The first few. -/
  errors : Array LeanError
  /-- The messages that read like an answer to `#print axioms`. -/
  axiomLines : Array String
  /-- The size of all the messages that Lean would print. -/
  bytes : Nat := 0
  deriving ToJson

/-- Imports what the header of a file names. The reply is an `Output`. -/
structure ImportHeader where
  key : Nat
  header : String
  deriving FromJson

/-- Forgets what is kept under `key`. The reply is null. -/
structure Drop where
  key : Nat
  deriving FromJson

end Dmi
