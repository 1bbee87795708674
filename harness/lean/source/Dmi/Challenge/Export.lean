module
public import Dmi.Challenge.Statements
import Lean.Server.References
import Lean.Meta.Tactic.Simp.SimpTheorems
import Lean.Meta.Tactic.Grind.EMatchTheorem

/-! What Lean knows about a goal and a tactic that are to become a LeanEval workspace. -/

open Lean Elab
namespace Dmi

/-- Elaborates `text` as the continuation of `above`, whose commands led to `state`. -/
def continueWith (state : Command.State) (above text : String) :
    BaseIO (Command.State × Array Step) :=
  elaborateRest (inputOf (above ++ text) "Goal.lean") state { pos := above.rawEndPos }
    (keepInfo := true)

def Step.error? (step : Step) : BaseIO (Option Message) :=
  return (errorsOf (← step.messages))[0]?

/-- What Lean would write to the `.ilean` file of `text`, which `steps` elaborated. -/
def ilean (text : String) (steps : Array Step) : IO Json := do
  let found :=
    Server.findModuleRefs text.toFileMap (steps.flatMap (·.infoTrees)) (localVars := false)
  let (references, decls) ← found.toLspModuleRefs
  return toJson ({ module := `Goal, directImports := #[], references, decls } : Server.Ilean)

/-- The locals that a tactic would start with. The proof is `sorry` under a `fun` for each. -/
def bindersOf (info : TheoremVal) : MetaM (Array Binder) :=
  Meta.lambdaTelescope info.value fun parameters _ => do
    let locals ← getLCtx
    parameters.mapM fun parameter => do
      let decl ← parameter.fvarId!.getDecl
      let latest := (locals.findFromUserName? decl.userName).any (·.fvarId == decl.fvarId)
      let name :=
        if latest && !decl.userName.hasMacroScopes then some decl.userName.toString else none
      return { name, explicit := decl.binderInfo.isExplicit }

def Statement.hash (statement : Statement) : Nat :=
  statement.type.hash.toNat

/-- Elaborates a hole below the preamble, whose commands gave `earlier` and `state`. -/
def resolveHole (state : Command.State) (preamble : String) (earlier : Array Step)
    (hole : HoleText) : IO HoleResolved := do
  let (after, steps) ← continueWith state preamble hole.text
  if let some message ← (earlier ++ steps).findSomeM? (·.error?) then
    return { error := some (← message.data.toString) }
  let name := state.scopes.head!.currNamespace.str hole.name
  let ranges ← runMeta after.env (findDeclarationRanges? name)
  let (some (.thmInfo info), some ranges, 2) := (after.env.find? name, ranges, steps.size)
    | return { error := some "it is not the signature of one theorem" }
  let binders ← runMeta after.env (bindersOf info)
  let ⟨start, _, stop, _⟩ := ranges.range
  return { resolved := some {
    name := name.toString, start := (start.line, start.column), stop := (stop.line, stop.column)
    statementHash := (statementOf? state.env.toKernelEnv after.env.toKernelEnv name).map (·.hash)
    binders, ilean := ← ilean (preamble ++ hole.text) (earlier ++ steps) } }

/-- Whether this is a tactic's configuration, and switches `locals` on. -/
def enablesLocals (config : Syntax) : Bool :=
  config.isOfKind ``Parser.Tactic.optConfig && config[0].getArgs.any fun item =>
    let mentions (name : Name) := (item.find? fun part => part.isIdent && part.getId == name).isSome
    mentions `locals && !item[0].isOfKind ``Parser.Tactic.negConfigItem
      && !(item[0][1].getId == `locals && mentions `false)

/-- Where the lemmas of a tactic with `+locals` go: after any discharger and `only`. -/
def localsUse? (node : Syntax) (origin : Nat) : Option LocalsUse := do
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

/-- Elaborates the file that defines a tactic below the preamble. -/
def resolveTactic (state : Command.State) (preamble tactic : String) : IO TacticResolved := do
  let (_, steps) ← continueWith state preamble tactic
  let origin := preamble.utf8ByteSize
  let mut localsUses := #[]
  for step in steps do
    for node in step.command.stx.topDown (firstChoiceOnly := true) do
      localsUses := localsUses ++ (localsUse? node origin).toArray
  let failing ← steps.filterMapM fun step => do
    unless step.command.messages.isEmpty && (← step.error?).isSome do return none
    return step.command.stx.getPos?.map (·.byteIdx - origin)
  let syntaxErrorLine := (steps.findSome? (·.command.messages[0]?)).map fun error =>
    error.pos.line + 1 - (preamble.splitOn "\n").length
  return { localsUses, failing, syntaxErrorLine }

/-- Which of `constants` `+locals` gives to `simp`, and which it gives to `grind`. -/
def locals (constants : Array Name) : MetaM (Array Name × Array Name) := do
  let env ← getEnv
  let succeeds {α} (action : MetaM α) := try discard action; pure true catch _ => pure false
  let written ← constants.filterM fun name => do
    return !name.isInternalDetail && (env.find? name).any (·.isDefinition)
      && !isMarkedMeta env name && !isAuxRecursor env name && !env.isProjectionFn name
      && !(← isInstanceReducible name) && (declRangeExt.find? env name).isSome
  let simp ← written.filterM fun name => succeeds (Meta.mkSimpEntryOfDeclToUnfold name)
  let grind ← written.filterM fun name =>
    (!·) <$> isReducible name <&&> succeeds do
      let some _ ← Meta.Grind.mkEMatchEqTheoremsForDef? name | failure
  return (simp, grind)

/-- The reply to `ResolveExport`. -/
public def resolveExport (imports : Command.State) (job : ResolveExport) : IO ExportResolved := do
  let start := withOption { imports with env := imports.env.setMainModule `Goal } `Elab.async false
  let (state, steps) ← continueWith start "" job.preamble
  let constants := (← state.env.getLocalConstantInfos).map (·.name)
  let (simpLocals, grindLocals) ← runMeta state.env (locals constants)
  let isSound := (errorsOf (← messagesOf steps)).isEmpty
  let statementHashes ← job.sigs.mapM fun sig => do
    let (_, statement?) ← stateGoal state { id := "", spareName := "dmi_statement", sig }
    return if isSound then statement?.map (·.hash) else none
  return {
    constants, simpLocals, grindLocals, statementHashes
    holes := ← job.holes.mapM (resolveHole state job.preamble steps)
    tactics := ← job.tactics.mapM (resolveTactic state job.preamble) }

end Dmi
