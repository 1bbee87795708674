module
public import Dmi.Check.Statements
public import Dmi.Watch.Elaborators

/-! Elaborates one theorem, and gathers from the environment all that a verdict on it needs. -/

public section
open Lean Elab Tactic
namespace Dmi

/-- A theorem in its place. -/
structure Theorem where
  input : Parser.InputContext
  state : Command.State
  command : Parsed
  name : Name
  /-- What it must state, and the environment in which that was elaborated. -/
  asked? : Option (Statement × Kernel.Environment) := none

/-- Makes `dmi.skipLinters` work. Linters only warn, unless warnings are errors. -/
def allowSkippingLinters : IO Unit :=
  Command.lintersRef.modify fun linters => #[{ run := fun stx => do
    let options ← getOptions
    if warningAsError.get options || !options.getBool `dmi.skipLinters then linters.forM (·.run stx) }]

/--
Our kernel check follows in any case, so Lean's own can be left out where no tactic could see its answer: for the
theorem itself, and for the lemma that a bare `omega` or `grind` adds. Lean checks those in tasks of their own.
Every other tactic runs with Lean's check on, since some, such as `decide +kernel`, act on its answer.
-/
private def deferKernel (state : Command.State) : Command.State :=
  let outer := optionsOf state
  let skipping (skip : Bool) (elaborator : Tactic) : Tactic := fun stx =>
    withOptions (debug.skipKernelTC.set · skip) (elaborator stx)
  let ifBare (elaborator : Tactic) : Tactic := fun stx => do
    let options ← getOptions
    let isBare := (stx.getArgs.drop 1).all fun arg => (arg.find? fun part => part.isAtom || part.isIdent).isNone
    if isBare && Elab.async.get options && maxRecDepth.get options ≥ maxRecDepth.get outer
        && maxHeartbeats.get options == maxHeartbeats.get outer
    then skipping true elaborator stx else elaborator stx
  let env := state.env |> watchOutermost ``Parser.Tactic.tacticSeq (skipping false)
    |> watchEach ``Parser.Tactic.omega ifBare |> watchEach ``Parser.Tactic.grind ifBare
  withOption { state with env } `debug.skipKernelTC true

private structure Run where
  step : Step
  messages : Array Message
  heartbeats : Nat
  failures : Array (MessageData × MessageData)
  stagesTried : Array (Nat × Nat)
  searchedLibrary : Bool
  nanos : Nat

private def run (it : Theorem) (state : Command.State) (watcher? : Option (BaseIO (Environment → Environment))) :
    BaseIO Run := do
  let (used, failures, tried, searched) := (← IO.mkRef 0, ← IO.mkRef #[], ← IO.mkRef #[], ← IO.mkRef false)
  let meter := watchOutermost ``Parser.Tactic.tacticSeq fun elaborator stx => do
    try elaborator stx
    finally used.set ((← IO.getNumHeartbeats) - (← readThe Core.Context).initHeartbeats)
  let watcher ← watcher?.getD (pure (watchStages failures tried))
  let started ← IO.monoNanosNow
  let step ← elaborate it.input { state with env := meter (watcher (watchLibrarySearch searched state.env)) } it.command
  let messages ← step.messages
  return {
    step, messages, heartbeats := ← used.get, failures := ← failures.get, stagesTried := ← tried.get
    searchedLibrary := ← searched.get, nanos := (← IO.monoNanosNow) - started }

/-- The names in `after`, but for those in the parts that it shares with `before`. -/
private partial def unshared (before after : PersistentHashMap.Node Name ConstantInfo) : Array Name :=
  match after with
  | .collision names .. => names
  | .entries entries => entries.zipIdx.flatMap fun (entry, index) =>
    let old := if let .entries olds := before then olds[index]?.getD .null else .null
    if unsafe ptrEq old entry then #[] else match entry, old with
      | .null, _ => #[]
      | .entry name _, _ => #[name]
      | .ref node, .ref oldNode => unshared oldNode node
      | .ref node, _ => unshared (.entries #[]) node

/-- The constants that the run added, whether the proof uses them or not. Its time does not grow with the file. -/
private def Run.added (run : Run) (it : Theorem) : Array Name :=
  let before := it.state.env.toKernelEnv
  (unshared before.constants.map₂.root run.step.state.env.toKernelEnv.constants.map₂.root).filter (!before.contains ·)

/-- Lean counts the kernel's work on top of the tactic's, against one limit. -/
private def Run.isNearLimit (run : Run) (it : Theorem) (costs : NameMap Nat) : Bool :=
  let limit := Core.getMaxHeartbeats (optionsOf it.state)
  let before := it.state.env.toKernelEnv
  let kernel := costs.foldl (init := 0) fun sum name cost => if before.contains name then sum else sum + cost
  limit != 0 && 10 * (run.heartbeats + kernel) > 9 * limit

/--
Gives the state after the theorem too. `watcher?` makes a fresh watcher for each run, of which the last counts.

`shortCuts` leaves out the linters and defers the kernel. The deferred check runs under Lean's limits; if it fails
or comes near them, Lean's own check would have had a say, so the theorem is elaborated again in the plain way.
-/
def Theorem.check (it : Theorem) (checker : Checker) (shortCuts : Bool)
    (watcher? : Option (BaseIO (Environment → Environment)) := none) : BaseIO (ProofChecked × Command.State) := do
  let options := optionsOf it.state
  let state := withOption it.state `dmi.skipLinters shortCuts
  let mut accepted? : Option (Run × Except String (NameMap Nat)) := none
  if shortCuts && Elab.async.get options && !debug.skipKernelTC.get options then
    let deferred ← run it (deferKernel state) watcher?
    let started ← IO.monoNanosNow
    if let .ok costs ← checker.check deferred.step.state.env.toKernelEnv ((deferred.added it).push it.name) options then
      if !deferred.isNearLimit it costs || !(errorsOf deferred.messages).isEmpty then
        accepted? := some ({ deferred with nanos := deferred.nanos + (← IO.monoNanosNow) - started }, .ok costs)
  let (run, answer) ← accepted?.getDM do
    let plain ← run it state watcher?
    let env := plain.step.state.env
    -- No judge counts a proof that has a `sorry` in it, whatever the kernel says of the rest.
    if shortCuts && ((env.toKernelEnv.find? it.name).bind (·.value? true)).any (·.hasSorry) then return (plain, .ok {})
    return (plain, ← checker.check env.toKernelEnv #[it.name] withoutLimits)

  let env := run.step.state.env
  let errors := errorsOf run.messages
  let altered? ← it.asked?.bindM fun (asked, above) => do
    let some stated := statementOf? above env.toKernelEnv it.name | return none
    if stated.type.hasSorry || (← asked.isSame stated checker.imports above env) then return none
    some <$> (MessageData.withContext { env, mctx := {}, lctx := {}, opts := {} } stated.type).toString
  let declared := env.toKernelEnv.contains it.name
  let proof := {
    output := ← outputOf run.messages, declared, alteredTo := altered?
    axioms := if declared then axiomsOf env it.name else #[]
    kernelObjection := if let .error objection := answer then some objection else none
    outOfHeartbeats := errors.any (·.data.hasTag (· == `runtime.maxHeartbeats))
    nearLimit := run.isNearLimit it (answer.toOption.getD {}), searchedLibrary := run.searchedLibrary
    failures := ← if errors.isEmpty then pure #[] else run.failures.mapM fun (text, message) =>
      return (abridged (← text.toString), abridged (← message.toString))
    stagesTried := run.stagesTried, heartbeats := run.heartbeats, nanos := run.nanos }
  return (proof, run.step.state)

end Dmi
