/-- The challenge's starting point: by computation, or else by the simp set. -/
macro "dmi_auto" : tactic => `(tactic| first | rfl | simp)
