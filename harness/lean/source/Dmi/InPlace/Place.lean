module
public import Dmi.Check.Kernel
public import Dmi.InPlace.Declarations

/-! A place between two commands of a text, and the elaboration of what follows it. -/

public section
open Lean Elab
namespace Dmi

/-- Lean's state above a command. It is immutable, so no run can affect another through it. -/
structure Place where
  input : Parser.InputContext
  state : Command.State
  checker : Checker
  /-- The command that follows. -/
  command : Parsed

/-- The place where the parser is in the state `parser`. -/
def Place.new (input : Parser.InputContext) (state : Command.State) (checker : Checker)
    (parser : Parser.ModuleParserState) : Place :=
  { input, state, checker, command := parse input state parser }

/-- The next place, given the state that the command leaves. -/
def Place.below (place : Place) (state : Command.State) : Place :=
  .new place.input state place.checker place.command.next

/-- Where the command's first token is. -/
def Place.start (place : Place) : String.Pos.Raw :=
  place.command.stx.getPos?.getD place.command.start

/-- Tells the client what follows the place. -/
def Place.describe (place : Place) : BaseIO NextCommand := do
  let { input, state, command, .. } := place
  let brokenUntil := if command.stx.hasMissing then some (place.below state).start else none
  let stop := (brokenUntil <|> command.stx.getTailPos?).getD place.start
  let declarations ← declarationsIn input state command.stx
  return {
    range := .between (input.fileMap.toPosition place.start) (input.fileMap.toPosition stop) 0
    declarations := declarations.map (·.describe input.fileMap brokenUntil)
    isLast := Parser.isTerminalCommand command.stx
    errors := (← outputOf command.messages).errors }

/-- The same place in a text that ends with `text` instead of the command and all below it. -/
def Place.withText (place : Place) (text : String) : Place :=
  let source := String.Pos.Raw.extract place.input.inputString 0 place.start ++ text
  -- Finding every line anew would make each attempt cost as much as the file is long.
  let line := (place.input.fileMap.toPosition place.start).line
  let added := (text.toFileMap.positions.drop 1).map (·.offsetBy place.start)
  let fileMap := { source, positions := place.input.fileMap.positions.take line ++ added }
  let input := Parser.InputContext.mk source place.input.fileName (fileMap := fileMap)
  .new input place.state place.checker { pos := place.start }

/-- What elaborating some commands gave. -/
structure Run where
  /-- The place above the last of them. -/
  last : Place
  step : Step
  messages : Array Message

/-- Elaborates the command that follows. With `keepInfo`, the result has its info trees. -/
def Place.run (place : Place) (cancelTk? : Option IO.CancelToken := none) (keepInfo := false) :
    BaseIO Run := do
  let step ← elaborate place.input place.state place.command keepInfo cancelTk?
  return { last := place, step, messages := ← step.messages }

/--
Elaborates `text` instead of the command that follows, or says why it does not parse. Unless
`several` is set, it must be one command, so that a proof cannot bring others along.
-/
partial def Place.runText (place : Place) (text : String) (several : Bool)
    (cancelTk? : Option IO.CancelToken := none) (keepInfo := false) : ExceptT String BaseIO Run :=
  go (place.withText text) #[]
where
  go (place : Place) (earlier : Array Message) : ExceptT String BaseIO Run := do
    if let some error := (errorsOf place.command.messages)[0]? then throw (← error.data.toString)
    if Parser.isTerminalCommand place.command.stx then throw "unexpected end of the text"
    let rest := place.command.next.pos.extract place.input.inputString place.input.endPos
    unless several || rest.isEmpty do throw s!"unexpected `{rest.take 40}`"
    let run ← place.run cancelTk? keepInfo
    let messages := earlier ++ run.messages
    if rest.isEmpty then return { run with messages } else go (place.below run.step.state) messages

end Dmi
