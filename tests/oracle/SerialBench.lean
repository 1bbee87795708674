import Lean

/-!
`lean --run SerialBench.lean FILE TACTIC` tries the tactic on each theorem of the file in the plainest way: in one
thread, by changing the theorem's text. It shares no code with the worker, and knows no `mutual` and no macros.
It prints a JSON line for each theorem, and last the milliseconds that it took.
-/

open Lean Elab

def parse (input : Parser.InputContext) (state : Command.State) (place : Parser.ModuleParserState) :=
  let scope := state.scopes.head!
  let context := {
    env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
  Parser.parseCommand input context place {}

def elaborate (input : Parser.InputContext) (state : Command.State) (stx : Syntax) : IO Command.State := do
  let current ← IO.mkRef state
  let context := { fileName := "", fileMap := input.fileMap, snap? := none, cancelTk? := none }
  discard (withLogging (Command.elabCommandTopLevel stx) context current).toBaseIO
  current.get

partial def theoremOf? (stx : Syntax) : Option Syntax :=
  if stx.isOfKind ``Parser.Command.in then theoremOf? stx[2]
  else if stx[1].isOfKind ``Parser.Command.theorem || stx[1].isOfKind ``Parser.Command.example then stx else none

def rewritten (text : String) (command declaration : Syntax) (tactic : String) : String :=
  let between (first last : Syntax) := first.getPos?.get!.extract text last.getPos?.get!
  let body := declaration[1]
  let visibility := (declaration[0][2].getSubstring? false false).elim "" (·.toString)
  let opening := if body.isOfKind ``Parser.Command.example then "private noncomputable def tried" else s!"{visibility} nonrec theorem"
  s!"{between command declaration}{opening} {between body[1] body.getArgs.back!} := by\n  {tactic}"

/-- Why the text is no proof, or nothing if it is one. -/
def objection (state : Command.State) (text : String) : IO String := do
  let input := Parser.mkInputContext text ""
  let (stx, _, log) := parse input state {}
  let after ← elaborate input state stx
  if let some error := (log ++ after.messages).toList.find? (·.severity matches .error) then
    return ← error.data.toString
  let added := after.env.constants.foldStage2 (s := #[]) fun added name _ =>
    if state.env.contains name then added else added.push name
  let (axioms, _) ← (added.flatMapM collectAxioms : CoreM _).toIO { fileName := "", fileMap := default } { env := after.env }
  let foreign := axioms.filter (![``propext, ``Classical.choice, ``Quot.sound].contains ·)
  return if foreign.isEmpty then "" else s!"depends on {foreign}"

unsafe def main (arguments : List String) : IO Unit := do
  let [file, tactic] := arguments | throw (.userError "Give a file and a tactic.")
  let started ← IO.monoMsNow
  enableInitializersExecution
  let input := Parser.mkInputContext (← IO.FS.readFile file) file
  let (header, start, log) ← Parser.parseHeader input
  let options := Elab.async.set {} false
  let (env, _) ← processHeader header options log input (mainModule := `Serial)
  let mut (state, place) := (Command.mkState env {} options, start)
  repeat
    let (command, next, _) := parse input state place
    if Parser.isTerminalCommand command then break
    if let some declaration := theoremOf? command then
      let message ← objection state (rewritten input.inputString command declaration tactic)
      let line := (input.fileMap.toPosition declaration.getPos?.get!).line
      IO.println (json% { line: $line, closed: $(message.isEmpty), message: $message }).compress
    (state, place) := (← elaborate input state command, next)
  IO.println ((← IO.monoMsNow) - started)
