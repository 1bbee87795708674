module
public import Dmi.Prove.Test.Code

/-! Seeded random values of a shape, and the smaller values that one shrinks to. -/

public section
namespace Dmi.Test

/-- A source of random values. -/
structure Dice where
  variants : Array (Array Variant)
  literals : Literals
  state : IO.Ref Nat
  /-- The largest ordinary number. A small one makes equal elements likely. -/
  width : Nat := 3
  /-- The tags of constructors to leave out, as bits. Some faults need many of a few kinds. -/
  bias : Nat := 0

namespace Dice

def new (program : Program) (literals : Literals) (seed : Nat) : BaseIO Dice :=
  return { variants := program.variants, literals, state := ← IO.mkRef (seed * 7919 + 12345) }

/-- A number under `bound`, from a linear congruential generator that stays within a word. -/
def below (dice : Dice) (bound : Nat) : BaseIO Nat := do
  let state := ((← dice.state.get) * 1103515245 + 12345) % 2147483648
  dice.state.set state
  return state * bound / 2147483648

@[inline] def oneIn (dice : Dice) (n : Nat) : BaseIO Bool := return (← dice.below n) == 0

@[inline] def pick [Inhabited α] (dice : Dice) (choices : Array α) : BaseIO α :=
  return choices[← dice.below choices.size]!

def nat (dice : Dice) : BaseIO Nat := do
  if dice.literals.numbers.isEmpty then dice.below (dice.width + 1)
  else if ← dice.oneIn 5 then return (← dice.pick dice.literals.numbers) + (← dice.below 3) - 1
  else dice.below (dice.width + 1)

def char (dice : Dice) : BaseIO Char := do
  if !dice.literals.chars.isEmpty && (← dice.oneIn 2) then dice.pick dice.literals.chars
  else if dice.width > 3 && (← dice.oneIn 3) then dice.pick #['A', 'Z', 'z', '0', '9', ' ', 'é']
  else return .ofNat ('a'.toNat + (← dice.below (min dice.width 25 + 1)))

def string (dice : Dice) (size : Nat) : BaseIO String := do
  if !dice.literals.strings.isEmpty && (← dice.oneIn 2) then dice.pick dice.literals.strings else
  let length ← if ← dice.oneIn 2 then pure 1 else dice.below (size + 1)
  length.foldM (init := "") fun _ _ s => s.push <$> dice.char

/-- A constructor: if it can, a recursive one just when there is size left to fill. -/
def variant (dice : Dice) (variants : Array Variant) (size : Nat) : BaseIO Variant := do
  let fitting := variants.filter fun v => (v.recursive == 0) == (size == 0)
  let fitting := if fitting.isEmpty then variants else fitting
  if fitting.size == 1 then return fitting[0]!
  let allowed := if dice.bias == 0 then fitting else fitting.filter (!dice.bias.testBit ·.tag)
  dice.pick (if allowed.isEmpty then fitting else allowed)

/-- Makes a constructor's fields. The recursive ones share what is left of `size`. -/
@[specialize] def fields (dice : Dice) (v : Variant) (size : Nat) (isAlone : Bool)
    (make : Shape → Nat → BaseIO Value) : BaseIO Value := do
  let mut left := size - 1
  let mut sharers := v.recursive
  let mut values := #[]
  for (shape, isRecursive) in v.fields do
    let mut share := left
    if isRecursive then
      if sharers > 1 then share ← dice.below (left + 1)
      left := left - share
      sharers := sharers - 1
    else
      share ← dice.below (if isAlone then size + 2 else min dice.width 3 + 1)
    values := values.push (← make shape share)
  return .ctor v.tag values

/-- A value with about `size` recursive constructors. `depth` ends a type that has no values. -/
partial def value (dice : Dice) (shape : Shape) (size : Nat) (depth := 12) : BaseIO Value := do
  match shape with
  | .nat => return .num (← dice.nat)
  | .int => let n : Int ← dice.nat; return .num (if ← dice.oneIn 3 then -n else n)
  | .char => return .num (← dice.char).toNat
  | .string => return .ofString (← dice.string size)
  | .below bound =>
    let n ← match ← dice.below 6 with
      | 0 => pure (bound - 1 - (← dice.below 2))
      | 1 => pure (bound / 2 - (← dice.below 2))
      | 2 => dice.below bound
      | _ => dice.nat
    return .num (n % bound : Nat)
  | .data index =>
    let variants := dice.variants[index]!
    if variants.isEmpty || depth == 0 then return .stuck (.unsupported "an empty type")
    let v ← dice.variant variants size
    if v.fields.isEmpty then return .ctor v.tag #[]
    let depth := if size == 0 then depth - 1 else depth
    dice.fields v size (variants.size == 1) (dice.value · · depth)
  | .unsupported type => return .stuck (.unsupported s!"values of {type}")

/-- `v` with some neighbouring elements exchanged, as hypotheses about two values often need. -/
partial def stir (dice : Dice) (shape : Shape) (v : Value) : BaseIO Value := do
  let (.data index, .ctor tag fields) := (shape, v) | return v
  let some i := dice.variants[index]![tag]!.fields.findIdx? (·.1 == shape) | return v
  let .ctor innerTag inner ← dice.stir shape fields[i]! | return v
  if innerTag == tag && (← dice.oneIn 2) then
    return .ctor tag (inner.set! i (.ctor tag (fields.set! i inner[i]!)))
  return .ctor tag (fields.set! i (.ctor innerTag inner))

end Dice

/-- Values that are simpler than `v`, the simplest first. -/
partial def shrink (variants : Array (Array Variant)) (shape : Shape) (v : Value) : Array Value :=
  match shape, v with
  | .char, .num n => if n == 'a'.toNat then #[] else #[.num 'a'.toNat]
  | .string, _ =>
    let chars := (v.toString?.getD "").toList
    .ofFn (n := chars.length) fun i => .ofString (.ofList (chars.eraseIdx i))
  | _, .num n =>
    let smaller := [0, 1, n.tdiv 2, n - n.sign].eraseDups.filter (·.natAbs < n.natAbs)
    (if n < 0 then smaller ++ [-n] else smaller).toArray.map .num
  | .data index, .ctor tag fields => Id.run do
    let mut simpler := #[]
    for other in variants[index]! do
      if other.fields.isEmpty && (!fields.isEmpty || other.tag < tag) then
        simpler := simpler.push (.ctor other.tag #[])
    let shapes := variants[index]![tag]!.fields.map (·.1)
    for s in shapes, field in fields do simpler := simpler ++ within s field
    for s in shapes, field in fields, i in 0...fields.size do
      simpler := simpler ++ (shrink variants s field).map (.ctor tag <| fields.set! i ·)
    return simpler
  | _, _ => #[]
where
  /-- The outermost parts of `part` that have the shape being shrunk. -/
  within (partShape : Shape) (part : Value) : Array Value :=
    if partShape == shape then #[part] else
    match partShape, part with
    | .data index, .ctor tag fields =>
      (variants[index]![tag]!.fields.zip fields).flatMap fun ((s, _), field) => within s field
    | _, _ => #[]

end Dmi.Test
