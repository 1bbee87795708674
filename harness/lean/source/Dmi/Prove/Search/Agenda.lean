module

public import Dmi.Prove.Search.Basic

/-! The conjectures of a search, and which to work on next.

They form a graph below the goal, whose number is 0. A conjecture costs its own size and a part of
the cost of what suggested it, so a chain of small lemmas comes before one large guess. -/

public section

namespace Dmi.Search
open Lean

/-- What a conjecture is waiting for. -/
inductive Status where
  /-- A try at a proof from the present facts. -/
  | toProve
  /-- The conjectures that it suggests as it stands, after a try that failed. -/
  | toStudy
  /-- The conjectures that its stuck cases suggest. -/
  | toStudyCases
  /-- One try with more inductions and case splits. -/
  | toInsist
  /-- A new fact. -/
  | waiting
  | proved
  /-- Nothing, as it is false or says nothing new. -/
  | useless
  deriving BEq, Inhabited

structure Conjecture where
  statement : Expr
  goal : MVarId
  /-- Other ways to state it, which are not new conjectures. -/
  wordings : List Expr := []
  /-- The numbers of the conjectures that suggested it. -/
  parents : Array Nat := #[]
  cost : Nat
  status : Status := .toProve
  /-- When its next piece of work is due. The lowest is done first. -/
  due : Nat := cost
  tries : Nat := 0
  /-- The heartbeats that its last try took. -/
  effort : Nat := 0
  hasInsisted : Bool := false
  deriving Inhabited

def Conjecture.isOpen (conjecture : Conjecture) : Bool :=
  conjecture.status != .proved && conjecture.status != .useless

abbrev Agenda := Array Conjecture

/-- The numbers of the open conjectures that the goal still has a use for. -/
partial def Agenda.wanted (agenda : Agenda) (found := #[0]) : Array Nat :=
  let more := (Array.range agenda.size).filter fun i =>
    agenda[i]!.isOpen && !found.contains i && agenda[i]!.parents.any found.contains
  if more.isEmpty then found else agenda.wanted (found ++ more)

/-- The conjecture whose work is due first. The goal's turn comes after the others of its rank. -/
def Agenda.next? (agenda : Agenda) : Option Nat :=
  let ready := agenda.wanted.filter (agenda[·]!.status != .waiting)
  (ready.insertionSort fun i j => agenda[i]!.due < agenda[j]!.due ||
    agenda[i]!.due == agenda[j]!.due && i != 0 && (j == 0 || i < j))[0]?

/-- Notes that `parent` suggests the conjecture, which may be there already. -/
def Agenda.suggest (agenda : Agenda) (parent : Nat) (new : Conjecture) : Agenda :=
  let isSame (old : Conjecture) :=
    old.statement == new.statement || old.wordings.contains new.statement
  match agenda.findIdx? isSame with
  | none => agenda.push { new with parents := #[parent] }
  | some i => agenda.modify i fun old => { old with
    parents := (old.parents.erase parent).push parent |>.erase i
    cost := min old.cost new.cost
    due := old.due - (old.cost - new.cost) }

/-- Notes that a try has failed. Each failure puts the conjecture further back. -/
def Agenda.failed (agenda : Agenda) (i effort : Nat) : Agenda :=
  agenda.modify i fun old =>
    { old with effort, status := .toStudy, tries := old.tries + 1,
               due := max old.due (old.cost + old.tries + 1) }

/-- Notes a proof. What suggested the lemma is tried again, at once unless that is costly, and what
else it may bear on in its turn. -/
def Agenda.proved (agenda : Agenda) (i : Nat) (bearsOn : Array Bool) : Agenda :=
  let lemma := agenda[i]!
  agenda.mapIdx fun j old =>
    if j == i then { old with status := .proved }
    else if !old.isOpen || old.tries == 0 then old
    else if lemma.parents.contains j then
      { old with status := .toProve, due := max old.cost lemma.cost + old.effort / 1500 - 1 }
    else if (old.status == .waiting || old.status == .toInsist) && bearsOn[j]! then
      { old with status := .toProve, due := old.cost + 2 * old.tries + 4 }
    else old

end Dmi.Search
