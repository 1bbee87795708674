module
public import Dmi.InPlace.Place
import Dmi.Check.Meaning
import Lean.Meta.Tactic.Simp.SimpTheorems

/-! Gathers from the environment all that a verdict on a declaration needs. -/

open Lean Elab
namespace Dmi

/-- Whether later text can use something with `name` in `like` that it cannot in `env`. -/
def offersLess (above like env : Environment) (name : Name) : BaseIO Bool := do
  let value? := (like.toKernelEnv.find? name).bind (·.value? (allowOpaque := true))
  let losesHelper := (value?.elim #[] usedConstants).any fun used =>
    !above.toKernelEnv.contains used && !env.toKernelEnv.contains used && name.isPrefixOf used
      && !(privateToUserName used).isInternalDetail
  let isRflIn (it : Environment) : BaseIO Bool :=
    return (← (runMeta it (Meta.isRflTheorem name)).toBaseIO) matches .ok true
  return losesHelper || ((← isRflIn like) && !(← isRflIn env))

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
  if axioms.contains ``sorryAx then return some { meaning, axioms }
  -- The text can switch Lean's own check off, so ours follows it.
  let answer ← (place.checker.check env.toKernelEnv #[name] withoutLimits).run
  return some {
    meaning, axioms, offersLess := ← like?.elim (pure false) (offersLess above · env name)
    kernelObjection := if let .error objection := answer then abridged objection else none
    alteredTo := ← like?.bindM (alteration? place · env name) }

end Dmi
