module
public import Dmi.Watch.Elaborators
import Lean.Parser.Syntax

/-!
The alternatives of each `first` in a submission's quotations. A quotation forgets its positions, but it
keeps the text of its tokens, and nothing reads that of a bar. So a marked bar carries its alternative's id.
-/

public section
open Lean Elab Tactic
namespace Dmi

/-- Where a submission begins in the input that Lean reads. -/
structure Origin where
  fileMap : FileMap
  linesAbove : Nat

def Origin.offset (origin : Origin) (stx : Syntax) : Nat :=
  (stx.getPos?.getD 0).byteIdx - (origin.fileMap.lineStart (origin.linesAbove + 1)).byteIdx

def Origin.range (origin : Origin) (stx : Syntax) : Range :=
  let start := stx.getPos?.getD 0
  .between (origin.fileMap.toPosition start) (origin.fileMap.toPosition (stx.getTailPos?.getD start)) origin.linesAbove

/-- The first word of the syntax that a pattern quotes. -/
private partial def quotedWord? (pattern : Syntax) : Option String := do
  word? (← pattern.find? (·.isQuot)).getQuotContent
where
  word? (stx : Syntax) : Option String :=
    if stx.isAtom then stx.getAtomVal else if stx.isAnyAntiquot then none else stx.getArgs.findSome? word?

/-- The name of the tactic or the function that a command defines. Each rule of a `macro_rules` has its own. -/
private def definedBy? (command : Syntax) : Option String := do
  if let some id := command.find? (·.isOfKind ``Parser.Command.declId) then return id[0].getId.toString
  let words (argument : Syntax) := (argument.find? (·.isStrLit?.isSome)).bind (·.isStrLit?)
  words (← command.find? fun part => part.isOfKind ``Parser.Command.macroArg && (words part).isSome)

private structure Place where
  tactic? : Option String
  quoted := false
  optional := false
  parent : Option Nat := none
  /-- Set from a `first` down to its alternatives. -/
  first? : Option Nat := none

private def firstKinds := [``Parser.Tactic.first, ``Parser.Tactic.Conv.first]
private def optionalKinds := [``Parser.Tactic.tacticTry_, ``Parser.Tactic.tacticRepeat_, ``Parser.Tactic.repeat']

/-- The command with its bars marked, and the alternatives that they begin. -/
partial def markAlternatives (origin : Origin) (command : Syntax) : Syntax × Array Alternative :=
  (visit { tactic? := definedBy? command } command).run #[]
where
  visit (place : Place) (stx : Syntax) : StateM (Array Alternative) Syntax := do
    let .node info kind args := stx | return stx
    if let (some first, .atom barInfo "|") := (place.first?, stx[0]) then
      let id := origin.offset stx
      let alternative := {
        id, first, parent := place.parent, tactic := (place.tactic?.getD "").trimAscii.copy
        range := origin.range stx[1], optional := place.optional, isFail := isFail stx }
      -- Where the grammar is ambiguous, Lean keeps several parses of the same text.
      modify fun found => if found.any (·.id == id) then found else found.push alternative
      let tactics ← visit { tactic? := place.tactic?, quoted := true, parent := id } stx[1]
      return .node info kind #[.atom barInfo s!"|{id}:{first}", tactics]
    let place := { place with
      tactic? := place.tactic? <|> if kind == ``Parser.Term.matchAlt then quotedWord? stx[1] else none
      quoted := place.quoted || stx.isQuot
      optional := place.optional || optionalKinds.contains kind
      first? := if place.quoted && firstKinds.contains kind then origin.offset stx else place.first? }
    .node info kind <$> args.mapIdxM fun index arg =>
      if kind == ``Parser.Term.matchAlt && index == 1 then pure arg else visit place arg

/-- The ids of a marked alternative and of its `first`. -/
def markOf? (alternative : Syntax) : Option (Nat × Nat) := do
  let [id, first] := ((alternative[0].getAtomVal.drop 1).copy.splitOn ":") | none
  return (← id.toNat?, ← first.toNat?)

/-- Records the alternatives of each outermost marked `first`, also where it calls itself. -/
def watchAlternatives (skipped : Array Nat) (runs : IO.Ref (Array (Nat × Bool × Observation))) :
    BaseIO (Environment → Environment) := do
  let outermost ← IO.mkRef (none : Option Nat)
  return watchEach ``Parser.Tactic.first fun elaborator stx => do
    let some (_, first) := markOf? stx[1][0] | elaborator stx
    let around? ← outermost.get
    if around?.any (· != first) then return ← elaborator stx
    outermost.set first
    try
      stx |> firstWith fun alternative => do
        let some (id, _) := markOf? alternative | evalTactic alternative[1]
        if skipped.contains id then throwError "skipped"
        observe (evalTactic alternative[1]) fun seen => runs.modify (·.push (id, around?.isSome, seen))
    finally outermost.set around?

end Dmi
