/-! Model-written goals that need a lemma, a more general statement or an unusual induction.
They were kept aside for a first measure, and only a few have been studied since. -/

def gain (a b : Nat) : Nat := match b with | Nat.zero => a | Nat.succ c => gain (Nat.succ a) c
def rows (a b : Nat) : Nat := match a with | Nat.zero => Nat.zero | Nat.succ c => gain (rows c b) b
def spend (a b : Nat) : Nat :=
  match b with
  | Nat.zero => a
  | Nat.succ d => match a with | Nat.zero => Nat.zero | Nat.succ c => spend c d
def fits (a b : Nat) : Bool := match spend a b with | Nat.zero => true | Nat.succ _ => false
def equals (a b : Nat) : Bool :=
  match a with
  | Nat.zero => (match b with | Nat.zero => true | Nat.succ _ => false)
  | Nat.succ c => match b with | Nat.zero => false | Nat.succ d => equals c d
def paired (a : Nat) : Bool :=
  match a with
  | Nat.zero => true
  | Nat.succ b => match b with | Nat.zero => false | Nat.succ c => paired c
def couples (a acc : Nat) : Nat :=
  match a with
  | Nat.zero => acc
  | Nat.succ b => match b with | Nat.zero => acc | Nat.succ c => couples c (Nat.succ acc)
def oddProduct (n : Nat) : Nat :=
  match n with | Nat.zero => Nat.succ Nat.zero | Nat.succ k => rows (gain n k) (oddProduct k)
def oddProductOnto (n acc : Nat) : Nat := match n with | Nat.zero => acc | Nat.succ k => oddProductOnto k (rows acc (gain k n))
def hook {α : Type} (l m : List α) : List α := match l with | [] => m | x :: r => x :: hook r m
def reach {α : Type} (l : List α) : Nat := match l with | [] => Nat.zero | _ :: r => Nat.succ (reach r)
def reachOnto {α : Type} (l : List α) (n : Nat) : Nat := match l with | [] => n | _ :: r => reachOnto r (Nat.succ n)
def upend {α : Type} (l : List α) : List α := match l with | [] => [] | x :: r => hook (upend r) [x]
def keep {α : Type} (n : Nat) (l : List α) : List α :=
  match l with
  | [] => []
  | x :: r => match n with | Nat.zero => [] | Nat.succ k => x :: keep k r
def lose {α : Type} (l : List α) (n : Nat) : List α :=
  match n with
  | Nat.zero => l
  | Nat.succ k => match l with | [] => [] | _ :: r => lose r k
def turnPairs {α : Type} (l : List α) : List α :=
  match l with
  | [] => []
  | x :: r => match r with | [] => [x] | y :: t => y :: x :: turnPairs t
def framed {α : Type} (s : α) (l : List α) : List α := match l with | [] => [s] | x :: r => s :: x :: framed s r
def nest {α : Type} (l acc : List α) : List α := match l with | [] => acc | x :: r => nest r (x :: hook acc [x])
def deal {α : Type} (n : Nat) (l m : List α) : List α :=
  match n with
  | Nat.zero => hook l m
  | Nat.succ k => match l with | [] => m | x :: r => deal k r (hook m [x])
def sums (l m : List Nat) : List Nat :=
  match l with
  | [] => []
  | x :: r => match m with | [] => [] | y :: t => gain x y :: sums r t
def worth (l : List Nat) : Nat := match l with | [] => Nat.zero | x :: r => gain (worth r) x
def scaled (c : Nat) (l acc : List Nat) : List Nat := match l with | [] => acc | x :: r => scaled c r (rows c x :: acc)
def found (l : List Nat) (a : Nat) : Bool := match l with | [] => false | x :: r => if equals a x = true then true else found r a
def times (l : List Nat) (a : Nat) : Nat :=
  match l with | [] => Nat.zero | x :: r => if equals a x = true then Nat.succ (times r a) else times r a
def pairedOnly (l : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if paired x = true then x :: pairedOnly r else pairedOnly r
def promote (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [a] | x :: r => if equals a x = true then l else x :: promote a r
def promoteAll (l m : List Nat) : List Nat := match l with | [] => m | x :: r => promoteAll r (promote x m)
def single (l : List Nat) : Bool := match l with | [] => true | x :: r => !found r x && single r
def settle (l : List Nat) (a : Nat) : List Nat :=
  match l with | [] => [a] | x :: r => if fits x a = true then x :: settle r a else a :: l
def settled (l : List Nat) : List Nat := match l with | [] => [] | x :: r => settle (settled r) x
def tidy (l : List Nat) : Bool :=
  match l with
  | [] => true
  | x :: r => match r with | [] => true | y :: _ => fits x y && tidy r
def above (a : Nat) (l : List Nat) : Bool := match l with | [] => true | x :: r => fits a x && above a r

theorem goal01 (a b : Nat) : spend (gain (gain a b) a) (gain a a) = b := by dmi_auto
theorem goal02 (a : Nat) : couples (gain a a) a = gain a a := by dmi_auto
theorem goal03 (a b : Nat) : couples (gain a b) Nat.zero = couples (gain b a) Nat.zero := by dmi_auto
theorem goal04 (a b : Nat) : paired (rows (gain a a) b) = true := by dmi_auto
theorem goal05 (n : Nat) : oddProductOnto n (Nat.succ Nat.zero) = oddProduct n := by dmi_auto
theorem goal06 (n : Nat) : paired (oddProduct n) = false := by dmi_auto
theorem goal07 (a b : Nat) : fits a (rows (Nat.succ b) a) = true := by dmi_auto
theorem goal08 {α : Type} (l m : List α) : reachOnto (upend l) (reach m) = reach (hook m l) := by dmi_auto
theorem goal09 {α : Type} (l : List α) : couples (reachOnto l (reach (upend l))) Nat.zero = reach l := by dmi_auto
theorem goal10 {α : Type} (l m : List α) : lose (upend (hook l m)) (reach m) = upend l := by dmi_auto
theorem goal11 {α : Type} (l : List α) (a b : Nat) : hook (keep a l) (keep b (lose l a)) = keep (gain a b) l := by dmi_auto
theorem goal12 {α : Type} (l : List α) (x y : α) (a b : Nat) : lose (lose (x :: y :: l) (Nat.succ a)) (Nat.succ b) = lose (lose l b) a := by dmi_auto
theorem goal13 {α : Type} (l : List α) : turnPairs (turnPairs (upend l)) = upend l := by dmi_auto
theorem goal14 {α : Type} (l : List α) : paired (reach l) = true → upend (turnPairs l) = turnPairs (upend l) := by dmi_auto
theorem goal15 {α : Type} (s : α) (l : List α) : paired (reach (framed s (hook l l))) = false := by dmi_auto
theorem goal16 {α : Type} (s : α) (l : List α) : upend (framed s l) = framed s (upend l) := by dmi_auto
theorem goal17 {α : Type} (l : List α) : nest l [] = hook (upend l) l := by dmi_auto
theorem goal18 {α : Type} (l : List α) : upend (nest l []) = nest l [] := by dmi_auto
theorem goal19 {α : Type} (l : List α) : paired (reach (nest l l)) = paired (reach l) := by dmi_auto
theorem goal20 {α : Type} (l : List α) : deal (reach l) l [] = l := by dmi_auto
theorem goal21 {α : Type} (n : Nat) (l : List α) : deal n l [] = hook (lose l n) (keep n l) := by dmi_auto
theorem goal22 (l : List Nat) : worth (sums l l) = worth (hook l l) := by dmi_auto
theorem goal23 (l : List Nat) : worth (sums l (upend l)) = gain (worth l) (worth l) := by dmi_auto
theorem goal24 (l m k : List Nat) : sums (sums l m) k = sums l (sums k m) := by dmi_auto
theorem goal25 (c : Nat) (l : List Nat) : worth (scaled c l []) = rows (worth l) c := by dmi_auto
theorem goal26 (a b : Nat) (l : List Nat) : scaled a (scaled b l []) [] = scaled b (scaled a l []) [] := by dmi_auto
theorem goal27 (l : List Nat) : paired (worth (pairedOnly (upend l))) = true := by dmi_auto
theorem goal28 (l : List Nat) : pairedOnly (sums l l) = sums l l := by dmi_auto
theorem goal29 (a : Nat) (l m : List Nat) : found l a = true → found (promoteAll l m) a = true := by dmi_auto
theorem goal30 (a : Nat) (l m : List Nat) : found l a = false → times (promoteAll l m) a = times m a := by dmi_auto
theorem goal31 (l : List Nat) : single (promoteAll l []) = true := by dmi_auto
theorem goal32 (l : List Nat) : promoteAll l l = l := by dmi_auto
theorem goal33 (a : Nat) (l : List Nat) : single l = true → fits (times l a) (Nat.succ Nat.zero) = true := by dmi_auto
theorem goal34 (l : List Nat) : tidy (settled (upend l)) = true := by dmi_auto
theorem goal35 (a : Nat) (l : List Nat) : times (settled (hook l l)) a = gain (times l a) (times l a) := by dmi_auto
theorem goal36 (a b : Nat) (l : List Nat) : a ≠ b → found (settle l b) a = found l a := by dmi_auto
theorem goal37 (a : Nat) (l : List Nat) : above a (settled l) = above a l := by dmi_auto
theorem goal38 (a : Nat) (l : List Nat) : tidy (a :: l) = true → above a l = true := by dmi_auto
theorem goal39 (n : Nat) (l : List Nat) : tidy l = true → tidy (lose l n) = true := by dmi_auto
theorem goal40 (l : List Nat) : worth (pairedOnly (settled l)) = worth (pairedOnly l) := by dmi_auto
