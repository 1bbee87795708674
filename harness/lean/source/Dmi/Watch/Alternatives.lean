module
public import Dmi.Watch.Elaborators
public import Dmi.Watch.Protocol
import Lean.Parser.Syntax

/-!
Finds and marks the alternatives of each `first` in a command's quotations. A quotation forgets its
positions, but it keeps the text of its tokens, and nothing reads that of a bar. So a marked bar
carries the id of its alternative into every expansion.
-/

public section
open Lean Elab Tactic
namespace Dmi.Watch

/-- A file that Lean reads as part of a longer input. -/
structure EmbeddedFile where
  /-- The lines of the whole input. -/
  fileMap : FileMap
  linesAbove : Nat

/-- The byte offset in the file at which `stx` begins. -/
def EmbeddedFile.offset (file : EmbeddedFile) (stx : Syntax) : Nat :=
  (stx.getPos?.getD 0).byteIdx - (file.fileMap.lineStart (file.linesAbove + 1)).byteIdx

/-- The range of `stx` in the file. -/
def EmbeddedFile.range (file : EmbeddedFile) (stx : Syntax) : Range :=
  let start := stx.getPos?.getD 0
  let stop := stx.getTailPos?.getD start
  .between (file.fileMap.toPosition start) (file.fileMap.toPosition stop) file.linesAbove

/-- The first word of the syntax that a pattern quotes. -/
private partial def quotedWord? (pattern : Syntax) : Option String := do
  word? (← pattern.find? (·.isQuot)).getQuotContent
where
  word? (stx : Syntax) : Option String :=
    if stx.isAtom then stx.getAtomVal
    else if stx.isAnyAntiquot then none
    else stx.getArgs.findSome? word?

/-- The name of the tactic or function that a command defines. A `macro_rules` has none. -/
private def definedBy? (command : Syntax) : Option String := do
  if let some id := command.find? (·.isOfKind ``Parser.Command.declId) then
    return id[0].getId.toString
  let word? (argument : Syntax) := (argument.find? (·.isStrLit?.isSome)).bind (·.isStrLit?)
  word? (← command.find? fun part => part.isOfKind ``Parser.Command.macroArg && (word? part).isSome)

/-- What surrounds a piece of syntax. The fields are those of an `Alternative` found there. -/
private structure Surroundings where
  tactic? : Option String
  quoted := false
  optional := false
  parent : Option Nat := none
  /-- The offset of a `first`, from there down to its alternatives. -/
  first? : Option Nat := none

private def firstKinds := [``Parser.Tactic.first, ``Parser.Tactic.Conv.first]

private def optionalKinds :=
  [``Parser.Tactic.tacticTry_, ``Parser.Tactic.tacticRepeat_, ``Parser.Tactic.repeat']

/-- The command with its bars marked, and the alternatives that they begin. -/
partial def markAlternatives (file : EmbeddedFile) (command : Syntax) :
    Syntax × Array Alternative :=
  (visit { tactic? := definedBy? command } command).run #[]
where
  visit (around : Surroundings) (stx : Syntax) : StateM (Array Alternative) Syntax := do
    let .node info kind args := stx | return stx
    if let (some first, .atom barInfo "|") := (around.first?, stx[0]) then
      let id := file.offset stx
      let alternative := {
        id, first, parent := around.parent, tactic := (around.tactic?.getD "").trimAscii.copy
        range := file.range stx[1], optional := around.optional, isFail := isFail stx }
      -- Where the grammar is ambiguous, Lean keeps several parses of the same text.
      modify fun found => if found.any (·.id == id) then found else found.push alternative
      let tactics ← visit { tactic? := around.tactic?, quoted := true, parent := id } stx[1]
      return .node info kind #[.atom barInfo s!"|{id}:{first}", tactics]
    let isRule := kind == ``Parser.Term.matchAlt
    let isFirst := around.quoted && firstKinds.contains kind
    let around := { around with
      tactic? := around.tactic? <|> if isRule then quotedWord? stx[1] else none
      quoted := around.quoted || stx.isQuot
      optional := around.optional || optionalKinds.contains kind
      first? := if isFirst then file.offset stx else around.first? }
    .node info kind <$> args.mapIdxM fun index arg =>
      if isRule && index == 1 then pure arg else visit around arg

/-- The ids of a marked alternative and of its `first`. -/
def markOf? (alternative : Syntax) : Option (Nat × Nat) := do
  let [id, first] := ((alternative[0].getAtomVal.drop 1).copy.splitOn ":") | none
  return (← id.toNat?, ← first.toNat?)

end Dmi.Watch
