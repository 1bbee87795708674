module
public import Dmi.Prove.Test.Trials

/-!
Random testing of a statement, with no instance from its author. A statement is translated to a
small language (`Test.Code`) whose evaluator counts its steps, so no test can hang. The environment
is only read.
-/

public section
open Lean Meta
namespace Dmi.Test

structure Config where
  /-- How many tests `check` runs. -/
  tests : Nat := 60
  /-- The time after which no further test starts. -/
  milliseconds : Nat := 2000
  /-- Another seed gives other values. -/
  seed : Nat := 0
  deriving Inhabited

inductive Outcome where
  /-- No test failed. `tests` counts those whose hypotheses held, and may be zero. -/
  | passed (tests : Nat)
  /-- The statement is false, by the evaluator's word alone, at these values of its variables. -/
  | failed (values : Array Value)
  | untestable (why : String)
  deriving Inhabited

def Stuck.describe : Stuck → String
  | .unsupported what => s!"it depends on {what}"
  | _ => "its tests take too many steps"

/-- Runs the tests, or as many as fit in a number of steps that is in proportion to them. -/
def Property.check (property : Property) (config : Config) : BaseIO Outcome := do
  let deadline := (← IO.monoMsNow) + config.milliseconds
  let tester ← Tester.new property config.seed (steps := 1000)
  let mut scale : Scale := { limit := 7 }
  let mut passed := 0
  let mut doubtful := 0
  let mut obstacle := none
  for _ in [0:config.tests] do
    let (values, verdict) ← tester.trial scale
    match verdict with
    | .holds => passed := passed + 1
    | .fails true => return .failed values
    | .fails false => doubtful := doubtful + 1
    | .stuck why => obstacle := some why.describe
    | .vacuous => pure ()
    scale := scale.after verdict
    if (← tester.spent.get) > 200 * config.tests || (← IO.monoMsNow) > deadline then break
  if 8 * doubtful > passed then return .untestable "it depends on a quantifier over too many values"
  if passed == 0 then if let some why := obstacle then return .untestable why
  return .passed passed

/-- Tests a closed proposition on random values. The same call gives the same outcome. -/
def check (statement : Expr) (config : Config := {}) : MetaM Outcome := withNewMCtxDepth do
  let statement ← instantiateMVars statement
  if statement.hasExprMVar || statement.hasFVar then return .untestable "it is not closed"
  try
    let property ← openStatement (lowestLevels statement statement) Property.of
    property.check config
  catch error => return .untestable (← error.toMessageData.toString)

end Dmi.Test
