module
public import Lean.Elab.Tactic.Basic
public import Dmi.Core.Commands
public import Dmi.Challenge.Protocol
import Lean.PrettyPrinter

/-!
Ways to watch a tactic run. A watcher takes the place of a built-in elaborator in one theorem's table, so the
tactic meets no new syntax, declaration or level of recursion.
-/

public section
open Lean Elab Tactic
namespace Dmi

/-- A change to the innermost scope alone ends with it, as after `open … in`. -/
private def setEntries (table : KeyedDeclsAttribute α) (kind : SyntaxNodeKind)
    (entries : List (KeyedDeclsAttribute.AttributeEntry α)) (env : Environment) (inEveryScope := false) : Environment :=
  -- A proof runs on a branch of the environment, and the change is meant for that branch alone.
  table.ext.ext.modifyState (asyncMode := .local) env fun scopes =>
    let change (scope : ScopedEnvExtension.State (KeyedDeclsAttribute.ExtensionState α)) :=
      { scope with state.table := SMap.insert scope.state.table kind entries }
    let stack := scopes.stateStack
    { scopes with stateStack := if inEveryScope then stack.map change else stack.modifyHead change }

private def wrapEntries (table : KeyedDeclsAttribute α) (kind : SyntaxNodeKind) (wrap : α → α) (env : Environment) :
    Environment :=
  setEntries table kind ((table.getEntries env kind).map fun entry => { entry with value := wrap entry.value }) env

/-- The count is put back around Lean's own elaborator, so that a watcher costs the tactic no heartbeats. -/
private def atNoCost (watcher : Tactic → Tactic) (elaborator : Tactic) : Tactic := fun stx => do
  let entered ← IO.getNumHeartbeats
  let left ← IO.mkRef none
  let counted : Tactic := fun stx => do
    IO.setNumHeartbeats entered
    try elaborator stx finally left.set (some (← IO.getNumHeartbeats))
  try watcher counted stx finally (← left.get).forM (IO.setNumHeartbeats ·)

/-- Runs each tactic of this kind through `watcher`, which is given Lean's own elaborator. -/
def watchEach (kind : SyntaxNodeKind) (watcher : Tactic → Tactic) : Environment → Environment :=
  wrapEntries tacticElabAttribute kind (atNoCost watcher)

/-- Lean builds its index of the library bit by bit, once in a process, on the heartbeats of whichever search needs a bit first. -/
def watchLibrarySearch (searched : IO.Ref Bool) (env : Environment) : Environment :=
  let env := env |> wrapEntries Term.termElabAttribute ``Parser.Syntax.exact? fun elaborator stx type? => do
    searched.set true; elaborator stx type?
  open Parser.Tactic in
  [``exact?, ``apply?, ``rewrites?, ``tryTrace, ``tryTraceWith].foldl (init := env) fun env kind =>
    env |> watchEach kind fun elaborator stx => do searched.set true; elaborator stx

/-- Watchers are interpreted, so one that is left out of nested tactics costs far less. -/
partial def watchOutermost (kind : SyntaxNodeKind) (watcher : Tactic → Tactic) (env : Environment) : Environment :=
  let plain := tacticElabAttribute.getEntries env kind
  env |> watchEach kind fun elaborator stx => do
    modifyEnv (setEntries tacticElabAttribute kind plain ·)
    try watcher elaborator stx finally modifyEnv (watchOutermost kind watcher)

/--
Numbers that Lean forgets whenever it backtracks, by whichever combinator. They are kept in the table of
elaborators under a kind that no syntax has, because a running Lean cannot register an extension.
-/
def trailOf (env : Environment) : List Nat :=
  (tacticElabAttribute.getEntries env `Dmi.trail).filterMap fun entry =>
    if let .num _ number := entry.declName then some number else none

def extendTrail (number : Nat) : CoreM Unit :=
  -- `modifyEnv` would empty Lean's caches, and so change what the tactic costs.
  modify fun state =>
    let earlier := (tacticElabAttribute.ext.getState state.env).table.findD `Dmi.trail []
    let entry := { key := `Dmi.trail, declName := .num .anonymous number, value := fun _ => pure (), isBuiltin := true }
    { state with env := setEntries tacticElabAttribute `Dmi.trail (entry :: earlier) state.env (inEveryScope := true) }

/-- Lean's `first`, with `run` in charge of each alternative. An alternative is its bar and its tactics. -/
partial def firstWith (run : Syntax → TacticM Unit) : Tactic := fun stx => go stx[1].getArgs.toList
where
  go : List Syntax → TacticM Unit
    | [] => throwUnsupportedSyntax
    | [last] => run last
    | alternative :: rest => run alternative <|> go rest

def isFail (alternative : Syntax) : Bool :=
  (alternative[1].find? fun part => part.isIdent || part.isAtom && !part.isToken "(").any (·.isToken "fail")

structure Observation where
  ending : Ending
  /-- The error or the goals left. Rendering is slow, so it is left to whoever shows it. -/
  message : MessageData
  heartbeats : Nat
  nanos : Nat

/-- Runs `tactic` and tells `record` how it went. Errors pass through, and our own work costs no heartbeats. -/
def observe (tactic : TacticM Unit) (record : Observation → TacticM Unit) : TacticM Unit := do
  let logged := (← Core.getMessageLog).unreported.size
  let (startBeats, startNanos) := (← IO.getNumHeartbeats, ← IO.monoNanosNow)
  let thrown? ← tryCatchRuntimeEx (do tactic; pure none) (pure <| some ·)
  let (endBeats, endNanos) := (← IO.getNumHeartbeats, ← IO.monoNanosNow)
  let logged? := (errorsOf ((← Core.getMessageLog).unreported.toArray.drop logged))[0]?.map (·.data)
  let (ending, message) ← match thrown?, logged?, ← getUnsolvedGoals with
    | some error, _, _ =>
      pure (if error.isRuntime then (Ending.uncaught, error.toMessageData) else (.failed, logged?.getD error.toMessageData))
    | none, some error, _ => pure (.uncaught, error)
    | none, none, [] => pure (.closed, .nil)
    | none, none, goals => pure (.unfinished, ← addMessageContext m!"unsolved goals\n{goalsToMessageData goals}")
  record { ending, message, heartbeats := endBeats - startBeats, nanos := endNanos - startNanos }
  IO.setNumHeartbeats endBeats
  if let some error := thrown? then throw error

/-- A closing `fail` with no text says only that it was reached, so `failures` gets what the alternatives before it said. -/
private def noteFailures (failures : IO.Ref (Array (MessageData × MessageData))) (elaborator : Tactic) : Tactic := fun stx => do
  let last := stx[1].getArgs.back?.getD .missing
  unless isFail last && (last.find? (·.isOfKind strLitKind)).isNone do return ← elaborator stx
  let earlier ← IO.mkRef #[]
  stx |> firstWith fun alternative => do
    if isFail alternative then failures.set (← earlier.get)
    observe (evalTactic alternative[1]) fun { message, .. } => do
      let text ← addMessageContext (.ofSyntax alternative[1])
      earlier.modify (·.push (text, message))

/-- What a real run notes of each outermost `first`. Lean keeps an info tree for every alternative that it tries. -/
def watchStages (failures : IO.Ref (Array (MessageData × MessageData))) (tried : IO.Ref (Array (Nat × Nat))) :
    Environment → Environment :=
  watchOutermost ``Parser.Tactic.first fun elaborator stx => do
    try noteFailures failures elaborator stx
    finally tried.modify (·.push (stx[1].getNumArgs, (← getInfoTrees).size))

end Dmi
