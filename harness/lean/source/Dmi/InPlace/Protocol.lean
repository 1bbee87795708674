module
public import Dmi.Core.Protocol

/-!
The requests of the worker that reads a user's text a command at a time, and tries other text in
a command's place. `harness/attempts/worker/protocol.py` mirrors it. The client chooses the `key`
under which the place below a command is kept, and `above` names such a place.
-/

public section
open Lean
namespace Dmi

/-- What Lake would tell `lean`. It comes before any other request. The reply is null. -/
structure Configure where
  fileName : String
  /-- A `Lean.ModuleSetup`. -/
  setup : Json
  /-- The `-D` arguments. -/
  options : Array (String × String)
  deriving FromJson

/-- A declaration with a proof or a value that other text can replace. -/
structure DeclarationFound where
  /-- Its keyword, after macros: `lemma` gives `theorem`. -/
  kind : String
  /-- Its full name. Absent for an `example`, and for an instance that Lean names. -/
  name : Option String
  /-- From its doc comment and modifiers to the end of its name, or else of its keyword. -/
  head : Range
  /-- Its name, or else its keyword. -/
  nameRange : Range
  /-- Its proof, without any `where` helpers. Absent if Lean cannot parse that far. -/
  proofRange : Option Range
  /-- What a tactic needs before it there: `:= by`, `by` or nothing. -/
  opening : String
  hasStatement : Bool
  deriving ToJson

/-- The command that follows a place. -/
structure NextCommand where
  range : Range
  declarations : Array DeclarationFound
  /-- Whether it ends the text, as the end of input and `#exit` do. -/
  isLast : Bool
  /-- The parser's errors, which include those in any text that it skipped to reach the command. -/
  errors : Array LeanError
  deriving ToJson

/-- Imports what the header of `text` names, unless an earlier text had that header too. -/
structure OpenText where
  key : Nat
  text : String
  /-- A beginning of `text` that other texts share, so that its commands are read once. -/
  shared : String
  deriving FromJson

/-- The reply to `OpenText`. It has one of its two fields. -/
structure TextOpened where
  headerError : Option LeanError := none
  next : Option NextCommand := none
  deriving ToJson

/-- Elaborates the command that follows a place, or `text` in its stead. -/
structure RunCommand where
  /-- It also names the run for `Cancel`. -/
  key : Nat
  above : Nat
  text : Option String
  /-- Whether `text` may hold several commands, of which the last is the one that counts. -/
  several : Bool
  /-- Whether to keep the place below. -/
  keep : Bool
  /-- Which of the command's declarations to report on, by their order in it. -/
  check : Array Nat
  /-- The place below the command as it is written, whose statements must not change. -/
  like : Option Nat
  /-- Whether to give each declaration's `meaning`. -/
  meanings : Bool
  deriving FromJson

/-- What became of a declaration. It is read from the environment, not from Lean's messages. -/
structure DeclarationChecked where
  axioms : Array Name := #[]
  kernelObjection : Option String := none
  /-- Its statement, if that is not the one in `RunCommand.like`. -/
  alteredTo : Option String := none
  /-- Whether it has lost a helper of the one in `RunCommand.like`, or its proof by `rfl`. -/
  offersLess : Bool := false
  /-- A hash of its statement and of the text's own definitions in it. -/
  meaning : Option String := none
  deriving ToJson

/-- The reply to `RunCommand`. -/
structure CommandRun where
  /-- Why `RunCommand.text` does not parse. Then nothing was elaborated. -/
  syntaxError : Option String := none
  output : Output := ⟨0, #[], #[], 0⟩
  /-- The first few messages that are neither errors nor warnings, such as `Try this`. -/
  notes : Array String := #[]
  /-- One for each of `RunCommand.check`, which is null if Lean declared no such constant. -/
  checked : Array (Option DeclarationChecked) := #[]
  /-- In allocations, of which a thousand make one unit of `maxHeartbeats`. -/
  heartbeats : Nat := 0
  nanos : Nat := 0
  /-- Present if the place below was kept. -/
  next : Option NextCommand := none
  deriving ToJson

/-- Asks the run under `key` to stop, which Lean does at its next check. The reply is null. -/
structure Cancel where
  key : Nat
  deriving FromJson

end Dmi
