/-- `lake test`: have comparator check that `Solution` proves what `Challenge` states. -/
def main : IO UInt32 := do
  let comparator := (← IO.getEnv "COMPARATOR_BIN").getD "comparator"
  let status ← (← IO.Process.spawn { cmd := "lake", args := #["env", comparator, "config.json"] }).wait
  if status != 0 then
    IO.eprintln s!"{comparator} failed. If it is not on PATH, set COMPARATOR_BIN to its executable."
  return status
