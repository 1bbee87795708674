module
public import Init.System.IO
import Dmi.InPlace.Session
import Dmi.Prove.Refute
import Dmi.Prove.Search
import Dmi.Prove.Sorries
import Lean.Meta.PPGoal

/-! The worker of `prove`: it finds each `sorry`, tests its goal, and searches for a proof. -/

open Lean Elab Meta
namespace Dmi

/-- A text that has been elaborated, with its info trees. -/
structure Elaborated where
  place : Place
  text : String
  run : Run
  token : IO.CancelToken

namespace Elaborated

def position (it : Elaborated) (offset : Nat) : String.Pos.Raw :=
  ⟨it.place.start.byteIdx + (it.text.take offset).copy.utf8ByteSize⟩

def offset (it : Elaborated) (position : String.Pos.Raw) : Nat :=
  (String.Pos.Raw.extract it.run.last.input.inputString it.place.start position).length

def onGoal (it : Elaborated) (found : GoalAt) (action : MVarId → TermElabM α) : IO α :=
  found.run it.run.last.state.env it.token action

/-- The distinct goals of the `sorry` that begins at `start`, each as Lean shows it. -/
def goalsAt (it : Elaborated) (start : String.Pos.Raw) : IO (Array (String × GoalAt)) := do
  let mut goals := #[]
  for found in it.run.sorries do
    if found.stx.getPos? == some start then
      let shown ← found.context.runMetaM {} do return toString (← ppGoal (← found.goal))
      unless goals.any (·.1 == shown) do goals := goals.push (shown, found)
  return goals

end Elaborated

def withElaborated (session : Session) (key above : Nat) (text : String)
    (refused : String → α) (action : Elaborated → IO α) : IO α := do
  let place ← session.place above
  session.cancellably key fun token => do
    match ← (place.runText text true token (keepInfo := true)).run with
    | .ok run => action { place, text, run, token }
    | .error error => return refused error

def listSorries (request : ListSorries) (it : Elaborated) : IO SorriesListed := do
  let ranges := (it.run.sorries.filterMap (·.stx.getRange?)).toList.eraseDups
  let sorries ← ranges.toArray.mapM fun range => do
    let goals ← it.goalsAt range.start
    let isProof ← goals.allM fun (_, found) => found.context.runMetaM {} do
      let goal ← found.goal
      goal.withContext do isProp (← goal.getType)
    return {
      start := it.offset range.start, stop := it.offset range.stop, isProof
      isTactic := goals.any (!·.2.stx.isOfKind ``Parser.Term.sorry)
      goals := goals.map (abridged ·.1) }
  return {
    sorries := sorries.qsort (·.start < ·.start)
    errors := (← outputOf (errorsOf it.run.messages)).errors.map (·.text)
    arguments := it.run.arguments
    newProof := ← request.newProof.bindM fun (start, stop) =>
      it.run.proofWithin? (it.position start) (it.position stop) }

def refuteSorry (request : RefuteSorry) (it : Elaborated) : IO (Option Refuted) := do
  let goals ← it.goalsAt (it.position request.start)
  let config := { milliseconds := request.milliseconds / goals.size, seed := request.seed }
  goals.findSomeM? fun (_, found) => do
    let some { values, explanation } ← it.onGoal found (refute · config) | return none
    let below := it.run.step.state.env
    let statementValues ← (found.statement? below).filter (fun _ => request.isStep) |>.bindM
      fun statement => found.context.runMetaM {} do
        return (← refuteStatement statement config).map (·.values)
    return some { values, explanation, statementValues }

/-- The theorems of this file, and of the modules `own`, that rest on `sorry`. -/
def unprovedIn (env : Environment) (own : Array Name) : Array Name :=
  let imported := own.flatMap fun module =>
    (env.getModuleIdx? module).elim #[] (env.header.moduleData[·.toNat]!.constNames)
  let all := env.toKernelEnv.constants.foldStage2 (s := imported) fun all name _ => all.push name
  all.filter fun name =>
    !(privateToUserName name).isInternalDetail && (axiomsOf env name).contains ``sorryAx

def searchSorry (latest : IO.Ref (Option (Nat × IO.Ref Search.Cache))) (request : SearchSorry)
    (it : Elaborated) : IO (Array Searched) := do
  let cache ← match ← latest.get with
    | some (source, cache) => if source == request.source then pure cache else IO.mkRef {}
    | none => IO.mkRef {}
  latest.set (request.source, cache)
  let goals ← it.goalsAt (it.position request.start)
  let avoid := unprovedIn it.run.last.state.env request.ownModules
  goals.mapM fun (_, found) => do
    let result ← it.onGoal found fun goal => Search.run goal { request with
      avoid, cache, milliseconds := request.milliseconds / goals.size
      theoremName := privateToUserName (found.context.parentDecl?.getD .anonymous)
      -- The goals of one `sorry` could give two lemmas one name.
      lemmas := request.lemmas && goals.size == 1 }
    return { result with blockedBy := result.blockedBy.map privateToUserName }

end Dmi

open Dmi in
public def main : IO Unit := do
  let (session, latest) := (← Session.new, ← IO.mkRef none)
  serve fun request _ => do
    match ← IO.ofExcept (request.getObjValAs? String "type") with
    | "ListSorries" => handle request fun (asked : ListSorries) => do
      withElaborated session asked.key asked.above asked.text (fun why => { syntaxError := why })
        (listSorries asked)
    | "RefuteSorry" => handle request fun (asked : RefuteSorry) => do
      withElaborated session asked.key asked.above asked.text (fun _ => none) (refuteSorry asked)
    | "SearchSorry" => handle request fun (asked : SearchSorry) => do
      withElaborated session asked.key asked.above asked.text (fun _ => #[])
        (searchSorry latest asked)
    | _ => session.answer request
