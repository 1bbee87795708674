module
public import Dmi.Watch.Elaborators
import Lean.PrettyPrinter

/-! The light watchers that every scored proof runs under. -/

public section
open Lean Elab Tactic
namespace Dmi
open Watch

/--
Sets `searched` when `exact?` or its like runs. Lean builds its index of the library bit by bit,
once in a process, on the heartbeats of whichever search needs a bit first.
-/
def watchLibrarySearch (searched : IO.Ref Bool) (env : Environment) : Environment :=
  let env := env |> wrapElaborators Term.termElabAttribute ``Parser.Syntax.exact?
    fun elaborator stx type? => do searched.set true; elaborator stx type?
  open Parser.Tactic in
  [``exact?, ``apply?, ``rewrites?, ``tryTrace, ``tryTraceWith].foldl (init := env) fun env kind =>
    env |> watchEach kind fun elaborator stx => do searched.set true; elaborator stx

/--
Runs a `first`. If it reaches a closing `fail` with no text, which says nothing of the cause,
`failures` gets each alternative before it with its error.
-/
private def noteFailures (failures : IO.Ref (Array (MessageData × MessageData)))
    (elaborator : Tactic) : Tactic := fun stx => do
  let last := stx[1].getArgs.back?.getD .missing
  unless isFail last && (last.find? (·.isOfKind strLitKind)).isNone do return ← elaborator stx
  let earlier ← IO.mkRef #[]
  stx |> firstWith fun alternative => do
    if isFail alternative then failures.set (← earlier.get)
    let logged := (← Core.getMessageLog).unreported.size
    tryCatchRuntimeEx (evalTactic alternative[1]) fun error => do
      let stop ← IO.getNumHeartbeats
      let text ← addMessageContext (.ofSyntax alternative[1])
      earlier.modify (·.push (text, ← lastWords error (← errorLoggedAfter? logged)))
      IO.setNumHeartbeats stop
      throw error

/--
Watches each outermost `first`: see `noteFailures`. `tried` gets how many alternatives it has, and
how many it tried, for each of which Lean keeps an info tree.
-/
def watchStages (failures : IO.Ref (Array (MessageData × MessageData)))
    (tried : IO.Ref (Array (Nat × Nat))) : Environment → Environment :=
  watchOutermost ``Parser.Tactic.first fun elaborator stx => do
    try noteFailures failures elaborator stx
    finally tried.modify (·.push (stx[1].getNumArgs, (← getInfoTrees).size))

end Dmi
