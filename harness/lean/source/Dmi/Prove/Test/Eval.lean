module
public import Dmi.Prove.Test.Code

/-!
The evaluator. It is the tester's inner loop and is itself interpreted, so it keeps to `BaseIO`,
plain recursion and array primitives, and reports failure as a value.
-/

public section
namespace Dmi.Test

/-- A part of a value that a search has yet to choose, or has chosen. -/
structure Hole where
  shape : Shape
  /-- About how many constructors a random choice should give it. -/
  size : Nat
  value : Option Value := none
  deriving Inhabited

/-- The state of an evaluation. -/
structure Machine where
  functions : Array Code
  /-- The steps left. At zero, every call is stuck. -/
  fuel : IO.Ref Nat
  holes : IO.Ref (Array Hole)
  /-- Decides a `Code.exists` among the given locals. -/
  search : Array Value → Code → BaseIO Value

/-- How deep calls may nest, which keeps the evaluator inside a thread's stack. -/
def maxDepth := 600

/-- The most bits in a product or a power. -/
private def maxBits := 2048

private def Op.run (op : Op) (a b : Int) : Value :=
  match op with
  | .natAdd | .add => .num (a + b)
  | .natLe | .le => .ofBool (a ≤ b)
  | .natSub => .num (a - b).toNat
  | .sub => .num (a - b)
  | .mul => ifSmall (a.natAbs.log2 + b.natAbs.log2) (a * b)
  | .div => .num (a / b)
  | .mod => .num (a % b)
  | .pow => ifSmall ((a.natAbs.log2 + 1) * b.toNat) (a ^ b.toNat)
  | .gcd => .num (a.gcd b)
  | .log2 => .num a.toNat.log2
  | .and => .num (a.toNat &&& b.toNat : Nat)
  | .or => .num (a.toNat ||| b.toNat : Nat)
  | .xor => .num (a.toNat ^^^ b.toNat : Nat)
  | .shiftLeft => ifSmall (a.natAbs.log2 + b.toNat) (a.toNat <<< b.toNat : Nat)
  | .shiftRight => .num (a.toNat >>> min b.toNat (a.toNat.log2 + 1) : Nat)
where
  @[macro_inline] ifSmall (bits : Nat) (n : Int) : Value :=
    if bits ≤ maxBits then .num n else .stuck .fuel

private def Conversion.run : Conversion → Value → Value
  | .toChars, s => .ofList ((s.toString?.getD "").toList.map (.num ·.toNat))
  | .ofChars, chars => .ofString (.ofList (chars.toList.map (Char.ofNat ·.toNat)))
  | .ofNumber, n => .ofString n.toNat.repr

/-- What inspecting a value comes to when it is not of the expected form. -/
def Value.blocked : Value → Value
  | .hole id => .stuck (.hole id)
  | .succ n => n.blocked
  | v@(.stuck _) => v
  | _ => .stuck (.unsupported "a comparison of functions or quotients")

namespace Machine

/-- Spends one step, and tells whether there was one. -/
@[inline] def tick (m : Machine) : BaseIO Bool := do
  let fuel ← m.fuel.get
  m.fuel.set (fuel - 1)
  return fuel != 0

/-- The value, with what was chosen for it if it is a hole. -/
partial def resolve (m : Machine) (v : Value) : BaseIO Value := do
  match v with
  | .hole id =>
    let some chosen := (← m.holes.get)[id]!.value | return v
    m.resolve chosen
  | .succ n =>
    match ← m.resolve n with
    | .num n => return .num (n + 1)
    | n => return .succ n
  | _ => return v

/-- The value with every hole replaced by its choice, or stuck if a part of it is not known. -/
partial def force (m : Machine) (v : Value) : BaseIO Value := do
  match ← m.resolve v with
  | v@(.num _) | v@(.closure ..) => return v
  | .ctor tag fields =>
    unless ← m.tick do return .stuck .fuel
    let mut forced := #[]
    for field in fields do
      let field ← m.force field
      if field matches .stuck _ then return field
      forced := forced.push field
    return .ctor tag forced
  | v => return v.blocked

mutual
/-- Whether two values are equal. One known difference decides, whatever else is stuck. -/
partial def equal (m : Machine) (a b : Value) : BaseIO Value := do
  match a, b with
  | .num a, .num b => return .ofBool (a == b)
  | .ctor s as, .ctor t bs =>
    if s != t then return .false
    if ← m.tick then m.equalFields as bs 0 .true else return .stuck .fuel
  | _, _ =>
    match ← m.resolve a, ← m.resolve b with
    | a@(.num _), b@(.num _) | a@(.ctor ..), b@(.ctor ..) => m.equal a b
    | .succ a, .succ b => m.equal a b
    | .succ a, .num n | .num n, .succ a =>
      if n ≤ 0 then return .false else m.equal a (.num (n - 1))
    | .hole i, .hole j => return if i == j then .true else .stuck (.hole (max i j))
    | .num _, v | .ctor .., v | v, _ => return v.blocked

partial def equalFields (m : Machine) (as bs : Array Value) (i : Nat) (sofar : Value) :
    BaseIO Value := do
  if h : i < as.size then
    match ← m.equal as[i] bs[i]! with
    | .ctor tag _ => if tag == 0 then return .false else m.equalFields as bs (i + 1) sofar
    | stuck => m.equalFields as bs (i + 1) (if sofar matches .stuck _ then sofar else stuck)
  else return sofar
end

/-- An operation on numbers that may have holes. `n + 2` and `n ≤ 5` need not know all of `n`. -/
private partial def runPartly (m : Machine) (op : Op) (a b : Value) : BaseIO Value := do
  match op, ← m.resolve a, ← m.resolve b with
  | _, .num a, .num b => return op.run a b
  | _, v@(.stuck _), _ | _, _, v@(.stuck _) => return v
  | .natAdd, a, .num n => return if n ≤ 8 then n.toNat.repeat .succ a else a.blocked
  | .natLe, .succ a, .succ b => m.runPartly op a b
  | .natLe, .succ a, .num n => if n == 0 then return .false else m.runPartly op a (.num (n - 1))
  | .natLe, .num 0, _ => return .true
  | .natLe, .num n, .succ b => m.runPartly op (.num (n - 1)) b
  | .natLe, .succ _, v | _, .num _, v | _, v, _ => return v.blocked

mutual
/-- The value of `code`. -/
partial def eval (m : Machine) (depth : Nat) (locals : Array Value) (code : Code) :
    BaseIO Value := do
  match code with
  | .var i => return locals[i]!
  | .const v => return v
  | .ctor tag fields => return .ctor tag (← m.evalAll depth locals fields #[])
  | .call f args _ =>
    let fuel ← m.fuel.get
    if fuel == 0 || depth == 0 then return .stuck .fuel
    m.fuel.set (fuel - 1)
    m.eval (depth - 1) (← m.evalAll depth locals args #[]) m.functions[f]!
  | .cases major branches =>
    let major ← if let .var i := major then pure locals[i]! else m.eval depth locals major
    if let .ctor tag fields := major then m.eval depth (locals ++ fields) branches[tag]! else
    match ← m.resolve major with
    | .ctor tag fields => m.eval depth (locals ++ fields) branches[tag]!
    | v => return v.blocked
  | .natCases major zero succ =>
    let major ← if let .var i := major then pure locals[i]! else m.eval depth locals major
    match ← if major matches .num _ then pure major else m.resolve major with
    | .num n =>
      if n == 0 then m.eval depth locals zero else m.eval depth (locals.push (.num (n - 1))) succ
    | .succ n => m.eval depth (locals.push n) succ
    | v => return v.blocked
  | .field i struct =>
    match ← m.resolve (← m.eval depth locals struct) with
    | .ctor _ fields => return fields[i]!
    | v => return v.blocked
  | .bind value body => m.eval depth (locals.push (← m.eval depth locals value)) body
  | .lam body => return .closure body locals
  | .app f arg => m.apply depth (← m.eval depth locals f) (← m.eval depth locals arg)
  | .op op a b =>
    match ← m.eval depth locals a, ← m.eval depth locals b with
    | .num a, .num b => return op.run a b
    | a, b => m.runPartly op a b
  | .convert conversion a =>
    match ← m.force (← m.eval depth locals a) with
    | v@(.stuck _) => return v
    | v => return conversion.run v
  | .eq a b => m.equal (← m.eval depth locals a) (← m.eval depth locals b)
  | .eqFun _ _ pointwise => m.eval depth locals pointwise
  | .not p =>
    match ← m.resolve (← m.eval depth locals p) with
    | .ctor tag _ => return .ofBool (tag == 0)
    | v => return v.blocked
  | .and p q => m.connective depth locals 0 p q
  | .or p q => m.connective depth locals 1 p q
  | .exists .. => m.search locals code

partial def evalAll (m : Machine) (depth : Nat) (locals : Array Value) (codes : List Code)
    (values : Array Value) : BaseIO (Array Value) := do
  match codes with
  | [] => return values
  | .var i :: rest => m.evalAll depth locals rest (values.push locals[i]!)
  | code :: rest => m.evalAll depth locals rest (values.push (← m.eval depth locals code))

/-- A conjunction or a disjunction, which either side settles by having the tag `decisive`. -/
partial def connective (m : Machine) (depth : Nat) (locals : Array Value) (decisive : Nat)
    (p q : Code) : BaseIO Value := do
  let p ← m.eval depth locals p
  let p ← if p matches .hole _ then m.resolve p else pure p
  if let .ctor tag _ := p then
    if tag == decisive then return p else m.eval depth locals q
  else
    let q ← m.resolve (← m.eval depth locals q)
    if let .ctor tag _ := q then if tag == decisive then return q
    return p.blocked

/-- The result of a closure or a table at `arg`. -/
partial def apply (m : Machine) (depth : Nat) (f arg : Value) : BaseIO Value := do
  match ← m.resolve f with
  | .closure body locals =>
    if depth != 0 && (← m.tick) then m.eval (depth - 1) (locals.push arg) body
    else return .stuck .fuel
  | .ctor _ #[default] => return default
  | .ctor _ #[key, result, rest] =>
    match ← m.equal arg key with
    | .ctor tag _ => if tag == 1 then return result else m.apply depth rest arg
    | stuck => return stuck
  | v => return v.blocked
end

end Machine
end Dmi.Test
