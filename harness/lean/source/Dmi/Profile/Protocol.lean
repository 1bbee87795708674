module
public import Dmi.Watch.Protocol

/-!
The request that the profiling worker adds to those of `Dmi.InPlace.Protocol`.
`harness/profiling/protocol.py` mirrors it.
-/

public section
open Lean
namespace Dmi

/-- The file whose macros are profiled, and the place where Lean has read it. -/
structure MacroFile where
  text : String
  /-- What stands above its first command there, beginning with a header. -/
  above : String
  /-- Its module, if the theorems import it. Otherwise it is part of their own text. -/
  moduleName : Option String
  deriving FromJson, BEq

/-- Elaborates `text` in the stead of the command that follows a place, and records its proof. -/
structure WatchTheorem where
  /-- It names the run for `Cancel`. -/
  key : Nat
  above : Nat
  text : String
  /-- Which of the command's declarations is the theorem. -/
  index : Nat
  macros : MacroFile
  settings : Watch.Settings
  /-- Whether to list the file's alternatives, which are the same in every reply. -/
  withAlternatives : Bool
  deriving FromJson

structure TheoremWatched where
  hadErrors : Bool
  recording : Watch.Recording
  /-- The text's own declarations on which the statement rests. -/
  definitions : Array Name
  alternatives : Array Watch.Alternative
  deriving ToJson

end Dmi
