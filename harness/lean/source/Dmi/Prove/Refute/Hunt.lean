module
public import Dmi.Prove.Test.Trials

/-! The long search for a counterexample, which takes turns between small values and random ones. -/

public section
open Lean Meta Dmi.Test
namespace Dmi.Refute

private partial def fingerprint : Value → UInt64
  | .num n => hash n
  | .ctor tag fields => fields.foldl (mixHash · <| fingerprint ·) (hash tag)
  | _ => 0

/-- How many apparent counterexamples may be turned down before their kind is given up. -/
private def maxRefusals := 4

/--
Looks for values at which `property` fails, shrinks them and offers them to `confirm`. It goes on
until one is confirmed, the time is `deadline`, or `work` steps are spent. The turns are measured in
steps, so the time decides only where the search stops.
-/
def hunt (property : Property) (seed deadline : Nat) (work : Option Nat)
    (confirm : Array Value → MetaM (Option α)) : MetaM (Option α) := do
  let tester ← Tester.new property seed (steps := 6000)
  -- What was offered, and whether the evaluator was certain of it.
  let refused ← IO.mkRef (#[] : Array (UInt64 × Bool))
  let isNew (values : Array Value) : BaseIO Bool :=
    return (← refused.get).all (·.1 != fingerprint (.ctor 0 values))
  let hasRoom (isCertain : Bool) : BaseIO Bool :=
    return (← refused.get).countP (·.2 == isCertain) < maxRefusals
  let offer (found : Array Value) (steps : Nat) : MetaM (Option α) := do
    let tester := { tester with steps := max steps tester.steps }
    let .fails isCertain ← tester.run found | return none
    unless ← hasRoom isCertain do return none
    let shrunk ← tester.minimise found (fuel := 100000)
    let values := if ← isNew shrunk then shrunk else found
    unless ← isNew values do return none
    refused.modify (·.push (fingerprint (.ctor 0 values), isCertain))
    confirm values
  let isOver : MetaM Bool := do
    Core.checkInterrupted
    let spent ← tester.spent.get
    return (← IO.monoMsNow) > deadline || work.any (· < spent) || !(← hasRoom true)
  -- One search cannot be stopped, so it gets no more steps than fit in the time left.
  let affordable (steps : Nat) : BaseIO Nat :=
    return min steps (100 * (deadline - (← IO.monoMsNow)))
  let mut scale : Scale := { limit := 4 }
  let mut (budget, turn) := (0, 3000)
  let mut isSweeping := true
  let mut isTestable := false
  while !(← isOver) do
    let start ← tester.spent.get
    while isSweeping && (← tester.spent.get) < start + turn do
      match ← tester.sweep budget (← affordable turn) isNew with
      | .found values =>
        let before := (← refused.get).size
        if let some result ← offer values turn then return result
        -- Unless something was turned down, the next sweep would only find the same values.
        isSweeping := (← refused.get).size > before
      | .clear => budget := budget + 1
      | .exhausted => return none
      | .outOfFuel => break
    let start ← tester.spent.get
    while (← tester.spent.get) < start + turn && !(← isOver) do
      let some values ← tester.dive scale.limit (← affordable turn) | continue
      if let some result ← offer values turn then return result
    let start ← tester.spent.get
    while (← tester.spent.get) < start + 2 * turn && !(← isOver) do
      let (values, verdict) ← tester.trial scale
      if verdict matches .fails _ then
        if let some result ← offer values 0 then return result
      isTestable := isTestable || !verdict matches .stuck (.unsupported _)
      scale := scale.after verdict
    unless isTestable do break
    turn := min (turn * 2) 400000
    scale := { scale with limit := min (scale.limit + 3) 24 }
  return none

end Dmi.Refute
