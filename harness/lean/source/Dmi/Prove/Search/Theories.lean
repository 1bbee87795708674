module

public import Lean

/-! The library's rules that `simp` and `grind` do not use unasked, and the goals that need them.
A rule that this Lean lacks is left out. -/

namespace Dmi.Search
open Lean

/-- Rules, for a goal that involves all of the constants. -/
structure Theory where
  constants : List Name
  rules : Array Name

def rulesOf (theories : List Theory) (involved : Array Name) : CoreM (Array Name) := do
  let rules := (theories.filter (·.constants.all involved.contains)).flatMap (·.rules.toList)
  return rules.eraseDups.toArray.filter (← getEnv).contains

/-- For `simp`: rules that suit an induction. -/
public def expansions (involved : Array Name) : CoreM (Array Name) := do
  let rules ← rulesOf (involved := involved) [
    ⟨[``HMul.hMul], #[`Nat.add_mul, `Nat.mul_add]⟩, ⟨[``HPow.hPow], #[`Nat.pow_succ]⟩,
    ⟨[``List.replicate], #[`List.replicate_succ]⟩, ⟨[``List.range], #[`List.range_succ]⟩,
    ⟨[``List.erase], #[`List.cons_perm_iff_perm_erase]⟩, ⟨[``List.count], #[`List.count_cons]⟩,
    ⟨[``List.Pairwise], #[`List.pairwise_append]⟩, ⟨[``List.Nodup], #[`List.nodup_append]⟩,
    ⟨[``List.Perm], #[`List.perm_iff_count, `List.count_cons]⟩, ⟨[``Bool.toNat], #[`Bool.toNat]⟩,
    ⟨[``flip], #[`flip]⟩]
  -- These would rewrite away what the rules for `erase`, and for `∣`, are about.
  let harmful ← rulesOf (involved := involved) [
    ⟨[``List.erase], #[`List.perm_iff_count]⟩, ⟨[``Dvd.dvd], #[`Nat.add_mul, `Nat.mul_add]⟩]
  return rules.filter (!harmful.contains ·)

/-- For `simp`: the definitions behind `do` notation. -/
public def monadRules (involved : Array Name) : CoreM (Array Name) :=
  let monad (name : Name) := #[``bind, ``pure, ``Functor.map, name ++ `bind, name ++ `pure,
    name ++ `map, name ++ `run]
  let errors := #[``throw, ``throwThe, ``MonadExceptOf.throw, ``tryCatch, ``tryCatchThe,
    ``MonadExceptOf.tryCatch]
  rulesOf (involved := involved) [
    ⟨[``Bind.bind, ``Option], #[`Option.bind_eq_some_iff]⟩,
    ⟨[``Option.bind], #[`Option.bind_eq_some_iff]⟩,
    ⟨[``Except, ``Monad.toBind], monad ``Except⟩, ⟨[``Except, ``Pure.pure], monad ``Except⟩,
    ⟨[``Except, ``MonadExcept.throw], errors⟩, ⟨[``Except.toOption], #[``Except.toOption]⟩,
    ⟨[``Except, ``MonadExcept.tryCatch], errors.push ``Except.tryCatch⟩,
    ⟨[``StateT.run], monad ``StateT ++ #[``get, ``getThe, ``MonadStateOf.get, ``StateT.get, ``set,
      ``StateT.set, ``modify, ``modifyGet, ``MonadStateOf.modifyGet, ``StateT.modifyGet]⟩,
    ⟨[``List.range'], #[`List.range'_1_concat]⟩]

/-- For `simp`: rules that take a branch in a loop's body inwards, so that it becomes a fold. -/
public def loopRules (involved : Array Name) : Array String :=
  if involved.contains ``ForInStep.yield && involved.contains ``ite then
    #["← apply_ite pure", "← apply_ite ForInStep.yield"]
  else #[]

/-- For a second try by `grind`. -/
public def theoryRules (involved : Array Name) : CoreM (Array Name) :=
  rulesOf (involved := involved) [
    ⟨[``Dvd.dvd, ``HMod.hMod], #[`Nat.dvd_mod_iff]⟩, ⟨[``Nat.gcd], #[`Nat.gcd_rec]⟩,
    ⟨[``Dvd.dvd, ``HMul.hMul], #[`Nat.dvd_mul_right, `Nat.dvd_mul_left_of_dvd]⟩,
    ⟨[``List.drop, ``GetElem.getElem], #[`List.drop_eq_getElem_cons]⟩,
    ⟨[``List.drop, ``Array.toList], #[`List.drop_eq_nil_iff]⟩,
    ⟨[``List.take, ``GetElem.getElem], #[`List.take_succ_eq_append_getElem]⟩]

end Dmi.Search
