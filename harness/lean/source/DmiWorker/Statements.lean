import DmiWorker.Commands

/-! The part of the judge's file that owes nothing to the submission: preambles and statements. -/

open Lean Elab

namespace DmiWorker

structure Base where
  state : Command.State
  /-- The text of the last command, which a submission's first words may run into. -/
  tail : String
  beforeTail : Command.State

def initialState : IO Command.State := do
  let options := Elab.async.set {} true
  let env ← importModules #[{ module := `Init }, { module := `Init, isMeta := true }] options
    (trustLevel := 1024) (leakEnv := true) (loadExts := true)
  return Command.mkState (env.setMainModule `_stdin) {} options

def loadBase (initial : Command.State) (text : String) : BaseIO (Base × Array Message) := do
  let input := inputOf text
  let mut state := initial
  let mut beforeTail := initial
  let mut tailStart : String.Pos.Raw := 0
  let mut place : Parser.ModuleParserState := {}
  let mut messages := #[]
  let mut unfinished : Array Pending := #[]
  repeat
    let command := parse input state place
    messages := messages ++ command.messages
    if command.stx.isOfKind ``Parser.Command.eoi then break
    let (next, pending) ← elaborate input state command
    (beforeTail, tailStart, state, place) := (state, command.start, next, command.next)
    unfinished := unfinished.push pending
  for pending in unfinished do
    messages := messages ++ (← pending.wait)
  let tail := String.Pos.Raw.extract input.inputString tailStart input.inputString.rawEndPos
  return ({ state, tail, beforeTail }, messages)

structure Statement where
  name : Name
  levels : List Name
  type : Expr

/--
What `name` states, in terms of `base` alone where that is possible. Matchers and proofs inside a
statement get names that depend on the rest of the file, so they are unfolded.
-/
partial def statementOf? (base env : Environment) (name : Name) : Option Statement := do
  let info ← env.checked.get.find? name
  let levels := (List.range info.numLevelParams).map (Name.appendIndexAfter `u)
  return { name, levels, type := unfold (info.instantiateTypeLevelParams (levels.map .param)) }
where
  unfold (type : Expr) : Expr :=
    if type.getUsedConstants.all base.contains then type else type.replace fun
      | .const used levels => do
        guard (!base.contains used && used.isInternalDetail)
        let info ← env.checked.get.find? used
        let value ← info.value? (allowOpaque := true)
        return unfold (value.instantiateLevelParams info.levelParams levels)
      | _ => none

/-- Whether the judge could name a theorem `id`: an identifier, in its plain spelling, and not taken. -/
def isUsableName (env : Environment) (id : String) : Bool :=
  let input := inputOf id
  let parsed := Parser.identFn.run input { env, options := {} } (Parser.getTokenTable env) (Parser.mkParserState id)
  if parsed.hasError || !input.atEnd parsed.pos then false else
    let name := parsed.stxStack.back.getId
    name.toString == id && name.getRoot != `_root_ && !env.contains name && !isReservedName env name

def elaborateStatement (base : Base) (name sig : String) : BaseIO (Except String Statement) := do
  let input := inputOf s!"theorem {name} {sig} := sorry"
  let state := withOption (withOption base.state `Elab.async false) `warn.sorry false
  let command := parse input state {}
  let (after, messages) ← elaborateAll input state #[command]
  if let some error := (errorsOf messages)[0]? then
    return .error (← error.data.toString)
  unless input.atEnd command.next.pos do
    return .error "it must hold binders, a colon and a statement, and no proof or other command"
  let some statement := statementOf? base.state.env after.env name.toName
    | return .error "a preamble leaves a namespace open, so the theorem gets another name"
  return if statement.type.hasSorry then .error "it contains `sorry`" else .ok statement

end DmiWorker
