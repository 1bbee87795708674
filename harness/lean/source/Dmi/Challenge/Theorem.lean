module
public import Dmi.Check.Statements
public import Dmi.Challenge.Protocol
import Dmi.Challenge.Watchers

/-! Elaborates one theorem, and gathers from the environment all that a verdict on it needs. -/

public section
open Lean Elab Tactic
namespace Dmi
open Watch

/-- A parsed `theorem` command, with the state above it. -/
structure Theorem where
  input : Parser.InputContext
  state : Command.State
  command : Parsed
  name : Name
  /-- What it must state, and the environment in which that was elaborated. -/
  asked? : Option (Statement × Kernel.Environment) := none

/-- Makes the option `dmi.skipLinters` work. Linters only warn, unless warnings are errors. -/
def allowSkippingLinters : IO Unit :=
  Command.lintersRef.modify fun linters => #[{ run := fun stx => do
    let options ← getOptions
    if warningAsError.get options || !options.getBool `dmi.skipLinters then
      linters.forM (·.run stx) }]

/--
Switches Lean's kernel check off wherever no tactic could see its answer, since ours follows: for
the theorem itself, and for the lemma that a bare `omega` or `grind` adds. Lean checks those in
tasks of their own. Every other tactic keeps the check, since some, such as `decide +kernel`, act
on its answer.
-/
private def deferKernel (state : Command.State) : Command.State :=
  let outer := optionsOf state
  let skipping (skip : Bool) (elaborator : Tactic) : Tactic := fun stx =>
    withOptions (debug.skipKernelTC.set · skip) (elaborator stx)
  let ifBare (elaborator : Tactic) : Tactic := fun stx => do
    let options ← getOptions
    let isBare := (stx.getArgs.drop 1).all fun arg =>
      (arg.find? fun part => part.isAtom || part.isIdent).isNone
    if isBare && Elab.async.get options && maxRecDepth.get options ≥ maxRecDepth.get outer
        && maxHeartbeats.get options == maxHeartbeats.get outer
    then skipping true elaborator stx else elaborator stx
  let env := state.env |> watchOutermost ``Parser.Tactic.tacticSeq (skipping false)
    |> watchEach ``Parser.Tactic.omega ifBare |> watchEach ``Parser.Tactic.grind ifBare
  withOption { state with env } `debug.skipKernelTC true

/-- One elaboration of a theorem. `ProofChecked` says what most of the fields mean. -/
private structure Elaboration where
  step : Step
  messages : Array Message
  heartbeats : Nat
  failures : Array (MessageData × MessageData)
  stagesTried : Array (Nat × Nat)
  searchedLibrary : Bool
  nanos : Nat

/-- Elaborates the theorem in `state`, under `watcher?` or else under `watchStages`. -/
private def Theorem.elaborateIn (thm : Theorem) (state : Command.State)
    (watcher? : Option (BaseIO (Environment → Environment))) : BaseIO Elaboration := do
  let (used, searched) := (← IO.mkRef 0, ← IO.mkRef false)
  let (failures, tried) := (← IO.mkRef #[], ← IO.mkRef #[])
  let meter := watchOutermost ``Parser.Tactic.tacticSeq fun elaborator stx => do
    try elaborator stx
    finally used.set ((← IO.getNumHeartbeats) - (← readThe Core.Context).initHeartbeats)
  let watcher ← watcher?.getD (pure (watchStages failures tried))
  let started ← IO.monoNanosNow
  let env := meter (watcher (watchLibrarySearch searched state.env))
  let step ← elaborate thm.input { state with env } thm.command
  let messages ← step.messages
  return {
    step, messages, heartbeats := ← used.get, failures := ← failures.get, stagesTried := ← tried.get
    searchedLibrary := ← searched.get, nanos := (← IO.monoNanosNow) - started }

/-- The names in `after`, but for those in the subtrees that it shares with `before`. -/
private partial def unshared (before after : PersistentHashMap.Node Name ConstantInfo) :
    Array Name :=
  match after with
  | .collision names .. => names
  | .entries entries => entries.zipIdx.flatMap fun (entry, index) =>
    let old := if let .entries olds := before then olds[index]?.getD .null else .null
    if unsafe ptrEq old entry then #[] else match entry, old with
      | .null, _ => #[]
      | .entry name _, _ => #[name]
      | .ref node, .ref oldNode => unshared oldNode node
      | .ref node, _ => unshared (.entries #[]) node

/-- The constants that were added, used or not. The time to find them is independent of the file. -/
private def Elaboration.added (result : Elaboration) (thm : Theorem) : Array Name :=
  let (before, after) := (thm.state.env.toKernelEnv, result.step.state.env.toKernelEnv)
  (unshared before.constants.map₂.root after.constants.map₂.root).filter (!before.contains ·)

/-- Whether the tactic and the kernel, which share one limit, used nine tenths of it. -/
private def Elaboration.isNearLimit (result : Elaboration) (thm : Theorem)
    (kernelCosts : NameMap Nat) : Bool :=
  let limit := Core.getMaxHeartbeats (optionsOf thm.state)
  let before := thm.state.env.toKernelEnv
  let kernel := kernelCosts.foldl (init := 0) fun sum name cost =>
    if before.contains name then sum else sum + cost
  limit != 0 && 10 * (result.heartbeats + kernel) > 9 * limit

/--
The elaboration that counts, with the kernel's objection or its cost for each declaration.

`shortCuts` leaves out the linters and defers the kernel. The deferred check runs under Lean's
limits. If it fails or comes near them, Lean's own check would have had a say, so the theorem is
elaborated again in the plain way.
-/
private def Theorem.elaborateAndCheck (thm : Theorem) (checker : Checker) (shortCuts : Bool)
    (watcher? : Option (BaseIO (Environment → Environment))) :
    BaseIO (Elaboration × Except String (NameMap Nat)) := do
  let options := optionsOf thm.state
  let state := withOption thm.state `dmi.skipLinters shortCuts
  if shortCuts && Elab.async.get options && !debug.skipKernelTC.get options then
    let deferred ← thm.elaborateIn (deferKernel state) watcher?
    let started ← IO.monoNanosNow
    let roots := (deferred.added thm).push thm.name
    if let .ok costs ← checker.check deferred.step.state.env.toKernelEnv roots options then
      if !deferred.isNearLimit thm costs || !(errorsOf deferred.messages).isEmpty then
        let nanos := deferred.nanos + (← IO.monoNanosNow) - started
        return ({ deferred with nanos }, .ok costs)
  let plain ← thm.elaborateIn state watcher?
  let env := plain.step.state.env.toKernelEnv
  -- No judge counts a proof that has a `sorry` in it, whatever the kernel says of the rest.
  if shortCuts && ((env.find? thm.name).bind (·.value? true)).any (·.hasSorry) then
    return (plain, .ok {})
  return (plain, ← checker.check env #[thm.name] withoutLimits)

/--
What became of the theorem, and the state below it. `watcher?` makes a fresh watcher for each
elaboration, of which the last counts.
-/
def Theorem.check (thm : Theorem) (checker : Checker) (shortCuts : Bool)
    (watcher? : Option (BaseIO (Environment → Environment)) := none) :
    BaseIO (ProofChecked × Command.State) := do
  let (result, answer) ← thm.elaborateAndCheck checker shortCuts watcher?
  let env := result.step.state.env
  let errors := errorsOf result.messages
  let altered? ← thm.asked?.bindM fun (asked, above) => do
    let some stated := statementOf? above env.toKernelEnv thm.name | return none
    if stated.type.hasSorry || (← asked.isSame stated checker.imports above env) then return none
    let context := { env, mctx := {}, lctx := {}, opts := {} }
    some <$> (MessageData.withContext context stated.type).toString
  let declared := env.toKernelEnv.contains thm.name
  let failures ← if errors.isEmpty then pure #[] else result.failures.mapM fun (text, message) =>
    return (abridged (← text.toString), abridged (← message.toString))
  let proof := { result with
    output := ← outputOf result.messages, declared, alteredTo := altered?, failures
    axioms := if declared then axiomsOf env thm.name else #[]
    kernelObjection := if let .error objection := answer then some objection else none
    outOfHeartbeats := errors.any (·.data.hasTag (· == `runtime.maxHeartbeats))
    nearLimit := result.isNearLimit thm (answer.toOption.getD {}) }
  return (proof, result.step.state)

end Dmi
