module

public import Lean

/-! A proof as a tree of tactic calls. -/

public section

namespace Dmi.Search
open Lean

/-- How a step's new goals, and the variables in them, are named in the text. -/
inductive Naming where
  /-- By `rename_i` and `next`. -/
  | afterwards
  /-- By the step itself, which is `intro`. -/
  | intro
  /-- By alternatives that bind a constructor's fields: `| cons x xs ih =>`. -/
  | fields
  /-- The same where a field is implicit: `| @cons x xs ih =>`. -/
  | implicitFields
  /-- By alternatives whose variables do not match their pattern one to one. -/
  | tags
  deriving BEq, Inhabited

/-- One call of a tactic, with the parts that may prove needless kept apart. -/
structure Step where
  tactic : String
  /-- Tactics that prepare the goal for it, and leave one goal. -/
  before : Array String := #[]
  /-- Settings that only make the search quicker. -/
  options : String := ""
  /-- What goes in square brackets. -/
  rules : Array String := #[]
  /-- The variables after `generalizing`. -/
  general : Array String := #[]
  /-- What comes last, such as `at h`. -/
  location : String := ""
  naming : Naming := .afterwards
  /-- Its limit, in the unit of `maxHeartbeats`. -/
  heartbeats : Nat := 1000
  deriving BEq, Inhabited

instance : Coe String Step := ⟨({ tactic := · })⟩

/-- The items with spaces between them. -/
def spaced (items : Array String) : String := " ".intercalate (items.filter (· != "")).toList

def Step.text (step : Step) : String :=
  let rules := if step.rules.isEmpty then "" else s!"[{", ".intercalate step.rules.toList}]"
  let general := if step.general.isEmpty then #[] else #["generalizing"]
  String.join (step.before.toList.map (· ++ "\n")) ++
    spaced (#[step.tactic, step.options, rules] ++ general ++ step.general ++ #[step.location])

/-- The step with a definition's name wherever a rule lists its equations. -/
def Step.byNames (step : Step) : Step :=
  { step with rules := step.rules.map fun rule => (rule.splitOn ".eq_1, ").head! }

/-- A goal that a step leaves. -/
structure Case where
  goal : MVarId
  /-- Its constructor or case, if it has one. -/
  tag : String := ""
  /-- The names that were given to its inaccessible variables, in order. -/
  names : Array String := #[]
  deriving Inhabited

/-- A step, and a proof of each goal that it leaves. -/
structure Script where
  step : Step
  cases : Array (Case × Script) := #[]
  deriving Inhabited

partial def Script.steps (script : Script) : Array Step :=
  #[script.step] ++ script.cases.flatMap (·.2.steps)

/-- The identifiers in Lean text, each split at its dots. -/
def words (text : String) : List String :=
  (text.split fun c => !isIdRest c).toStringList

/-- Whether the name, which may have dots, occurs in one of the steps. -/
def Script.mentions (script : Script) (name : String) : Bool :=
  script.steps.any fun step => (words name).all (words step.text).contains

end Dmi.Search
