module
public import Dmi.Core.Protocol

/-!
Every request that the worker answers, each followed by its reply. `protocol.py` has the same types under
the same names. A `key` is a number under which the client wants a result kept, and `above` names such a result.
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

structure GoalText where
  id : String
  /-- The theorem's name if Lean cannot use the id. -/
  spareName : String
  sig : String
  deriving FromJson

/-- Elaborates statements before any submission can have a say in them. The reply is an array of `GoalStated`. -/
structure StateGoals where
  key : Nat
  above : Nat
  goals : Array GoalText
  deriving FromJson

structure GoalStated where
  name : String
  error : Option String := none
  autoBound : Array String := #[]
  deriving ToJson

/-- Elaborates a submission above the stated goals. Its progress is the line that Lean has reached. -/
structure ReadSubmission where
  /-- The key of the stated goals. `ProveGoal` uses the submission last read for them. -/
  goals : Nat
  /-- The submission, then a theorem for each goal, then a `#print axioms` for each. -/
  text : String
  theoremLines : Array Nat
  printLines : Array Nat
  shortCuts : Bool
  /-- Whether to watch the alternatives of each `first`. -/
  instrumented : Bool
  deriving FromJson

structure UnknownName where
  range : Range
  name : String
  nearest : Option String
  /-- Whether the submission defines it further down, where the macro cannot see it. -/
  definedBelow : Bool
  deriving ToJson

/-- A name in the submission that stands for a declaration of the preambles. -/
structure PreambleName where
  range : Range
  declaration : String
  deriving ToJson

/-- An alternative of a `first` in a quotation. Ids are byte offsets in the submission, with Unix line ends. -/
structure Alternative where
  id : Nat
  /-- The id of its `first`. -/
  first : Nat
  /-- The alternative within which it is written. -/
  parent : Option Nat
  /-- The tactic that the command around it defines. -/
  tactic : String
  range : Range
  /-- Whether its `first` stands directly under `try` or `repeat`. -/
  optional : Bool
  isFail : Bool
  deriving ToJson

structure SubmissionRead where
  output : Output
  /-- The line on which each command begins. -/
  commandLines : Array Nat
  unknownNames : Array UnknownName
  preambleNames : Array PreambleName
  /-- The `maxHeartbeats` that the goals run under. -/
  maxHeartbeats : Nat
  alternatives : Array Alternative
  deriving ToJson

structure ProveGoal where
  goals : Nat
  index : Nat
  /-- Alternatives that are to fail at once. -/
  skipped : Array Nat
  deriving FromJson

inductive Ending
  | closed
  /-- It succeeded and left goals. -/
  | unfinished
  /-- It threw an error that `first` catches. -/
  | failed
  /-- It passed one of Lean's limits, or logged an error and went on. `first` tries nothing after it. -/
  | uncaught
  deriving ToJson, BEq

/-- One run of an alternative. -/
structure AlternativeRun where
  alternative : Nat
  /-- Whether it ran inside another alternative, whose cost then includes it. -/
  nested : Bool
  ending : Ending
  /-- The error or the goals left, if any. -/
  message : String
  heartbeats : Nat
  nanos : Nat
  deriving ToJson

/-- What became of one theorem. It is read from the environment, so no printed text can change it. -/
structure ProofChecked where
  output : Output
  /-- Whether a constant of the theorem's name exists afterwards. -/
  declared : Bool
  alteredTo : Option String
  axioms : Array Name
  kernelObjection : Option String
  outOfHeartbeats : Bool
  /-- Whether the proof and the kernel's check of it used nine tenths of the heartbeats. -/
  nearLimit : Bool
  /-- Whether `exact?` or its like ran, which costs more heartbeats in a fresh Lean. -/
  searchedLibrary : Bool
  /-- If a `first` ran into its closing `fail`: each alternative before it, with its error. -/
  failures : Array (String × String)
  /-- For each outermost `first` that ran: how many alternatives it has, and how many of them it tried. -/
  stagesTried : Array (Nat × Nat)
  /-- In allocations, of which a thousand make one unit of `maxHeartbeats`. -/
  heartbeats : Nat
  nanos : Nat
  deriving ToJson

structure GoalProved where
  /-- Absent if Lean never reads the goal's theorem. -/
  proof : Option ProofChecked
  /-- What the goal's `#print axioms` said. -/
  printed : Output
  /-- Whether Lean read both commands as written, so that they can affect no other goal but by the theorem. -/
  ordinary : Bool
  alternativeRuns : Array AlternativeRun
  deriving ToJson

/-- Proves a goal of an instrumented submission, and records what its alternatives did. -/
structure ProfileGoal where
  goals : Nat
  index : Nat
  deriving FromJson

/-- One run of an alternative, or of another tactic sequence that failed. Runs are listed as they end. -/
structure TacticRun where
  alternative : Option Nat
  /-- How many of the runs just before it took place inside it. -/
  inner : Nat
  succeeded : Bool
  /-- Whether it ran under `fail_if_success`. -/
  isTest : Bool
  heartbeats : Nat
  deriving ToJson

structure StuckState where
  /-- The innermost alternative that was running. -/
  alternative : Option Nat
  /-- The outermost one. -/
  stage : Option Nat
  state : String
  message : String
  deriving ToJson

structure GoalProfiled where
  proved : GoalProved
  runs : Array TacticRun
  /-- The places in `runs` of the alternatives that succeeded and were never backtracked. -/
  kept : Array Nat
  stuck : Array StuckState
  /-- The preambles' definitions on which the statement rests. -/
  definitions : Array Name
  deriving ToJson

structure HoleText where
  name : String
  text : String
  deriving FromJson

/-- All that an export must know about one preamble. Each hole, and each tactic, continues it on its own. -/
structure ResolveExport where
  above : Nat
  preamble : String
  holes : Array HoleText
  tactics : Array String
  /-- Signatures of which only the statement's hash is wanted. -/
  sigs : Array String
  deriving FromJson

structure Binder where
  /-- Absent if the proof cannot refer to it. -/
  name : Option String
  explicit : Bool
  deriving ToJson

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

/-- A place where `+locals` is used: `before`, the definitions and `after` go in at byte `offset`. -/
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
  /-- Counted from the tactic's first line. -/
  syntaxErrorLine : Option Nat
  deriving ToJson

structure ExportResolved where
  constants : Array Name
  simpLocals : Array Name
  grindLocals : Array Name
  holes : Array HoleResolved
  tactics : Array TacticResolved
  /-- One for each of `sigs`, unless it or the preamble has an error. -/
  statementHashes : Array (Option Nat)
  deriving ToJson

end Dmi
