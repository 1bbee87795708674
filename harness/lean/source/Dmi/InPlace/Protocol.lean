module
public import Dmi.Challenge.Protocol
public import Lean.Util.LeanOptions

/-! The requests of the worker that tries proofs in place. -/

public section
open Lean
namespace Dmi

/-- Text whose theorems are tried: a whole file, or one statement of a data set. -/
structure Piece where
  /-- The imports and commands above a statement, of which only the last theorem is tried. A file has its own. -/
  header : Option String
  text : String
  deriving FromJson

/-- Says what is to be tried on what. Nothing is read until `ReadTheorems` asks. The reply is null. -/
structure OpenSource where
  key : Nat
  fileName : String
  moduleName : String
  options : LeanOptions
  pieces : Array Piece
  /-- Modules to import as well. -/
  imports : Array String
  /-- The user's macros and lemmas, which are read below each header. -/
  helpers : Option String
  tactics : Array String
  /-- Takes the place of the limit that the text sets. -/
  maxHeartbeats : Option Nat
  deriving FromJson

/-- Reads the next commands of a piece, with their own proofs. Its progress is the line that Lean has reached. -/
structure ReadTheorems where
  source : Nat
  piece : Nat
  commands : Nat
  deriving FromJson

structure TheoremFound where
  name : String
  /-- Where the declaration starts. -/
  line : Nat
  /-- Its name, or the word `example`. -/
  nameRange : Range
  /-- Its proof, which `proofOpening` and a tactic can replace. -/
  proofRange : Range
  proofOpening : String
  /-- Why Lean refuses the statement. -/
  error : Option String := none
  /-- What the helpers make of the statement, if they change it. -/
  alteredTo : Option String := none
  deriving ToJson

structure TheoremsRead where
  theorems : Array TheoremFound := #[]
  /-- The first error of each command that is no theorem. -/
  errors : Array LeanError := #[]
  /-- Why Lean refuses the header, or else the helpers. Either ends the piece. -/
  headerError : Option LeanError := none
  helpersError : Option LeanError := none
  /-- The line on which the next command begins, if there is one. -/
  nextLine : Option Nat := none
  deriving ToJson

/-- Tries a tactic on a theorem, counted among those that `ReadTheorems` has found in the piece. -/
structure TryTactic where
  source : Nat
  piece : Nat
  index : Nat
  tactic : Nat
  deriving FromJson

/-- Has one of its two fields. -/
structure TacticTried where
  syntaxError : Option String := none
  proof : Option ProofChecked := none
  deriving ToJson

end Dmi
