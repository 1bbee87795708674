import Lean

/-!
Answers all that an export asks of Lean, in one run with the arguments JOBS and ANSWERS.
JOBS is a JSON array of `Job`; ANSWERS gets one `Answer` a line. The texts see `Init` only.
-/

open Lean Elab

structure Hole where
  name : String
  text : String
  deriving FromJson

/-- Each hole, and each tactic, continues the preamble on its own. -/
structure Job where
  preamble : String
  holes : Array Hole
  tactics : Array String
  deriving FromJson

structure Binder where
  /-- None if the proof cannot refer to it. -/
  name : Option String
  explicit : Bool
  deriving ToJson

structure Resolved where
  name : String
  start : Nat × Nat
  stop : Nat × Nat
  binders : Array Binder
  ilean : Json
  deriving ToJson

structure HoleAnswer where
  error : Option String := none
  resolved : Option Resolved := none
  deriving ToJson

/-- A place where `+locals` is used: `before`, the definitions and `after` go in at byte `offset`. -/
structure LocalsUse where
  offset : Nat
  before : String
  after : String
  grind : Bool
  deriving ToJson

structure TacticAnswer where
  localsUses : Array LocalsUse
  /-- The byte offset of each command that parses and then fails. -/
  failing : Array Nat
  /-- Counted from the tactic's first line. -/
  syntaxErrorLine : Option Nat
  deriving ToJson

structure Answer where
  constants : Array String
  simpLocals : Array String
  grindLocals : Array String
  holes : Array HoleAnswer
  tactics : Array TacticAnswer
  deriving ToJson

structure Step where
  command : Syntax
  error : Option Message
  parses : Bool
  trees : Array InfoTree

def firstError (log : MessageLog) : Option Message :=
  log.toList.find? (·.severity == .error)

/-- Elaborate `text` as the continuation of `above`, whose commands led to `state`. -/
def elaborate (state : Command.State) (above text : String) : IO (Command.State × Array Step) := do
  let input := Parser.mkInputContext (above ++ text) "Goal.lean"
  let mut state := state
  let mut parser : Parser.ModuleParserState := { pos := above.rawEndPos }
  let mut steps := #[]
  repeat
    let scope := state.scopes.head!
    let cmdPos := parser.pos
    let (command, next, log) := Parser.parseCommand input
      { env := state.env, options := scope.opts, currNamespace := scope.currNamespace,
        openDecls := scope.openDecls } parser {}
    parser := next
    let ref ← IO.mkRef { state with messages := {}, infoState := { enabled := true } }
    unless command.isOfKind ``Parser.Command.eoi do
      let context : Command.Context :=
        { cmdPos, fileName := input.fileName, fileMap := input.fileMap, snap? := none, cancelTk? := none }
      discard <| (Command.elabCommandTopLevel command #[] context ref).toBaseIO
    state ← ref.get
    steps := steps.push {
      command, parses := !log.hasErrors, error := firstError log <|> firstError state.messages
      trees := state.infoState.trees.toArray }
    if Parser.isTerminalCommand command then break
  return (state, steps)

def inEnvironment (env : Environment) (action : MetaM α) : IO α :=
  (·.1) <$> action.toIO { fileName := "Goal.lean", fileMap := default } { env }

def ilean (text : String) (steps : Array Step) : IO Json := do
  let found := Server.findModuleRefs text.toFileMap (steps.flatMap (·.trees)) (localVars := false)
  let (references, decls) ← found.toLspModuleRefs
  return toJson ({ module := `Goal, directImports := #[], references, decls } : Server.Ilean)

/-- The proof is `sorry` under one `fun` for each local that a tactic would start with. -/
def signature (info : TheoremVal) : MetaM (Array Binder) :=
  Meta.lambdaTelescope info.value fun parameters _ => do
    let locals ← getLCtx
    parameters.mapM fun parameter => do
      let decl ← parameter.fvarId!.getDecl
      let latest := (locals.findFromUserName? decl.userName).any (·.fvarId == decl.fvarId)
      let name := if latest && !decl.userName.hasMacroScopes then some decl.userName.toString else none
      return { name, explicit := decl.binderInfo.isExplicit }

def resolve (state : Command.State) (preamble : String) (earlier : Array Step) (hole : Hole) :
    IO HoleAnswer := do
  let (after, steps) ← elaborate state preamble hole.text
  if let some message := (earlier ++ steps).findSome? (·.error) then
    return { error := some (← message.data.toString) }
  let name := state.scopes.head!.currNamespace.str hole.name
  let ranges ← inEnvironment after.env (findDeclarationRanges? name)
  let (some (.thmInfo info), some ranges, 2) := (after.env.find? name, ranges, steps.size)
    | return { error := some "it is not the signature of one theorem" }
  let binders ← inEnvironment after.env (signature info)
  let ⟨start, _, stop, _⟩ := ranges.range
  return { resolved := some {
    name := name.toString, start := (start.line, start.column), stop := (stop.line, stop.column)
    binders, ilean := ← ilean (preamble ++ hole.text) (earlier ++ steps) } }

def enablesLocals (config : Syntax) : Bool :=
  config.isOfKind ``Parser.Tactic.optConfig && config[0].getArgs.any fun item =>
    let mentions (name : Name) := (item.find? fun part => part.isIdent && part.getId == name).isSome
    mentions `locals && !item[0].isOfKind ``Parser.Tactic.negConfigItem
      && !(item[0][1].getId == `locals && mentions `false)

/-- In every tactic with this option, the list of lemmas follows the discharger and `only`. -/
def localsUse (node : Syntax) (origin : Nat) : Option LocalsUse := do
  guard <| (`Lean.Parser.Tactic).isPrefixOf node.getKind
  let index ← node.getArgs.findIdx? enablesLocals
  let grind := node.getKind.getString!.startsWith "grind"
  let mut stop ← node[index].getTailPos?
  for part in node.getArgs[index + 1:] do
    let some first := part.getHead? | continue
    if first.isToken "[" then
      let listed := part.find? fun token =>
        token.isIdent || token.isAtom && !token.isToken "[" && !token.isToken "]"
      let after := if listed.isSome then ", " else ""
      return { offset := (← first.getTailPos?).byteIdx - origin, before := "", after, grind }
    unless first.isToken "(" || first.isToken "only" do break
    stop ← part.getTailPos?
  return { offset := stop.byteIdx - origin, before := " [", after := "]", grind }

def inspect (state : Command.State) (preamble tactic : String) : IO TacticAnswer := do
  let (_, steps) ← elaborate state preamble tactic
  let origin := preamble.utf8ByteSize
  let mut localsUses := #[]
  for step in steps do
    for node in step.command.topDown (firstChoiceOnly := true) do
      localsUses := localsUses ++ (localsUse node origin).toArray
  let failing := steps.filterMap fun step => do
    guard (step.parses && step.error.isSome)
    return (← step.command.getPos?).byteIdx - origin
  let syntaxErrorLine := do
    let message ← (← steps.find? (!·.parses)).error
    return message.pos.line + 1 - (preamble.splitOn "\n").length
  return { localsUses, failing, syntaxErrorLine }

/-- The definitions in the text that `+locals` gives to `simp`, and those that it gives to `grind`. -/
def locals (constants : Array Name) : MetaM (Array Name × Array Name) := do
  let env ← getEnv
  let succeeds {α} (action : MetaM α) := try discard action; pure true catch _ => pure false
  let written ← constants.filterM fun name => do
    return !name.isInternalDetail && (env.find? name).any (·.isDefinition) && !isMarkedMeta env name
      && !isAuxRecursor env name && !env.isProjectionFn name && !(← isInstanceReducible name)
      && (declRangeExt.find? env name).isSome
  let simp ← written.filterM fun name => succeeds (Meta.mkSimpEntryOfDeclToUnfold name)
  let grind ← written.filterM fun name =>
    (!·) <$> isReducible name <&&> succeeds do
      let some _ ← Meta.Grind.mkEMatchEqTheoremsForDef? name | failure
  return (simp, grind)

def answer (init : Environment) (job : Job) : IO Answer := do
  let (state, steps) ← elaborate (Command.mkState init) "" job.preamble
  let constants := (← state.env.getLocalConstantInfos).map (·.name)
  let (simp, grind) ← inEnvironment state.env (locals constants)
  return {
    constants := constants.map toString, simpLocals := simp.map toString, grindLocals := grind.map toString
    holes := ← job.holes.mapM (resolve state job.preamble steps)
    tactics := ← job.tactics.mapM (inspect state job.preamble) }

unsafe def main (arguments : List String) : IO Unit := do
  let [jobsPath, answersPath] := arguments | throw (.userError "usage: Resolve.lean JOBS ANSWERS")
  let jobs : Array Job ← IO.ofExcept (Json.parse (← IO.FS.readFile jobsPath) >>= fromJson?)
  enableInitializersExecution
  let init ← importModules #[{ module := `Init }] {} (loadExts := true)
  let answers ← IO.FS.Handle.mk answersPath .write
  for job in jobs do
    answers.putStrLn (toJson (← answer (init.setMainModule `Goal) job)).compress
    answers.flush
