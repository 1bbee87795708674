module
public import Dmi.Core.Protocol
public import Lean.Util.LeanOptions

/-! The requests of the worker that checks holes. -/

public section
open Lean
namespace Dmi

/-- The reply is an array of the modules that the header of `text` imports. None is loaded. -/
structure ListImports where
  text : String
  deriving FromJson

/-- Compiles a module, whose code may then do anything to this process and its reply. -/
structure CompileModule where
  name : Name
  path : String
  text : String
  options : LeanOptions
  /-- Where to write it, if another module imports it. -/
  olean : Option String
  /-- The constants whose declarations are wanted, with all that they use beyond the modules `trusted`. -/
  roots : Array Name
  trusted : Array Name
  deriving FromJson

structure Declared where
  name : Name
  range : Range
  nameRange : Range
  /-- The first one in its command. -/
  error : Option LeanError
  deriving ToJson

structure ModuleCompiled where
  errors : Array LeanError
  declared : Array Declared
  /-- As `Dmi.Holes.Transfer` writes them. Absent if the imports failed, and then nothing was written. -/
  declarations : Option String
  deriving ToJson

/-- Compares and checks the declarations of two compiled modules, on top of the imports `above`. -/
structure CompareHoles where
  above : Nat
  challenge : String
  solution : String
  holes : Array Name
  permittedAxioms : Array Name
  deriving FromJson

structure HoleCompared where
  name : Name
  /-- Whether the challenge declares it. -/
  asked : Bool
  difference : Option String
  axioms : Array Name
  refusedAxioms : Array Name
  kernelObjection : Option String := none
  /-- Whether it passed every check, of which the kernel's is the last. -/
  accepted : Bool := false
  deriving ToJson

/-- A declaration of the solution, the others that it mentions, and the axioms that it has without those. -/
structure DeclarationUses where
  name : Name
  uses : Array Name
  axioms : Array Name
  deriving ToJson

structure HolesCompared where
  unreadable : Option String
  holes : Array HoleCompared
  uses : Array DeclarationUses
  deriving ToJson

end Dmi
