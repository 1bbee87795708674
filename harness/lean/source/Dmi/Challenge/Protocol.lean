module
public import Dmi.Watch.Protocol

/-!
The requests of the worker that scores submissions, each followed by its reply.
`harness/lean/protocol.py` mirrors it. A `key` is a number under which the client wants a result
kept, and `above` names such a result.

The challenge's judge writes one file: the *preambles*, which define what the statements need, then
the *submission*, which defines the tactic, then a theorem for each *goal*, and last a
`#print axioms` for each.
-/

public section
open Lean
namespace Dmi

/-- Elaborates `text` below the commands in `above`. -/
structure ReadCommands where
  key : Nat
  above : Nat
  text : String
  deriving FromJson

structure CommandsRead where
  output : Output
  /-- Whether Lean alone would have stopped partway, at an `#exit`. -/
  exits : Bool
  deriving ToJson

/-- A goal as the problems file has it. `sig` is its binders, a colon and its statement. -/
structure GoalText where
  id : String
  /-- The theorem's name if Lean cannot use the id. -/
  spareName : String
  sig : String
  deriving FromJson

/-- Elaborates statements, with no submission above them. The reply is an array of `GoalStated`. -/
structure StateGoals where
  key : Nat
  above : Nat
  goals : Array GoalText
  deriving FromJson

structure GoalStated where
  name : String
  error : Option String := none
  /-- The names in the statement that Lean bound automatically. -/
  autoBound : Array String := #[]
  deriving ToJson

/-- Elaborates a submission above the stated goals. Its progress is the line that Lean is at. -/
structure ReadSubmission where
  /-- The key of the stated goals. `ProveGoal` uses the submission last read for them. -/
  goals : Nat
  /-- The submission, then a theorem for each goal, then a `#print axioms` for each. -/
  text : String
  theoremLines : Array Nat
  printLines : Array Nat
  /-- Whether to leave out work that cannot change a verdict. -/
  shortCuts : Bool
  /-- Whether to mark the alternatives of each `first`, for `WatchGoal`. -/
  markAlternatives : Bool
  deriving FromJson

/-- A name in a quotation that resolves to nothing. -/
structure UnknownName where
  range : Range
  name : String
  /-- A constant with much the same name. -/
  nearest : Option String
  /-- Whether the submission defines it further down, where the macro cannot see it. -/
  definedBelow : Bool
  deriving ToJson

/-- A name in the submission that stands for a declaration of the preambles. -/
structure PreambleName where
  range : Range
  declaration : String
  deriving ToJson

structure SubmissionRead where
  output : Output
  /-- The line on which each command begins. -/
  commandLines : Array Nat
  unknownNames : Array UnknownName
  preambleNames : Array PreambleName
  /-- The `maxHeartbeats` that the goals run under. -/
  maxHeartbeats : Nat
  alternatives : Array Watch.Alternative
  deriving ToJson

/-- Proves the goal at `index` of the stated goals with the submission's tactic. -/
structure ProveGoal where
  goals : Nat
  index : Nat
  deriving FromJson

/-- What became of one theorem. It is read from the environment, not from printed text. -/
structure ProofChecked where
  output : Output
  /-- Whether a constant of the theorem's name exists afterwards. -/
  declared : Bool
  /-- The statement that it has, if that is not the one asked. -/
  alteredTo : Option String
  axioms : Array Name
  /-- Why our own run of the kernel refuses the proof. -/
  kernelObjection : Option String
  outOfHeartbeats : Bool
  /-- Whether the proof and the kernel's check of it used nine tenths of the heartbeats. -/
  nearLimit : Bool
  /-- Whether `exact?` or its like ran, which costs more heartbeats in a fresh Lean. -/
  searchedLibrary : Bool
  /-- If a `first` ran into its closing `fail`: each alternative before it, with its error. -/
  failures : Array (String × String)
  /-- For each outermost `first` that ran: how many alternatives it has, and how many it tried. -/
  stagesTried : Array (Nat × Nat)
  /-- The cost in allocations, of which a thousand make one unit of `maxHeartbeats`. -/
  heartbeats : Nat
  nanos : Nat
  deriving ToJson

structure GoalProved where
  /-- Absent if Lean never reads the goal's theorem. -/
  proof : Option ProofChecked
  /-- What the goal's `#print axioms` said. -/
  printed : Output
  /-- Whether Lean read both commands as written, so that only the theorem affects other goals. -/
  ordinary : Bool
  deriving ToJson

/-- Proves a goal of a submission that was read with `markAlternatives`, and records the proof. -/
structure WatchGoal where
  goals : Nat
  index : Nat
  settings : Watch.Settings
  deriving FromJson

structure GoalWatched where
  proved : GoalProved
  recording : Watch.Recording
  /-- The preambles' definitions on which the statement rests. -/
  definitions : Array Name
  deriving ToJson

/-- A theorem with `sorry` for its proof. -/
structure HoleText where
  name : String
  text : String
  deriving FromJson

/--
Asks all that an export to a LeanEval workspace must know about one preamble. Each hole, and each
tactic, continues the preamble on its own.
-/
structure ResolveExport where
  above : Nat
  preamble : String
  holes : Array HoleText
  tactics : Array String
  /-- Signatures of which only the statement's hash is wanted. -/
  sigs : Array String
  deriving FromJson

/-- A local that a proof starts with. -/
structure Binder where
  /-- Absent if the proof cannot refer to it. -/
  name : Option String
  explicit : Bool
  deriving ToJson

/-- A hole as Lean reads it. `ilean` is what Lean would write to the `.ilean` file. -/
structure ResolvedTheorem where
  name : String
  start : Nat × Nat
  stop : Nat × Nat
  binders : Array Binder
  ilean : Json
  statementHash : Option Nat
  deriving ToJson

structure HoleResolved where
  error : Option String := none
  resolved : Option ResolvedTheorem := none
  deriving ToJson

/-- A use of `+locals`: `before`, the definitions and `after` go in at byte `offset`. -/
structure LocalsUse where
  offset : Nat
  before : String
  after : String
  grind : Bool
  deriving ToJson

structure TacticResolved where
  localsUses : Array LocalsUse
  /-- The byte offset of each command that parses and then fails. -/
  failing : Array Nat
  /-- The line of the first syntax error, counted from the tactic's first. -/
  syntaxErrorLine : Option Nat
  deriving ToJson

structure ExportResolved where
  /-- What the preamble declares. -/
  constants : Array Name
  /-- The definitions among those that `simp +locals` unfolds. -/
  simpLocals : Array Name
  /-- Those that `grind +locals` uses. -/
  grindLocals : Array Name
  holes : Array HoleResolved
  tactics : Array TacticResolved
  /-- A hash for each of `sigs`, unless it or the preamble has an error. -/
  statementHashes : Array (Option Nat)
  deriving ToJson

end Dmi
