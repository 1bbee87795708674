import Dmi.Prove.Search

/-! Calls the search on a `sorry` in an environment that imports only `Init`.
It answers each line of JSON on its input with one line. -/

open Lean Elab

structure Request where
  /-- The file above the declaration, in pieces. What a run of pieces gives is kept. -/
  above : Array String
  /-- A declaration with one `sorry` tactic. -/
  declaration : String
  milliseconds : Nat
  tactics : Array String
  avoid : Array Name
  reserved : Array String
  lemmas : Bool
  verbose : Bool
  deriving FromJson

deriving instance ToJson for Dmi.Search.Result

/-- This thread's processor time in milliseconds, where the system tells it, or else the time. -/
def processorTime : IO Nat := do
  let .ok text ← (IO.FS.readFile "/proc/thread-self/schedstat").toBaseIO | IO.monoMsNow
  return (text.splitOn " ").head!.toNat! / 1000000

def elaborate (text : String) (state : Command.State) : IO Command.State := do
  let input := Parser.mkInputContext text "<input>"
  let start := { state with infoState := { enabled := true }, messages := {} }
  return (← IO.processCommands input {} start).commandState

def findSorry (state : Command.State) : Option (ContextInfo × TacticInfo) :=
  state.infoState.trees.findSome? fun tree => tree.foldInfo (init := none) fun context info found =>
    match info with
    | .ofTacticInfo info =>
      if info.stx.isOfKind ``Parser.Tactic.tacticSorry then some (context, info) else found
    | _ => found

def answer (request : Request) (above : Command.State) : IO Json := do
  let state ← elaborate request.declaration above
  let some (context, info) := findSorry state
    | throw (.userError s!"no sorry: {← state.messages.toList.mapM (·.toString)}")
  let config : Dmi.Search.Config := { request with
    theoremName := context.parentDecl?.getD .anonymous
    clock := processorTime
    log := if request.verbose then some IO.eprintln else none }
  let goal := info.goalsBefore.head!
  let start ← processorTime
  let result ← { context with mctx := info.mctxBefore }.runMetaM {} <| goal.withContext do
    -- The context's environment holds the finished declaration, which would prove itself.
    let closed ← instantiateMVars (← Meta.mkForallFVars (← getLCtx).getFVars (← goal.getType))
    if closed.getUsedConstants.all above.env.contains then setEnv above.env
    (Dmi.Search.run goal config).run'
  return (toJson result).setObjVal! "ms" (toJson ((← processorTime) - start))

unsafe def main : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let env ← importModules #[{ module := `Init }] {} (loadExts := true)
  let mut kept : Array (String × Command.State) := #[]
  repeat
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    let request : Request ← IO.ofExcept (Json.parse line >>= fromJson?)
    let mut state := Command.mkState (env.setMainModule `Problem) {} (Elab.async.set {} false)
    for piece in request.above, i in 0...request.above.size do
      if kept[i]?.all (·.1 != piece) then kept := (kept.take i).push (piece, ← elaborate piece state)
      state := (kept[i]?.map (·.2)).getD state
    IO.println (← answer request state).compress
    (← IO.getStdout).flush
