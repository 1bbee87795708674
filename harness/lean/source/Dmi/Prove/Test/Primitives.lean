module
public import Dmi.Prove.Test.Code

/-! The constants that the evaluator knows by name, because they are basic or slow as defined. -/

public section
namespace Dmi.Test

def Code.succ (n : Code) : Code := .op .natAdd n (.ofInt 1)

/-- The code for a call of `name`, from that of its arguments other than types and proofs. -/
def primitive? (name : Lean.Name) : Option (Array Code → Code) :=
  let constant (code : Code) := some fun (_ : Array Code) => code
  let unary (f : Code → Code) := some fun (args : Array Code) => f args[0]!
  let binary (f : Code → Code → Code) := some fun (args : Array Code) => f args[0]! args[1]!
  let negate (n : Code) := Code.op .sub (.ofInt 0) n
  match name with
  | ``True => constant (.ofBool true)
  | ``False => constant (.ofBool false)
  | ``Not | ``Bool.not => unary .not
  | ``And | ``Bool.and => binary .and
  | ``Or | ``Bool.or => binary .or
  | ``Iff | ``Nat.decEq | ``Nat.beq | ``Int.decEq | ``String.decEq => binary .eq
  | ``Nat.zero => constant (.ofInt 0)
  | ``Nat.succ => unary .succ
  | ``Nat.add => binary (.op .natAdd)
  | ``Nat.sub => binary (.op .natSub)
  | ``Nat.le | ``Nat.ble | ``Nat.decLe => binary (.op .natLe)
  | ``Nat.lt | ``Nat.decLt => binary fun a b => .op .natLe a.succ b
  | ``Nat.mul | ``Int.mul => binary (.op .mul)
  | ``Nat.div | ``Int.ediv => binary (.op .div)
  | ``Nat.mod | ``Int.emod => binary (.op .mod)
  | ``Nat.pow | ``Int.pow => binary (.op .pow)
  | ``Nat.gcd => binary (.op .gcd)
  | ``Nat.log2 => unary (.op .log2 · (.ofInt 0))
  | ``Nat.land => binary (.op .and)
  | ``Nat.lor => binary (.op .or)
  | ``Nat.xor => binary (.op .xor)
  | ``Nat.shiftLeft => binary (.op .shiftLeft)
  | ``Nat.shiftRight => binary (.op .shiftRight)
  | ``Int.ofNat => unary fun | n@(.const _) => n | n => .op .add n (.ofInt 0)
  | ``Int.negSucc => unary (.op .sub (.ofInt (-1)))
  | ``Int.neg => unary negate
  | ``Int.add => binary (.op .add)
  | ``Int.sub => binary (.op .sub)
  | ``Int.le | ``Int.decLe => binary (.op .le)
  | ``Int.lt | ``Int.decLt => binary fun a b => .not (.op .le b a)
  | ``String.toList => unary (.convert .toChars)
  | ``String.ofList => unary (.convert .ofChars)
  | ``Nat.repr => unary (.convert .ofNumber)
  -- A class is a closure that gives its representative, so comparing two is stuck, and not wrong.
  | ``Quot.mk => some fun args => .app (.const (.closure (.lam (.var 0)) #[])) args.back!
  | ``Quot.lift => some fun args => .app args[1]! (.app args[2]! (.const .erased))
  -- The value of a panic is the default one, which is all that `Inhabited` holds.
  | ``panic | ``panicWithPosWithDecl => unary id
  | _ => none

end Dmi.Test
