module

public import Dmi.Tactic.Prove
public import Dmi.Tactic.Refute

/-! The tactics for a project that requires this package: `prove?` and `refute`. -/
