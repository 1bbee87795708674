/-! Definitions to guess lemmas about. The tests add the goals. -/

def plus : Nat → Nat → Nat | 0, b => b | a + 1, b => plus a b + 1
def le : Nat → Nat → Bool | 0, _ => true | _, 0 => false | a + 1, b + 1 => le a b
def even : Nat → Bool | 0 => true | 1 => false | n + 2 => even n
def join : List α → List α → List α | [], ys => ys | x :: xs, ys => x :: join xs ys
def size : List α → Nat | [] => 0 | _ :: xs => size xs + 1
def rev : List α → List α | [] => [] | x :: xs => join (rev xs) [x]
def onto : List α → List α → List α | [], acc => acc | x :: xs, acc => onto xs (x :: acc)
def ins (a : Nat) : List Nat → List Nat
  | [] => [a]
  | x :: xs => if le a x then a :: x :: xs else x :: ins a xs
def sort : List Nat → List Nat | [] => [] | x :: xs => ins x (sort xs)
def sorted : List Nat → Bool | x :: y :: l => le x y && sorted (y :: l) | _ => true
def deleteBy (same : α → α → Bool) (a : α) : List α → List α
  | [] => []
  | x :: xs => if same a x then xs else x :: deleteBy same a xs
def without [DecidableEq α] (xs : List α) : List α → List α
  | [] => xs
  | y :: ys => without (deleteBy (fun a b => decide (a = b)) y xs) ys

inductive Expr | num (n : Nat) | add (a b : Expr)
inductive Op | push (n : Nat) | add
def Expr.eval : Expr → Nat | num n => n | add a b => a.eval + b.eval
def Expr.compile : Expr → List Op | num n => [.push n] | add a b => a.compile ++ b.compile ++ [.add]
def run : List Op → List Nat → List Nat
  | .push n :: ops, stack => run ops (n :: stack)
  | .add :: ops, a :: b :: stack => run ops ((b + a) :: stack)
  | _, stack => stack
