module

/-!
The small untyped language that statements and definitions are translated to for testing.

Lean's own compiled code cannot be stopped, has nothing for propositions, and cannot run on a value
that is only partly known. This language has all three. Types and proofs are erased, a structure
with one field is that field, and `Bool`, `Decidable p` and `Prop` share their two values.
-/

public section
namespace Dmi.Test

/-- The values of a type, as far as they can be told without its indices and invariants. -/
inductive Shape where
  | nat | int | char | string
  /-- The numbers under `bound`, for `Fin`, `BitVec` and machine words. -/
  | below (bound : Nat)
  /-- An inductive type or a function type, by its place in `Program.variants`. -/
  | data (index : Nat)
  | unsupported (type : String)
  deriving Inhabited, BEq

/-- A constructor of a `Shape.data`. -/
structure Variant where
  tag : Nat
  /-- Each field, and whether a value of it can hold one of the constructor's own type. -/
  fields : Array (Shape × Bool)
  /-- How many fields can. -/
  recursive : Nat := 0
  deriving Inhabited

/-- Why an evaluation has no result. -/
inductive Stuck where
  /-- It depends on a part of a value that is not chosen yet. -/
  | hole (id : Nat)
  | fuel
  | unsupported (what : String)
  deriving Inhabited, BEq, Hashable

/-- An operation on two numbers. -/
inductive Op where
  | natAdd | natSub | natLe | add | sub | mul | div | mod | le | pow | gcd | log2
  | and | or | xor | shiftLeft | shiftRight
  deriving Inhabited

/-- A conversion of a string, which is the list of its bytes, or to one. -/
inductive Conversion where
  | toChars | ofChars | ofNumber

mutual
inductive Value where
  /-- A `Nat` or an `Int`. -/
  | num (n : Int)
  /--
  A constructor with its fields. A generated function is a table of this form too:
  `ctor 0 #[default]` or `ctor 1 #[argument, result, rest]`.
  -/
  | ctor (tag : Nat) (fields : Array Value)
  | closure (body : Code) (locals : Array Value)
  /-- A part that is not chosen yet, by its place in `Machine.holes`. -/
  | hole (id : Nat)
  /-- The successor of a `Nat` that has a hole. -/
  | succ (n : Value)
  /-- No result. It spreads only to what inspects it, so an unused argument may be stuck. -/
  | stuck (why : Stuck)

/-- An expression. Each binder pushes its value on the array of locals. -/
inductive Code where
  | var (index : Nat)
  | const (value : Value)
  | ctor (tag : Nat) (fields : List Code)
  /-- A call of one of `Program.functions`. A search may enter one that `isRelation`. -/
  | call (function : Nat) (args : List Code) (isRelation : Bool)
  /-- A branch for each tag, which binds the constructor's fields. -/
  | cases (major : Code) (branches : Array Code)
  | natCases (major zero succ : Code)
  | field (index : Nat) (struct : Code)
  | bind (value body : Code)
  | lam (body : Code)
  | app (function arg : Code)
  | op (op : Op) (a b : Code)
  | convert (conversion : Conversion) (a : Code)
  | eq (a b : Code)
  /-- An equation of functions, with the code that compares them at every argument. -/
  | eqFun (f g pointwise : Code)
  | not (p : Code)
  | and (p q : Code)
  | or (p q : Code)
  | exists (shape : Shape) (body : Code)
end

instance : Inhabited Value := ⟨.stuck .fuel⟩
instance : Inhabited Code := ⟨.const default⟩

namespace Value

protected def false : Value := .ctor 0 #[]
protected def true : Value := .ctor 1 #[]
/-- What stands for a type or a proof. -/
def erased : Value := .ctor 0 #[]

@[inline] def ofBool (b : Bool) : Value := if b then .true else .false

def ofList (items : List Value) : Value :=
  items.foldr (fun head tail => .ctor 1 #[head, tail]) (.ctor 0 #[])

partial def toList : Value → List Value
  | .ctor 1 #[head, tail] => head :: tail.toList
  | _ => []

def toNat : Value → Nat
  | .num n => n.toNat
  | _ => 0

def ofString (s : String) : Value := ofList (s.toUTF8.toList.map (.num ·.toNat))

def toString? (bytes : Value) : Option String :=
  String.fromUTF8? ⟨(bytes.toList.map (·.toNat.toUInt8)).toArray⟩

end Value

namespace Code

def ofBool (b : Bool) : Code := .const (.ofBool b)
def ofInt (n : Int) : Code := .const (.num n)
def unsupported (what : String) : Code := .const (.stuck (.unsupported what))

def isTrue : Code → Bool
  | .const (.ctor 1 _) => true
  | _ => false

/-- The conjunction, without its trivial parts. -/
def all (parts : List Code) : Code :=
  parts.foldr (init := ofBool true) fun p q =>
    if p.isTrue then q else if q.isTrue then p else .and p q

/-- The disjunction, balanced so that a random search favours no part. -/
partial def any : List Code → Code
  | [] => ofBool false
  | [p] => p
  | parts => .or (any (parts.take (parts.length / 2))) (any (parts.drop (parts.length / 2)))

end Code

/-- The translated definitions and types. -/
structure Program where
  functions : Array Code := #[]
  variants : Array (Array Variant) := #[]
  deriving Inhabited

/-- The literals of a statement and of its definitions, near which behaviour tends to change. -/
structure Literals where
  numbers : Array Nat := #[]
  chars : Array Char := #[]
  strings : Array String := #[]
  deriving Inhabited

end Dmi.Test
