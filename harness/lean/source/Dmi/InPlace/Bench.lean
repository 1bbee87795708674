module
public import Dmi.InPlace.Headers
public import Dmi.Challenge.Theorem
public import Dmi.InPlace.Theorems
import Dmi.Check.Meaning

/-! Reads a text with its own proofs, a few commands at a time, and tries tactics on its theorems in their places. -/

public section
open Lean Elab
namespace Dmi

/-- A theorem whose statement Lean accepts. -/
structure Placed where
  written : Written
  state : Command.State
  name : Name
  /-- An environment that has it. -/
  below : Environment

/-- How far one reading of a text has come. -/
structure Cursor extends Top where
  place : Parser.ModuleParserState
  ended : Bool := false

structure Reader where
  input : Parser.InputContext
  sorryProof : Proof
  tactics : Array Proof
  full : Cursor
  plain? : Option Cursor
  /-- One for each `TheoremFound`. -/
  theorems : Array (Option Placed) := #[]

structure Source where
  request : OpenSource
  imported : Imported
  /-- Pieces with one header come one after another. -/
  lastHeader : IO.Ref (Option (String × Except TheoremsRead Tops))
  readers : IO.Ref (Std.HashMap Nat Reader)

def Source.new (request : OpenSource) : BaseIO Source :=
  return { request, imported := ← IO.mkRef {}, lastHeader := ← IO.mkRef none, readers := ← IO.mkRef {} }

private def Source.newReader (source : Source) (piece : Piece) : ExceptT TheoremsRead IO Reader := do
  let { request, imported, .. } := source
  let input := inputOf piece.text request.fileName
  let (tops, place) ← match piece.header with
    | none => pure (← readTops request imported input false, (← Parser.parseHeader input).2.1)
    | some header =>
      let known? := (← source.lastHeader.get).filter (·.1 == header) |>.map (·.2)
      let tops ← liftM (m := IO) (known?.getDM (readTops request imported (inputOf header request.fileName) true).run)
      source.lastHeader.set (some (header, tops))
      pure (← liftExcept tops, {})
  return {
    input, sorryProof := .below input "sorry"
    tactics := request.tactics.map fun tactic => .below input ("by\n  " ++ tactic.replace "\n" "\n  ")
    full := { tops.full with place }
    -- This reading is only for the statements.
    plain? := tops.plain?.map fun top => { top with place, state := withOption top.state `debug.proofAsSorry true } }

/-- Each command that begins before `stop`, up to `most` of them, with the state above it. -/
private def Cursor.advance (cursor : Cursor) (input : Parser.InputContext) (most : Nat) (stop : String.Pos.Raw)
    (announce : Parsed → BaseIO Unit) : BaseIO (Cursor × Array (Command.State × Step)) := do
  let mut (cursor, read) := (cursor, #[])
  while !cursor.ended && read.size < most && cursor.place.pos ≤ stop do
    let command := parse input cursor.state cursor.place
    announce command
    let step ← elaborate input cursor.state command
    read := read.push (cursor.state, step)
    cursor := { cursor with state := step.state, place := command.next, ended := Parser.isTerminalCommand command.stx }
  return (cursor, read)

/-- If the command did not plainly go through, the statement is elaborated again alone, to see whether it is at fault. -/
private def Reader.place (reader : Reader) (above : Command.State) (step : Step) (written : Written) :
    ExceptT String BaseIO Placed := do
  if written.signature.hasMissing || written.nameSyntax.isMissing || written.proof?.isNone then
    throw (← (errorsOf step.command.messages).back?.elim (pure "it does not parse") (·.data.toString))
  if written.signature[1].isNone then throw "it has no statement, only a value"
  let state := withOption (← written.stateBelow reader.input above) `Elab.async false
  let mut below := step.state.env
  if written.isExample || !step.command.stx.isOfKind ``Parser.Command.declaration || !(errorsOf (← step.messages)).isEmpty then
    let quiet := withOption (withOption state `warn.sorry false) `warningAsError false
    let stated ← elaborate reader.sorryProof.input quiet (written.provedBy (← reader.sorryProof.parse state))
    if let some error := (errorsOf (← stated.messages))[0]? then throw (abridged (← error.data.toString))
    below := stated.state.env
  let some name := written.nameIn? state below | throw "Lean declares nothing of this name"
  return { written, state, name, below }

private def Reader.describe (reader : Reader) (written : Written) (name? : Option Name) : TheoremFound :=
  let at_ := reader.input.fileMap.toPosition
  let range (stx : Syntax) := Range.between (at_ (stx.getPos?.getD written.start)) (at_ (stx.getTailPos?.getD written.start)) 0
  let (proof, proofOpening) := written.proof?.getD (.missing, "")
  let line := (at_ written.start).line
  let name := (privateToUserName (name?.getD written.nameSyntax.getId)).eraseMacroScopes
  { name := if written.isExample then s!"example:{line}" else if name.isAnonymous then s!"theorem:{line}" else name.toString
    line, nameRange := range written.nameSyntax, proofRange := range proof, proofOpening }

private abbrev Found := Written × Except String Placed

/-- Waits for the commands' own proofs, so that no try has to. -/
private def Reader.theoremsOf (reader : Reader) (read : Array (Command.State × Step)) (announce : Parsed → BaseIO Unit) :
    BaseIO (Array Found × Array LeanError) := do
  let mut (found, errors) := (#[], #[])
  for (above, step) in read do
    announce step.command
    let messages ← step.messages
    let written ← theoremsIn reader.input above step.command.stx
    found := found ++ (← written.mapM fun it => return (it, ← (reader.place above step it).run))
    -- The parser reports the text that it skipped together with the next command that it finds.
    let start := reader.input.fileMap.toPosition (step.command.stx.getPos?.getD 0)
    let outside := (errorsOf messages).filter (written.isEmpty || ·.pos.lt start)
    errors := errors ++ (← outputOf (outside.take 1)).errors
  return (found, errors)

/-- The theorem below the helpers, or what they make of it. -/
private def withHelpers (plain : Placed) (imports : Kernel.Environment) (found : Array Found) : ExceptT String BaseIO Placed := do
  let some (_, placed) := found.find? (·.1.value.getPos? == plain.written.value.getPos?) | throw "it does not parse"
  let placed ← liftExcept placed
  unless placed.name == plain.name && (← meansTheSame imports plain.state.env plain.below placed.below plain.name) do
    let type := ((placed.below.find? placed.name).map (·.type)).getD default
    throw (abridged (← (MessageData.withContext { env := placed.below, mctx := {}, lctx := {}, opts := {} } type).toString))
  return placed

def Source.read (source : Source) (request : ReadTheorems) (onLine : Nat → BaseIO Unit) : IO TheoremsRead := do
  let some piece := source.request.pieces[request.piece]? | throw (.userError "no such piece")
  let known? := (← source.readers.get)[request.piece]?
  let mut reader ← match ← (known?.getDM (source.newReader piece)).run with
    | .ok reader => pure reader
    | .error refusal => return refusal
  let { input, .. } := reader
  let announce (command : Parsed) := onLine (input.fileMap.toPosition command.start).line
  let (leading, read) ← (reader.plain?.getD reader.full).advance input request.commands input.endPos announce
  let (found, errors) ← reader.theoremsOf read announce
  let mut helped? := none
  if reader.plain?.isSome then
    let stop := if leading.ended then input.endPos else ⟨leading.place.pos.byteIdx - 1⟩
    let (full, read) ← reader.full.advance input input.endPos.byteIdx.succ stop announce
    helped? := some (← reader.theoremsOf read announce).1
    reader := { reader with full, plain? := leading }
  else reader := { reader with full := leading }

  let mut theorems := #[]
  for (written, placed) in found do
    let mut described := reader.describe written (placed.toOption.map (·.name))
    let mut ready? := placed.toOption
    if let .error error := placed then described := { described with error }
    if let (.ok plain, some helped) := (placed, helped?) then
      let answer ← (withHelpers plain leading.checker.imports helped).run
      ready? := answer.toOption
      if let .error alteredTo := answer then described := { described with alteredTo }
    theorems := theorems.push described
    reader := { reader with theorems := reader.theorems.push ready? }
  source.readers.modify (·.insert request.piece reader)
  return { theorems, errors, nextLine := if leading.ended then none else (input.fileMap.toPosition leading.place.pos).line }

/-- It runs in the request's own thread. As a task it would queue behind the file's proofs, with its clock running. -/
def Source.tryTactic (source : Source) (request : TryTactic) : IO TacticTried := do
  let some reader := (← source.readers.get)[request.piece]? | throw (.userError "no such piece")
  let (some (some placed), some proof) := (reader.theorems[request.index]?, reader.tactics[request.tactic]?)
    | throw (.userError "no such theorem or tactic")
  let value ← match proof.parse placed.state with
    | .ok value => pure value
    | .error syntaxError => return { syntaxError }
  let scopes := placed.state.scopes.modifyHead fun scope =>
    { scope with opts := source.request.maxHeartbeats.elim scope.opts (maxHeartbeats.set scope.opts) }
  let it : Theorem := {
    input := proof.input, state := { placed.state with scopes }, command := placed.written.provedBy value, name := placed.name }
  return { proof := (← it.check reader.full.checker (shortCuts := true)).1 }

end Dmi
