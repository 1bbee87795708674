/-! Model-written goals that need a lemma, over definitions that match on one argument at a time,
as translations from other provers do. -/

def sum2 (a b : Nat) : Nat := match a with | Nat.zero => b | Nat.succ c => Nat.succ (sum2 c b)
def prod2 (a b : Nat) : Nat := match a with | Nat.zero => Nat.zero | Nat.succ c => sum2 (prod2 c b) b
def less2 (a b : Nat) : Nat :=
  match a with
  | Nat.zero => Nat.zero
  | Nat.succ c => match b with | Nat.zero => a | Nat.succ d => less2 c d
def atMost (a b : Nat) : Bool :=
  match a with
  | Nat.zero => true
  | Nat.succ c => match b with | Nat.zero => false | Nat.succ d => atMost c d
def equal (a b : Nat) : Bool :=
  match a with
  | Nat.zero => (match b with | Nat.zero => true | Nat.succ _ => false)
  | Nat.succ c => match b with | Nat.zero => false | Nat.succ d => equal c d
def uneven (a : Nat) : Bool := match a with | Nat.zero => false | Nat.succ b => !uneven b
def halfUp (a : Nat) : Nat :=
  match a with
  | Nat.zero => Nat.zero
  | Nat.succ b => match b with | Nat.zero => a | Nat.succ c => Nat.succ (halfUp c)
def stairs (a : Nat) : Nat := match a with | Nat.zero => Nat.zero | Nat.succ b => sum2 a (stairs b)
def stairsOnto (a acc : Nat) : Nat := match a with | Nat.zero => acc | Nat.succ b => stairsOnto b (sum2 acc a)
def twoTo (a : Nat) : Nat := match a with | Nat.zero => Nat.succ Nat.zero | Nat.succ b => sum2 (twoTo b) (twoTo b)
def doubling (a acc : Nat) : Nat := match a with | Nat.zero => acc | Nat.succ b => doubling b (sum2 acc acc)
def chain {α : Type} (l m : List α) : List α := match l with | [] => m | x :: r => x :: chain r m
def extent {α : Type} (l : List α) : Nat := match l with | [] => Nat.zero | _ :: r => Nat.succ (extent r)
def mirror {α : Type} (l : List α) : List α := match l with | [] => [] | x :: r => chain (mirror r) [x]
def front {α : Type} (n : Nat) (l : List α) : List α :=
  match n with
  | Nat.zero => []
  | Nat.succ k => match l with | [] => [] | x :: r => x :: front k r
def rear {α : Type} (n : Nat) (l : List α) : List α :=
  match n with
  | Nat.zero => l
  | Nat.succ k => match l with | [] => [] | _ :: r => rear k r
def cycle {α : Type} (n : Nat) (l : List α) : List α :=
  match n with
  | Nat.zero => l
  | Nat.succ k => match l with | [] => [] | x :: r => cycle k (chain r [x])
def shunt {α : Type} (n : Nat) (l m : List α) : List α :=
  match n with
  | Nat.zero => m
  | Nat.succ k => match l with | [] => m | x :: r => shunt k r (x :: m)
def echo {α : Type} (l : List α) : List α := match l with | [] => [] | x :: r => x :: chain (echo r) [x]
def spaced {α : Type} (s : α) (l : List α) : List α := match l with | [] => [] | x :: r => x :: s :: spaced s r
def alternate {α : Type} (l : List α) : List α :=
  match l with
  | [] => []
  | x :: r => match r with | [] => [x] | _ :: t => x :: alternate t
def apply {α β : Type} (f : α → β) (l : List α) : List β := match l with | [] => [] | x :: r => f x :: apply f r
def applyOnto {α β : Type} (f : α → β) (l : List α) (acc : List β) : List β :=
  match l with | [] => acc | x :: r => applyOnto f r (f x :: acc)
def glue {α : Type} (ls : List (List α)) : List α := match ls with | [] => [] | l :: r => chain l (glue r)
def glueOnto {α : Type} (ls : List (List α)) (acc : List α) : List α :=
  match ls with | [] => acc | l :: r => glueOnto r (chain acc l)
def total (l : List Nat) : Nat := match l with | [] => Nat.zero | x :: r => sum2 x (total r)
def countdown (n : Nat) : List Nat := match n with | Nat.zero => [] | Nat.succ k => n :: countdown k
def upTo (n : Nat) (acc : List Nat) : List Nat := match n with | Nat.zero => acc | Nat.succ k => upTo k (n :: acc)
def occurs (a : Nat) (l : List Nat) : Bool := match l with | [] => false | x :: r => equal a x || occurs a r
def often (a : Nat) (l : List Nat) : Nat :=
  match l with | [] => Nat.zero | x :: r => if equal a x = true then Nat.succ (often a r) else often a r
def apart (l m : List Nat) : Bool := match l with | [] => true | x :: r => !occurs x m && apart r m
def minus (l m : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if occurs x m = true then minus r m else x :: minus r m
def strike (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if equal a x = true then strike a r else x :: strike a r
def place (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [a] | x :: r => if atMost x a = true then a :: l else x :: place a r
def arrange (l : List Nat) : List Nat := match l with | [] => [] | x :: r => place x (arrange r)
def placeAll (l m : List Nat) : List Nat := match l with | [] => m | x :: r => place x (placeAll r m)
def descends (l : List Nat) : Bool :=
  match l with
  | [] => true
  | x :: r => match r with | [] => true | y :: _ => atMost y x && descends r
def bounded (b : Nat) (l : List Nat) : Bool := match l with | [] => true | x :: r => atMost x b && bounded b r

theorem goal01 (a b : Nat) : less2 (sum2 a (sum2 b a)) a = sum2 a b := by dmi_auto
theorem goal02 (a : Nat) : halfUp (Nat.succ (sum2 a a)) = Nat.succ a := by dmi_auto
theorem goal03 (a b : Nat) : uneven (sum2 a (sum2 b a)) = uneven b := by dmi_auto
theorem goal04 (a : Nat) : stairsOnto a Nat.zero = stairs a := by dmi_auto
theorem goal05 (a : Nat) : doubling a (Nat.succ Nat.zero) = twoTo a := by dmi_auto
theorem goal06 (a b : Nat) : twoTo (sum2 a b) = prod2 (twoTo b) (twoTo a) := by dmi_auto
theorem goal07 (a : Nat) : sum2 (stairs a) (stairs a) = prod2 a (Nat.succ a) := by dmi_auto
theorem goal08 {α : Type} (l : List α) : mirror (echo l) = echo l := by dmi_auto
theorem goal09 {α : Type} (l : List α) : echo l = chain l (mirror l) := by dmi_auto
theorem goal10 {α : Type} (l : List α) : halfUp (extent (echo l)) = extent l := by dmi_auto
theorem goal11 {α : Type} (l : List α) : front (extent l) (echo l) = l := by dmi_auto
theorem goal12 {α : Type} (l : List α) : shunt (extent l) l [] = mirror l := by dmi_auto
theorem goal13 {α : Type} (n : Nat) (l : List α) : shunt n l [] = mirror (front n l) := by dmi_auto
theorem goal14 {α : Type} (n : Nat) (l : List α) : extent (cycle n (mirror l)) = extent l := by dmi_auto
theorem goal15 {α : Type} (a b : Nat) (l : List α) : cycle (sum2 a b) l = cycle b (cycle a l) := by dmi_auto
theorem goal16 {α : Type} (a b : Nat) (l : List α) : cycle a (cycle b l) = cycle b (cycle a l) := by dmi_auto
theorem goal17 {α β : Type} (f : α → β) (n : Nat) (l : List α) : apply f (cycle n l) = cycle n (apply f l) := by dmi_auto
theorem goal18 {α : Type} (l : List α) : cycle (extent l) (echo l) = chain (mirror l) l := by dmi_auto
theorem goal19 {α : Type} (a b : Nat) (l : List α) : front a (front b l) = front b (front a l) := by dmi_auto
theorem goal20 {α : Type} (s : α) (l m : List α) : alternate (chain (spaced s l) m) = chain l (alternate m) := by dmi_auto
theorem goal21 {α : Type} (s : α) (l : List α) : extent (spaced s (mirror l)) = sum2 (extent l) (extent l) := by dmi_auto
theorem goal22 {α : Type} (l : List α) : extent (alternate (mirror l)) = halfUp (extent l) := by dmi_auto
theorem goal23 {α β : Type} (f : α → β) (l : List α) : applyOnto f (mirror l) [] = apply f l := by dmi_auto
theorem goal24 {α : Type} (ls : List (List α)) : glueOnto ls [] = glue ls := by dmi_auto
theorem goal25 {α : Type} (ls : List (List α)) : extent (glueOnto (mirror ls) []) = total (apply extent ls) := by dmi_auto
theorem goal26 (n : Nat) : upTo n [] = mirror (countdown n) := by dmi_auto
theorem goal27 (n : Nat) : total (upTo n []) = stairsOnto n Nat.zero := by dmi_auto
theorem goal28 (a n : Nat) (l : List Nat) : often a (cycle n l) = often a l := by dmi_auto
theorem goal29 (a n : Nat) (l : List Nat) : occurs a (front n l) = true → occurs a (cycle n l) = true := by dmi_auto
theorem goal30 (l m : List Nat) : apart l m = true → minus l m = l := by dmi_auto
theorem goal31 (l m : List Nat) : apart (minus l m) m = true := by dmi_auto
theorem goal32 (l m : List Nat) : apart l m = apart m l := by dmi_auto
theorem goal33 (a : Nat) (l : List Nat) : strike a (mirror l) = mirror (strike a l) := by dmi_auto
theorem goal34 (a b : Nat) (l : List Nat) : a ≠ b → often a (strike b (arrange l)) = often a l := by dmi_auto
theorem goal35 (l : List Nat) : total (arrange l) = total (mirror l) := by dmi_auto
theorem goal36 (l m : List Nat) : descends m = true → descends (placeAll l m) = true := by dmi_auto
theorem goal37 (a : Nat) (l m : List Nat) : occurs a (placeAll l m) = true → occurs a m = false → occurs a l = true := by dmi_auto
theorem goal38 (b : Nat) (l : List Nat) : bounded b l = true → bounded b (arrange l) = true := by dmi_auto
theorem goal39 (l : List Nat) : descends l = true → arrange l = l := by dmi_auto
theorem goal40 (l m : List Nat) : extent (placeAll l m) = extent (placeAll m l) := by dmi_auto
