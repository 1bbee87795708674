module
public import Dmi.InPlace.Place
import Dmi.Check.Meaning
import Lean.Meta.Tactic.Simp.SimpTheorems

/-! Gathers from the environment all that a verdict on a declaration needs. -/

open Lean Elab
namespace Dmi

/-- The helpers that the proof of `name` declares, and `rfl` if `dsimp` may use it. -/
def offersOf (above env : Environment) (name : Name) : BaseIO (Array String) := do
  let value? := (env.toKernelEnv.find? name).bind (·.value? (allowOpaque := true))
  let helpers := (value?.elim #[] usedConstants).filter fun used =>
    !above.toKernelEnv.contains used && name.isPrefixOf used
      && !(privateToUserName used).isInternalDetail
  let byRfl := (← (runMeta env (Meta.isRflTheorem name)).toBaseIO) matches .ok true
  return helpers.map toString ++ if byRfl then #["rfl"] else #[]

/-- The statement of `name` in `env`, if `like` states something else under that name. -/
def alteration? (place : Place) (like env : Environment) (name : Name) :
    BaseIO (Option String) := do
  let some stated := env.toKernelEnv.find? name | return none
  -- Lemmas can leave a namespace open, and a proof can end with another theorem.
  if (like.toKernelEnv.find? name).isNone then return s!"a theorem named {privateToUserName name}"
  if ← meansTheSame place.checker.imports place.state.env like env name then return none
  let context := { env, mctx := {}, lctx := {}, opts := {} }
  return abridged (← (MessageData.withContext context stated.type).toString)

/-- Reports on the declaration at `index` in the last command of `run`, which began at `place`. -/
public def Run.check (run : Run) (place : Place) (index : Nat) (like? : Option Environment)
    (meanings : Bool) : BaseIO (Option DeclarationChecked) := do
  let (above, env) := (run.last.state.env, run.step.state.env)
  let declarations ← declarationsIn run.last.input run.last.state run.last.command.stx
  let some name := declarations[index]?.bind (·.constant? above env) | return none
  let meaning ← if meanings then meaningHash place.checker.imports env name else pure none
  unless (errorsOf run.messages).isEmpty do return some { meaning }
  let axioms := axiomsOf env name
  let offers ← offersOf above env name
  if axioms.contains ``sorryAx then return some { meaning, axioms, offers }
  -- The text can switch Lean's own check off, so ours follows it.
  let answer ← (place.checker.check env.toKernelEnv #[name] withoutLimits).run
  return some {
    meaning, axioms, offers
    kernelObjection := if let .error objection := answer then abridged objection else none
    alteredTo := ← like?.bindM (alteration? place · env name) }

end Dmi
