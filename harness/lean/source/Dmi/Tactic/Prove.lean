module

public meta import Dmi.Prove.Search

/-! The tactic `prove?`, and the same search as a part of `try?`. -/

public meta section

namespace Dmi
open Lean Elab Tactic

structure ProveConfig where
  /-- How long the search may take. -/
  milliseconds : Nat := 20000

declare_config_elab elabProveConfig ProveConfig

/-- Searches for a proof whose lemmas are `have`s. -/
private def searchInPlace (goal : MVarId) (milliseconds : Nat) : TermElabM Search.Result :=
  Search.run goal { milliseconds, lemmas := false }

/-- The lines after the first, moved right by so many columns. -/
private def hanging (columns : Nat) (text : String) : String :=
  text.replace "\n" ("\n".pushn ' ' columns)

/-- The tactics as one, in parentheses if they take several lines. -/
private def parseProof (proof : String) : CoreM (TSyntax `tactic) := do
  let text := if proof.contains '\n' then s!"({hanging 1 proof})" else proof
  let parsed ← ofExcept (Parser.runParserCategory (← getEnv) `tactic text)
  -- Its positions are not in the user's file.
  let here := SourceInfo.fromRef (← getRef)
  return ⟨parsed.rewriteBottomUp (·.setInfo here)⟩

/--
`prove?` searches for a proof of the goal, and offers it under "Try this". It uses decision
procedures, `simp`, `grind`, induction and library search, and it guesses and proves missing lemmas,
which it writes as `have`s. The proof needs nothing of this package.
`prove? (milliseconds := 60000)` searches for longer.
-/
elab (name := proveTactic) "prove?" config:Parser.Tactic.optConfig : tactic => do
  let result ← searchInPlace (← getMainGoal) (← elabProveConfig config).milliseconds
  let some proof := result.proof | do
    let hints := if result.hints.isEmpty then "" else
      "\nIt would follow from\n" ++ "\n".intercalate result.hints.toList
    throwError "`prove?` found no proof. It stuck at\n{result.stuck}{hints}"
  -- The search's heartbeats do not count against the proof.
  withCurrHeartbeats <| focus <| evalTactic (← parseProof proof)
  let column := ((← getFileMap).toPosition ((← getRef).getPos?.getD 0)).column
  Meta.Tactic.TryThis.addSuggestion (← getRef)
    { suggestion := .string (hanging column proof), messageData? := proof }

/-- Offers `try?` what a short search finds. -/
@[try_suggestion]
def suggestProof (goal : MVarId) (_ : Meta.Try.Info) : MetaM (Array (TSyntax `tactic)) := do
  (← (searchInPlace goal 5000).run').proof.toArray.mapM (parseProof ·)

end Dmi
