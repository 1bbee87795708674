/-- `rfl`, `omega`, `simp` and `simp_all`, cheapest first. It never tries induction.

`first` stops at an alternative that makes any progress, so each one must end the goal or fail. -/
macro "dmi_auto" : tactic => `(tactic| first
  | rfl
  | omega
  | (simp <;> omega)
  | (simp_all <;> omega))
