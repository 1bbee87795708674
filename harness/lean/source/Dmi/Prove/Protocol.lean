module
public import Dmi.Core.Protocol

/-!
The requests that the worker of `prove` adds to `Dmi.InPlace.Protocol`. Each elaborates `text` in
the stead of the command below the place `above`. Offsets count code points in `text`, and `key`
names the request for `Cancel`. `harness/prove/protocol.py` mirrors this file.
-/

public section
open Lean
namespace Dmi

/-- Lists the `sorry`s that Lean reaches. The reply is `SorriesListed`. -/
structure ListSorries where
  key : Nat
  above : Nat
  text : String
  /-- Where a proof that has just been put in begins and ends. -/
  newProof : Option (Nat × Nat)
  deriving FromJson

/-- A `sorry` or an `admit` that is written in the text. -/
structure SorryFound where
  start : Nat
  stop : Nat
  isTactic : Bool
  /-- Whether it stands for proofs alone, and for no data. -/
  isProof : Bool
  /-- As Lean shows them. After `<;>` one `sorry` can have several. -/
  goals : Array String
  deriving ToJson

/-- What a proof within a declaration rests on, whatever the rest of the declaration does. -/
structure ProofWithin where
  axioms : Array Name
  /-- The declarations that it names and that rest on `sorry`. -/
  unproved : Array Name
  kernelObjection : Option String
  deriving ToJson

structure SorriesListed where
  syntaxError : Option String := none
  errors : Array String := #[]
  sorries : Array SorryFound := #[]
  /-- Absent if none was asked about, or Lean never ran it. -/
  newProof : Option ProofWithin := none
  /-- The names of the arguments of each of the command's declarations. -/
  arguments : Array (Name × List Name) := #[]
  deriving ToJson

/-- Looks for a counterexample to the `sorry` at `start`. The reply is `Refuted`, or null. -/
structure RefuteSorry where
  key : Nat
  above : Nat
  text : String
  start : Nat
  milliseconds : Nat
  seed : Nat
  /-- Whether the `sorry` is only a part of the proof, so that the statement is tested too. -/
  isStep : Bool
  deriving FromJson

structure Refuted where
  values : Array (String × String)
  explanation : String
  /-- For a step: values at which the whole statement fails too, if any were found. -/
  statementValues : Option (Array (String × String))
  deriving ToJson

/-- Searches for a proof of the `sorry` at `start`. The reply has a `Searched` for each goal. -/
structure SearchSorry where
  key : Nat
  above : Nat
  text : String
  start : Nat
  milliseconds : Nat
  tactics : Array String
  /-- Whether lemmas can be written above the command. -/
  lemmas : Bool
  /-- The names that the file declares. -/
  reserved : Array String
  /-- The imported modules that belong to the user's project, whose lemmas may be unproved too. -/
  ownModules : Array Name
  /-- Searches that give the same number, one after another, share what they learn. -/
  source : Nat
  deriving FromJson

/-- As `Dmi.Search.Result`. -/
structure Searched where
  proof : Option String
  lemmas : Array String
  blockedBy : Array Name
  stuck : String
  hints : Array String
  deriving ToJson

end Dmi
