module
public import Dmi.Core.Protocol

/-!
What a watched proof tells the client. `harness/lean/protocol.py` mirrors it.

An *alternative* is one `| …` of a `first` that is written in a quotation. A *stage* is an
alternative of the outermost such `first` that is running.
-/

public section
open Lean
namespace Dmi.Watch

/-- An alternative, as it is written. -/
structure Alternative where
  /-- The byte offset of its bar in the tactic's file, with Unix line ends. -/
  id : Nat
  /-- The offset of its `first`. -/
  first : Nat
  /-- The alternative within which it is written. -/
  parent : Option Nat
  /-- The name of the tactic that the command around it defines. -/
  tactic : String
  range : Range
  /-- Whether its `first` stands directly under `try` or `repeat`. -/
  optional : Bool
  /-- Whether it is only a `fail`. -/
  isFail : Bool
  deriving ToJson

/-- How much to record of one proof. -/
structure Settings where
  /-- Whether to record the stages alone, which is quicker, and finds no stuck states. -/
  stagesOnly : Bool
  /-- The stages that are to fail at once. -/
  skipped : Array Nat
  /-- Whether to print stuck states and the stages' messages, which is slow. -/
  withStates : Bool
  deriving FromJson

/-- How the run of a stage ended. -/
inductive Ending
  | closed
  /-- It succeeded and left goals. -/
  | unfinished
  /-- It threw an error that `first` catches. -/
  | failed
  /-- It passed one of Lean's limits, or logged an error and went on. `first` stops at it. -/
  | uncaught
  deriving ToJson

/-- What is recorded of a stage's run, beyond what is recorded of any. -/
structure StageRun where
  /-- Whether it ran inside another stage, whose cost then includes it. -/
  nested : Bool
  ending : Ending
  /-- The error, or the goals that it left. -/
  message : String := ""
  nanos : Nat
  deriving ToJson

/-- One run of an alternative, or of another tactic sequence that failed. -/
structure TacticRun where
  alternative : Option Nat
  /-- How many of the runs that are listed just before it took place inside it. -/
  inner : Nat
  succeeded : Bool
  /-- Whether it ran under `fail_if_success`. -/
  isTest : Bool
  /-- Its cost in allocations, of which a thousand make one unit of `maxHeartbeats`. -/
  heartbeats : Nat
  /-- Present if the alternative ran as a stage. -/
  stage? : Option StageRun := none
  deriving ToJson, Inhabited

/-- Goals on which the tactic gave up, as the Infoview prints them, and the error there. -/
structure StuckState where
  /-- The innermost alternative that was running. -/
  alternative : Option Nat
  /-- The outermost one. -/
  stage : Option Nat
  state : String
  message : String
  deriving ToJson

/-- All that was recorded of one proof. -/
structure Recording where
  /-- The runs, in the order in which they ended. -/
  runs : Array TacticRun
  /-- The indices in `runs` of the alternatives that succeeded and were never backtracked. -/
  kept : Array Nat
  /-- The few states that are worth showing, the most telling first. -/
  stuck : Array StuckState
  deriving ToJson

end Dmi.Watch
