module
public meta import Dmi.Prove.Refute

/-! The tactic `refute`. -/

public meta section
open Lean Elab Tactic
namespace Dmi

declare_config_elab elabRefuteConfig Test.Config

/--
`refute` looks for a counterexample to the goal under its hypotheses, and fails with the values if
it finds one. It needs no instances, and reports only what the kernel has confirmed. If it finds
none, it says so and leaves the goal. `refute (milliseconds := 10000) (seed := 1)` looks longer,
and elsewhere.
-/
elab (name := refuteTactic) "refute" config:Parser.Tactic.optConfig : tactic => do
  let some { values, explanation } ← refute (← getMainGoal) (← elabRefuteConfig config)
    | logInfo "No counterexample was found."
  let lines := values.map fun (name, value) => s!"\n  {name} := {value}"
  if values.isEmpty then throwError "The goal is false: {explanation}."
  throwError "The goal is false at{String.join lines.toList}\nwhere {explanation}."

end Dmi
