module
public import Dmi.Core.Protocol
public import Lean.Util.LeanOptions

/-! The requests of the worker that checks holes. -/

public section
open Lean
namespace Dmi

/-- A request to compile a module, whose code may then do anything to this process and its reply. -/
structure CompileModule where
  name : Name
  path : String
  text : String
  options : LeanOptions
  /-- The path at which to write it, if another module imports it. -/
  olean : Option String
  /-- The constants to export, with all that they use beyond the modules `trusted`. -/
  roots : Array Name
  trusted : Array Name
  deriving FromJson

/-- A constant that a module's text names, and where. -/
structure Declared where
  name : Name
  range : Range
  nameRange : Range
  /-- The first error in its command. -/
  error : Option LeanError
  deriving ToJson

/-- The reply to `CompileModule`. -/
structure ModuleCompiled where
  errors : Array LeanError
  declared : Array Declared
  /-- The text of `Dmi.Holes.Export`, or `none` if the imports failed and nothing was written. -/
  declarations : Option String
  deriving ToJson

/-- A request to compare two modules' exports, on top of the imports kept under the key `above`. -/
structure CompareHoles where
  above : Nat
  challenge : String
  solution : String
  holes : Array Name
  /-- The holes that must be theorems. The others must be definitions. -/
  theorems : Array Name
  permittedAxioms : Array Name
  deriving FromJson

/-- The verdict on one hole. -/
structure HoleCompared where
  name : Name
  /-- Whether the challenge declares it. -/
  asked : Bool
  /-- How its statement differs from the challenge's, in words. -/
  difference : Option String
  axioms : Array Name
  refusedAxioms : Array Name
  kernelObjection : Option String := none
  /-- Whether it passed every check, of which the kernel's is the last. -/
  accepted : Bool := false
  deriving ToJson

/-- A declaration of the solution, the others that it mentions, and its axioms apart from theirs. -/
structure DeclarationUses where
  name : Name
  uses : Array Name
  axioms : Array Name
  deriving ToJson

/-- The reply to `CompareHoles`. -/
structure HolesCompared where
  /-- Why the solution's export cannot be read, if so. -/
  unreadable : Option String
  holes : Array HoleCompared
  uses : Array DeclarationUses
  deriving ToJson

end Dmi
