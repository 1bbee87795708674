module
public import Lean.Elab.Tactic.Basic
public import Dmi.Core.Commands
import Lean.PrettyPrinter

/-!
Ways to watch a tactic run. A *watcher* takes the place of a built-in elaborator in the
environment of one theorem, so the tactic meets no new syntax, declaration or level of recursion.
-/

public section
open Lean Elab Tactic
namespace Dmi.Watch

/--
Replaces the elaborators of one kind of syntax. Unless `inEveryScope` is set, the change ends with
the innermost scope, such as that of an `open … in`.
-/
private def setElaborators (table : KeyedDeclsAttribute α) (kind : SyntaxNodeKind)
    (entries : List (KeyedDeclsAttribute.AttributeEntry α)) (env : Environment)
    (inEveryScope := false) : Environment :=
  -- A proof runs on a branch of the environment, and the change is meant for that branch alone.
  table.ext.ext.modifyState (asyncMode := .local) env fun scopes =>
    let change (scope : ScopedEnvExtension.State (KeyedDeclsAttribute.ExtensionState α)) :=
      { scope with state.table := SMap.insert scope.state.table kind entries }
    let stack := scopes.stateStack
    { scopes with stateStack := if inEveryScope then stack.map change else stack.modifyHead change }

/-- Applies `wrap` to each elaborator of one kind of syntax. -/
def wrapElaborators (table : KeyedDeclsAttribute α) (kind : SyntaxNodeKind) (wrap : α → α)
    (env : Environment) : Environment :=
  let wrapped := (table.getEntries env kind).map fun entry =>
    { entry with value := wrap entry.value }
  setElaborators table kind wrapped env

/-- Runs `watcher`, and puts the heartbeat counter back so that only `elaborator` is charged. -/
private def atNoCost (watcher : Tactic → Tactic) (elaborator : Tactic) : Tactic := fun stx => do
  let onEntry ← IO.getNumHeartbeats
  let onExit ← IO.mkRef none
  let counted : Tactic := fun stx => do
    IO.setNumHeartbeats onEntry
    try elaborator stx finally onExit.set (some (← IO.getNumHeartbeats))
  try watcher counted stx finally (← onExit.get).forM (IO.setNumHeartbeats ·)

/-- Runs each tactic of this kind through `watcher`, which is given Lean's own elaborator. -/
def watchEach (kind : SyntaxNodeKind) (watcher : Tactic → Tactic) : Environment → Environment :=
  wrapElaborators tacticElabAttribute kind (atNoCost watcher)

/-- `watchEach`, but not for tactics inside a watched one. Watchers are interpreted, so slow. -/
partial def watchOutermost (kind : SyntaxNodeKind) (watcher : Tactic → Tactic)
    (env : Environment) : Environment :=
  let unwatched := tacticElabAttribute.getEntries env kind
  env |> watchEach kind fun elaborator stx => do
    modifyEnv (setElaborators tacticElabAttribute kind unwatched ·)
    try watcher elaborator stx finally modifyEnv (watchOutermost kind watcher)

/--
The *trail*: a list of numbers that Lean shortens whenever it backtracks, by whichever combinator.
It is kept in the table of elaborators under a kind that no syntax has, because a running Lean
cannot register an environment extension.
-/
def trailOf (env : Environment) : List Nat :=
  (tacticElabAttribute.getEntries env `Dmi.trail).filterMap fun entry =>
    if let .num _ number := entry.declName then some number else none

/-- Puts a number at the head of the trail. -/
def extendTrail (number : Nat) : CoreM Unit :=
  -- `modifyEnv` would empty Lean's caches, and so change what the tactic costs.
  modify fun state =>
    let earlier := (tacticElabAttribute.ext.getState state.env).table.findD `Dmi.trail []
    let entry := {
      key := `Dmi.trail, declName := .num .anonymous number, value := fun _ => pure ()
      isBuiltin := true }
    let env := setElaborators tacticElabAttribute `Dmi.trail (entry :: earlier) state.env
      (inEveryScope := true)
    { state with env }

/-- Lean's `first`, with `run` in charge of each alternative, which is a bar and its tactics. -/
partial def firstWith (run : Syntax → TacticM Unit) : Tactic := fun stx => go stx[1].getArgs.toList
where
  go : List Syntax → TacticM Unit
    | [] => throwUnsupportedSyntax
    | [last] => run last
    | alternative :: rest => run alternative <|> go rest

/-- Whether an alternative begins with `fail`, brackets aside. -/
def isFail (alternative : Syntax) : Bool :=
  let firstWord? := alternative[1].find? fun part =>
    part.isIdent || part.isAtom && !part.isToken "("
  firstWord?.any (·.isToken "fail")

/-- The first error in the log after its first `count` messages. -/
def errorLoggedAfter? (count : Nat) : CoreM (Option MessageData) := do
  let messages := (← Core.getMessageLog).unreported
  if messages.size ≤ count then return none
  return (errorsOf (messages.toArray.drop count))[0]?.map (·.data)

/-- The goals of the tactic state that are not yet assigned. The state is left as it is. -/
def goalsLeft : TacticM (List MVarId) := do
  (← getGoals).filterM (notM ·.isAssigned)

/-- What to say of a tactic that has just ended: its error, or else the goals that it left. -/
def lastWords (thrown? : Option Exception) (logged? : Option MessageData) :
    TacticM MessageData := do
  match thrown?, logged?, ← goalsLeft with
  | some error, some logged, _ => return if error.isRuntime then error.toMessageData else logged
  | some error, none, _ => return error.toMessageData
  | none, some logged, _ => return logged
  | none, none, [] => return .nil
  | none, none, goals => addMessageContext m!"unsolved goals\n{goalsToMessageData goals}"

end Dmi.Watch
