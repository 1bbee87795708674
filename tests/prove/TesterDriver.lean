import Dmi.Prove.Explore
import Dmi.Prove.Refute

/-! Calls the tester on each `sorry` tactic of a file that imports only `Init`.
It answers each line of JSON on its input with one line, which has a result for each goal. -/

open Lean Elab Meta Dmi

structure Request where
  text : String
  job : String
  milliseconds : Nat
  deriving FromJson

deriving instance ToJson for Counterexample

/-- This thread's processor time in milliseconds, where the system tells it, or else the time. -/
def processorTime : IO Nat := do
  let .ok text ← (IO.FS.readFile "/proc/thread-self/schedstat").toBaseIO | IO.monoMsNow
  return (text.splitOn " ").head!.toNat! / 1000000

def statementOf (goal : MVarId) : MetaM Expr := do
  let variables := (← getLCtx).foldl (init := #[]) fun all decl =>
    if decl.isAuxDecl then all else all.push decl.toExpr
  instantiateMVars (← mkForallFVars variables (← goal.getType))

/-- `e` with one slip: a variable for another, or a call replaced by one of its arguments. -/
partial def slips (variables : Array Expr) (e : Expr) : MetaM (Array Expr) := do
  if ← isProof e <||> (isTypeFormer e <&&> notM (isProp e)) then return #[]
  let args := e.getAppArgs
  let others := if e.isFVar then variables.filter (· != e) else args
  let mut found ← others.filterM fun other => do
    notM (isProp e) <&&> isDefEq (← inferType other) (← inferType e)
  for arg in args, param in (← getFunInfo e.getAppFn).paramInfo, i in 0...args.size do
    if param.isExplicit && !param.hasFwdDeps && e.nat?.isNone then
      found := found ++ (← slips variables arg).map fun slip => mkAppN e.getAppFn (args.set! i slip)
  return found

/-- The statement without its last hypothesis, and with each of two slips in its conclusion. -/
def mutants (statement : Expr) : MetaM (Array Expr) := forallTelescope statement fun xs body => do
  let all ← slips xs body
  let chosen := if all.isEmpty then [] else [all[all.size / 3]!, all[2 * all.size / 3]!].eraseDups
  let mut found ← chosen.toArray.mapM (mkForallFVars xs ·)
  if let some h ← xs.reverse.findM? isProof then
    found := found.push (← mkForallFVars (xs.erase h) body)
  found.filterM fun mutant => pure (!mutant.hasFVar) <&&> isTypeCorrect mutant

def texts (es : Array Expr) : MetaM Json :=
  toJson <$> es.mapM fun e => return (← ppExpr e).pretty (width := 1000)

def timed (x : MetaM Json) : MetaM Json := do
  let start ← processorTime
  let result ← x
  return json% { result: $result, ms: $((← processorTime) - start) }

def answer (request : Request) (goal : MVarId) : MetaM Json := do
  let config : Test.Config := { milliseconds := request.milliseconds }
  match request.job with
  | "refute" => toJson <$> refute goal config
  | "check" =>
    match ← Test.check (← statementOf goal) config with
    | .passed tests => return toJson tests
    | .failed _ => return "failed"
    | .untestable why => return why
  | "mutants" => toJson <$> (← mutants (← statementOf goal)).mapM fun mutant => do
    let found ← timed (toJson <$> refuteStatement mutant config)
    return found.setObjVal! "statement" ((← ppExpr mutant).pretty (width := 1000))
  | "equalTerms" =>
    let target ← instantiateMVars (← goal.getType)
    texts (← Explore.equalTerms target.appFn!.appArg! #[target])
  | "recognitions" => texts (← Explore.recognitions goal)
  | "conjectures" => texts (← Explore.conjectures goal config)
  | job => throwError "no job `{job}`"

def run (env : Environment) (request : Request) : IO Json := do
  let input := Parser.mkInputContext request.text "<input>"
  let start := { Command.mkState env with infoState.enabled := true }
  let state := (← IO.processCommands input {} start).commandState
  for message in state.messages.toList do
    if message.severity == .error then throw (.userError (← message.toString))
  let sorries := state.infoState.trees.foldl (init := #[]) fun found tree =>
    tree.foldInfo (init := found) fun context info found =>
      match info with
      | .ofTacticInfo info =>
        if info.stx.isOfKind ``Parser.Tactic.tacticSorry then found.push (context, info) else found
      | _ => found
  toJson <$> sorries.mapM fun (context, info) => do
    let goal := info.goalsBefore.head!
    let result ← { context with mctx := info.mctxBefore }.runMetaM {} <| withCurrHeartbeats <|
      goal.withContext (timed (answer request goal))
    return result.setObjVal! "name" (toString (context.parentDecl?.getD .anonymous))

unsafe def main : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let env ← importModules #[{ module := `Init }] {} (loadExts := true)
  repeat
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    IO.println (← run env (← IO.ofExcept (Json.parse line >>= fromJson?))).compress
    (← IO.getStdout).flush
