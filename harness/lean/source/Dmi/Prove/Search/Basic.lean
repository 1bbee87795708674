module

public import Dmi.Prove.Search.Script

/-! The settings, state and budget of a search.

Nothing is undone outside a single step. Each step works on a copy of its goal, so a goal stays
open to other steps, and a lemma stays in the environment once it is proved. -/

public section

namespace Dmi.Search
open Lean Meta Elab

/-- What the searches of one file have learnt about their conjectures. -/
structure Cache where
  /-- The conjectures that were proved, in order. -/
  proved : Array Expr := #[]
  /-- Those that were not, in a search that found no proof. -/
  failed : Std.HashSet Expr := {}

structure Config where
  /-- The whole budget. -/
  milliseconds : Nat := 20000
  /-- The user's own tactics, to try as well. -/
  tactics : Array String := #[]
  /-- The declaration that holds the goal. No lemma takes its name. -/
  theoremName : Name := .anonymous
  /-- Declarations that rest on `sorry`. No proof uses them. -/
  avoid : Array Name := #[]
  /-- Whether lemmas can be written above the declaration. If not, they become `have`s. -/
  lemmas : Bool := true
  /-- Names that the file uses further down. -/
  reserved : Array String := #[]
  /-- Shared by the goals of one file. -/
  cache : Option (IO.Ref Cache) := none
  /-- The time in milliseconds. A benchmark may count processor time instead. -/
  clock : IO Nat := IO.monoMsNow
  /-- Told of each step and conjecture, for whoever tunes the search. -/
  log : Option (String → IO Unit) := none

structure Result where
  /-- A tactic sequence, unindented and without `by`. -/
  proof : Option String := none
  /-- The `theorem`s that the proof needs, in order. They go just above the declaration. -/
  lemmas : Array String := #[]
  /-- Without a proof: the declarations of `Config.avoid` that would give one. -/
  blockedBy : Array Name := #[]
  /-- Without a proof: the state where the best try stuck. -/
  stuck : String := ""
  /-- Without a proof: unproved statements that pass the tests and would give one. -/
  hints : Array String := #[]
  deriving Inhabited

/-- What the equations of a definition say about it. -/
structure Definition where
  name : Name
  equations : Array Name := #[]
  /-- The left side of each equation. Its variables are loose bound ones. -/
  patterns : Array (Array Expr) := #[]
  /-- The constants in its equations. -/
  uses : Array Name := #[]
  recursive : Bool := false
  /-- The positions of the arguments that it matches on. -/
  matched : Array Nat := #[]
  /-- The positions of the arguments that change in a recursive call. -/
  changing : Array Nat := #[]
  /-- Whether `simp` would unfold it without end. -/
  loops : Bool := false
  /-- Whether its patterns overlap, so that an equation has a side condition. -/
  overlaps : Bool := false
  deriving Inhabited

/-- The positions of the arguments that change, though it does not match on them. -/
def Definition.accumulators (definition : Definition) : Array Nat :=
  definition.changing.filter (!definition.matched.contains ·)

/-- A theorem that the search hands to `simp` and `grind`. -/
structure Fact where
  name : Name
  /-- The project's definitions that a goal must involve for it to apply. -/
  triggers : Array Name
  /-- The project's definitions that it mentions. -/
  mentions : Array Name
  /-- Whether `simp` can use it without looping. -/
  rewrites : Bool := false
  /-- The modifier with which `grind` accepts it, if any does. -/
  grindModifier : Option String := none
  /-- The definition whose every call it rewrites, and which need not be unfolded any more. -/
  replaces : Option Name := none
  deriving Inhabited

/-- What tests say of a statement. -/
inductive Verdict where
  | likely
  | refuted
  /-- Its hypotheses hardly ever held. -/
  | vacuous
  /-- It cannot be tested. -/
  | unknown
  deriving BEq

/-- A theorem's statement as it is written after the name. -/
structure Signature where
  binders : Array String
  conclusion : Format

/-- A conjecture that the search may use. Until it is written, it is an axiom. -/
structure Lemma where
  name : Name
  statement : Expr
  signature : Signature
  /-- `none` if it is only supposed, to see whether it would help. -/
  proof : Option (Case × Script)

/-- The arguments for `simp` and for `grind`. -/
structure Rules where
  simp : Array String := #[]
  grind : Array String := #[]
  simpOptions : String := ""
  /-- More of the library's theorems, for when `grind` fails without them. -/
  theory : Array String := #[]

/-- What a step did to a goal. -/
structure Run where
  /-- The goals that it left, or `none` if it failed. -/
  cases : Option (Array Case)
  /-- The heartbeats that it had, and that it took. -/
  limit : Nat
  spent : Nat
  /-- The constants in its proof, and in the auxiliary lemmas that it made. -/
  used : Array Name := #[]

structure Context where
  config : Config
  /-- The environment in which the goal was posed. -/
  start : Environment
  /-- The reading of the clock at which to stop. -/
  deadline : Nat
  /-- The count of heartbeats at which the present part of the search stops. -/
  lastHeartbeat : Option Nat := none
  /-- Those of `Config.avoid` that a proof may use, to learn which of them block it. -/
  trusted : Array Name := #[]
  /-- Whether `simp` unfolds a call only where one of its equations fits, and so leaves no `match`.
  Lemmas can be stated of a call, and applied to it, only while it is whole. -/
  byEquations : Bool := false
  /-- Whether each guess gets the long test. -/
  thorough : Bool := false

structure State where
  runs : Std.HashMap (MVarId × String) Run := {}
  definitions : Std.HashMap Name (Option Definition) := {}
  /-- Which constants rest on the standard axioms alone. -/
  sound : Std.HashMap Name Bool := {}
  facts : Array Fact := #[]
  /-- The rules for each goal, by how many facts they were chosen from. -/
  rules : Std.HashMap (MVarId × Nat × Bool) Rules := {}
  lemmas : Array Lemma := #[]
  proofs : Std.HashMap MVarId Script := {}
  /-- The conjectures that each stuck goal suggested, by its statement. -/
  suggested : Std.HashMap Expr (Array (Expr × Nat)) := {}
  /-- The conjectured equations for each term, by the statement that it equals itself. -/
  laws : Std.HashMap Expr (Array Expr) := {}
  /-- The outcome of each quick or thorough test. -/
  verdicts : Std.HashMap (Expr × Bool) Verdict := {}

abbrev SearchM := ReaderT Context (StateRefT State TermElabM)

def now : SearchM Nat := do (← read).config.clock

/-- The definitions that a fact rewrites away. -/
def replacedDefinitions : SearchM (Array Name) := return (← get).facts.filterMap (·.replaces)

def log (message : SearchM MessageData) : SearchM Unit := do
  if let some log := (← read).config.log then
    log s!"{(← read).deadline - (← now)} {← (← addMessageContext (← message)).toString}"

/-- About how many heartbeats, in the unit of `maxHeartbeats`, a millisecond holds. -/
def heartbeatsPerMillisecond := 4

/-- The heartbeats that are left, in the unit of `maxHeartbeats`. -/
def remaining : SearchM Nat := do
  let byClock := ((← read).deadline - (← now)) * heartbeatsPerMillisecond
  let some last := (← read).lastHeartbeat | return byClock
  return min byClock ((last - (← IO.getNumHeartbeats)) / 1000)

def exhausted : SearchM Bool := return (← remaining) == 0

/-- Gives a part of the search at most this many heartbeats. Unlike time, they repeat. -/
def within (heartbeats : Nat) (search : SearchM α) : SearchM α := do
  let last := (← IO.getNumHeartbeats) + heartbeats * 1000
  withReader (fun c => { c with lastHeartbeat := min last (c.lastHeartbeat.getD last) }) search

/-- Runs the action under a heartbeat limit of its own. Any exception gives `none`. -/
def capped (heartbeats : Nat) (action : SearchM α) : SearchM (Option α) := do
  let limit := min heartbeats (← remaining)
  if limit == 0 then return none
  tryCatchRuntimeEx
    (withTheReader Core.Context ({ · with maxHeartbeats := limit * 1000 }) <|
      withCurrHeartbeats (some <$> action))
    fun _ => pure none

/-- A way to prove a goal. -/
abbrev Prover := MVarId → SearchM (Option Script)

/-- The first prover's proof, or else the next one's. -/
def firstOf (provers : List Prover) : Prover := fun goal =>
  provers.findSomeM? fun prover => do if ← exhausted then return none else prover goal

end Dmi.Search
