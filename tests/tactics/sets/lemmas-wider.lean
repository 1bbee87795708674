/-! Model-written goals like those of `lemmas-nested`, over other definitions. -/

def more (a b : Nat) : Nat := match b with | Nat.zero => a | Nat.succ c => Nat.succ (more a c)
def fold (a b : Nat) : Nat := match a with | Nat.zero => Nat.zero | Nat.succ c => more b (fold c b)
def quad (a : Nat) : Nat :=
  match a with | Nat.zero => Nat.zero | Nat.succ b => Nat.succ (Nat.succ (Nat.succ (Nat.succ (quad b))))
def under (a b : Nat) : Bool :=
  match b with
  | Nat.zero => false
  | Nat.succ d => match a with | Nat.zero => true | Nat.succ c => under c d
def twin (a b : Nat) : Bool := !under a b && !under b a
def gap (a b : Nat) : Nat :=
  match a with
  | Nat.zero => b
  | Nat.succ c => match b with | Nat.zero => a | Nat.succ d => gap c d
def odds (n : Nat) : Nat := match n with | Nat.zero => Nat.zero | Nat.succ k => more (odds k) (more n k)
def oddsOnto (n acc : Nat) : Nat := match n with | Nat.zero => acc | Nat.succ k => oddsOnto k (more (more k n) acc)
def link {α : Type} (l m : List α) : List α := match l with | [] => m | x :: r => x :: link r m
def span {α : Type} (l : List α) : Nat := match l with | [] => Nat.zero | _ :: r => Nat.succ (span r)
def turn {α : Type} (l : List α) : List α := match l with | [] => [] | x :: r => link (turn r) [x]
def lop {α : Type} (n : Nat) (l : List α) : List α :=
  match l with
  | [] => []
  | _ :: r => match n with | Nat.zero => l | Nat.succ k => lop k r
def thrice {α : Type} (l : List α) : List α := match l with | [] => [] | x :: r => x :: x :: x :: thrice r
def tailsOf {α : Type} (l : List α) : List (List α) := match l with | [] => [] | _ :: r => l :: tailsOf r
def firsts {α : Type} (ls : List (List α)) : List α :=
  match ls with
  | [] => []
  | l :: r => match l with | [] => firsts r | x :: _ => x :: firsts r
def couple {α β : Type} (l : List α) (m : List β) : List (α × β) :=
  match l with
  | [] => []
  | x :: r => match m with | [] => [] | y :: t => (x, y) :: couple r t
def lefts {α β : Type} (l : List (α × β)) : List α := match l with | [] => [] | p :: r => p.1 :: lefts r
def sift {α : Type} (p : α → Bool) (l : List α) : List α :=
  match l with | [] => [] | x :: r => if p x = true then x :: sift p r else sift p r
def siftOnto {α : Type} (p : α → Bool) (l acc : List α) : List α :=
  match l with | [] => acc | x :: r => if p x = true then siftOnto p r (x :: acc) else siftOnto p r acc
def padding {α : Type} (n : Nat) (a : α) (l : List α) : List α :=
  match n with | Nat.zero => l | Nat.succ k => padding k a (a :: l)
def skim {α : Type} (l : List α) : List α :=
  match l with
  | [] => []
  | _ :: r => match r with | [] => [] | y :: t => y :: skim t
def amount (l : List Nat) : Nat := match l with | [] => Nat.zero | x :: r => more (amount r) x
def lifted (d : Nat) (l : List Nat) : List Nat := match l with | [] => [] | x :: r => more x d :: lifted d r
def running (l : List Nat) (acc : Nat) : List Nat := match l with | [] => [] | x :: r => more acc x :: running r (more acc x)
def holds (a : Nat) (l : List Nat) : Bool := match l with | [] => false | x :: r => if twin x a = true then true else holds a r
def score (a : Nat) (l : List Nat) : Nat :=
  match l with | [] => Nat.zero | x :: r => if twin a x = true then Nat.succ (score a r) else score a r
def enrol (a : Nat) (l : List Nat) : List Nat := if holds a l = true then l else link l [a]
def roster (l : List Nat) : List Nat := match l with | [] => [] | x :: r => enrol x (roster r)
def once (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if twin a x = true then r else x :: once a r
def spend (l m : List Nat) : List Nat := match m with | [] => l | y :: t => spend (once y l) t
def slot (a : Nat) (l : List Nat) : List Nat :=
  match l with
  | [] => [a]
  | x :: r => if under a x = true then a :: l else if under x a = true then x :: slot a r else l
def slots (l : List Nat) : List Nat := match l with | [] => [] | x :: r => slot x (slots r)
def climbs (l : List Nat) : Bool :=
  match l with
  | [] => true
  | x :: r => match r with | [] => true | y :: _ => under x y && climbs r
def beneath (l : List Nat) (b : Nat) : Bool := match l with | [] => true | x :: r => under x b && beneath r b
def meets (l m : List Nat) : Bool := match l with | [] => false | x :: r => holds x m || meets r m

theorem goal01 (a : Nat) : quad a = more (more a a) (more a a) := by dmi_auto
theorem goal02 (a b : Nat) : quad (fold a b) = fold (quad b) a := by dmi_auto
theorem goal03 (a b c : Nat) : gap (more a c) (more c b) = gap b a := by dmi_auto
theorem goal04 (a : Nat) : gap (more a a) a = a := by dmi_auto
theorem goal05 (n : Nat) : odds n = fold n n := by dmi_auto
theorem goal06 (n : Nat) : oddsOnto n Nat.zero = odds n := by dmi_auto
theorem goal07 (a b : Nat) : under (more a b) a = false := by dmi_auto
theorem goal08 {α : Type} (l : List α) : span (thrice (turn l)) = more (span l) (span (link l l)) := by dmi_auto
theorem goal09 {α : Type} (l m : List α) : turn (thrice (link l m)) = link (thrice (turn m)) (turn (thrice l)) := by dmi_auto
theorem goal10 {α : Type} (l m : List α) : lop (span l) (link (turn l) m) = m := by dmi_auto
theorem goal11 {α : Type} (a b : Nat) (x y : α) (l : List α) : lop (Nat.succ a) (x :: lop (Nat.succ b) (y :: l)) = lop b (lop a l) := by dmi_auto
theorem goal12 {α : Type} (l : List α) : firsts (turn (tailsOf l)) = turn l := by dmi_auto
theorem goal13 {α : Type} (l : List α) : span (tailsOf (link l l)) = more (span l) (span l) := by dmi_auto
theorem goal14 {α : Type} (l : List α) : lefts (couple l (turn l)) = l := by dmi_auto
theorem goal15 {α : Type} (l m : List α) : lefts (couple l (link l m)) = l := by dmi_auto
theorem goal16 {α : Type} (p : α → Bool) (l : List α) : siftOnto p l [] = sift p (turn l) := by dmi_auto
theorem goal17 {α : Type} (p : α → Bool) (l : List α) : siftOnto p (siftOnto p l []) [] = sift p l := by dmi_auto
theorem goal18 {α : Type} (n : Nat) (a : α) (l : List α) : span (padding n a l) = more n (span l) := by dmi_auto
theorem goal19 {α : Type} (n : Nat) (a : α) (l : List α) : lop n (padding n a l) = l := by dmi_auto
theorem goal20 {α : Type} (n : Nat) (a : α) : turn (padding n a []) = padding n a [] := by dmi_auto
theorem goal21 {α : Type} (l : List α) : span (skim (link l l)) = span l := by dmi_auto
theorem goal22 {α : Type} (l m : List α) : span (skim (link l m)) = span (skim (link m l)) := by dmi_auto
theorem goal23 (d : Nat) (l : List Nat) : amount (lifted d (turn l)) = more (amount l) (fold (span l) d) := by dmi_auto
theorem goal24 (l : List Nat) (a : Nat) : running l a = lifted a (running l Nat.zero) := by dmi_auto
theorem goal25 (l m : List Nat) : running (link l m) Nat.zero = link (running l Nat.zero) (running m (amount l)) := by dmi_auto
theorem goal26 (a : Nat) (l : List Nat) : holds a (roster l) = holds a l := by dmi_auto
theorem goal27 (a : Nat) (l : List Nat) : holds a l = true → score a (roster l) = Nat.succ Nat.zero := by dmi_auto
theorem goal28 (a : Nat) (l : List Nat) : holds a l = true → Nat.succ (span (once a l)) = span l := by dmi_auto
theorem goal29 (a b : Nat) (l : List Nat) : twin a b = false → score a (once b (turn l)) = score a l := by dmi_auto
theorem goal30 (l m : List Nat) : spend (link l m) l = m := by dmi_auto
theorem goal31 (a : Nat) (l m : List Nat) : holds a (spend l m) = true → holds a l = true := by dmi_auto
theorem goal32 (l : List Nat) : climbs (slots l) = true := by dmi_auto
theorem goal33 (a : Nat) (l : List Nat) : holds a l = true → holds a (slots l) = true := by dmi_auto
theorem goal34 (a b : Nat) (l : List Nat) : a ≠ b → holds a (slot b l) = holds a l := by dmi_auto
theorem goal35 (l : List Nat) : under (span l) (span (slots l)) = false := by dmi_auto
theorem goal36 (l : List Nat) (b : Nat) : beneath (turn l) b = beneath l b := by dmi_auto
theorem goal37 (l : List Nat) : beneath l (Nat.succ (amount l)) = true := by dmi_auto
theorem goal38 (l m : List Nat) : meets l m = meets m l := by dmi_auto
theorem goal39 (l m : List Nat) : meets l m = false → spend l m = l := by dmi_auto
theorem goal40 (a : Nat) (l m : List Nat) : holds a l = true → holds a m = true → meets l m = true := by dmi_auto
