/-! Model-written goals like those of `lemmas-wider`, over yet other definitions. -/

def onTop (a b : Nat) : Nat := match a with | Nat.zero => b | Nat.succ c => onTop c (Nat.succ b)
def grid (a b : Nat) : Nat := match b with | Nat.zero => Nat.zero | Nat.succ c => onTop a (grid a c)
def shorter (a b : Nat) : Bool :=
  match a with
  | Nat.zero => (match b with | Nat.zero => false | Nat.succ _ => true)
  | Nat.succ c => match b with | Nat.zero => false | Nat.succ d => shorter c d
def alike (a b : Nat) : Bool :=
  match b with
  | Nat.zero => (match a with | Nat.zero => true | Nat.succ _ => false)
  | Nat.succ d => match a with | Nat.zero => false | Nat.succ c => alike c d
def least (a b : Nat) : Nat :=
  match a with
  | Nat.zero => Nat.zero
  | Nat.succ c => match b with | Nat.zero => Nat.zero | Nat.succ d => Nat.succ (least c d)
def spare (a : Nat) : Nat :=
  match a with
  | Nat.zero => Nat.zero
  | Nat.succ b => match b with | Nat.zero => a | Nat.succ c => spare c
def ones (n : Nat) : Nat := match n with | Nat.zero => Nat.zero | Nat.succ k => Nat.succ (onTop (ones k) (ones k))
def onesOnto (n acc : Nat) : Nat := match n with | Nat.zero => acc | Nat.succ k => onesOnto k (Nat.succ (onTop acc acc))
def tie {α : Type} (l m : List α) : List α := match l with | [] => m | x :: r => x :: tie r m
def steps {α : Type} (l : List α) : Nat := match l with | [] => Nat.zero | _ :: r => Nat.succ (steps r)
def pour {α : Type} (l acc : List α) : List α := match l with | [] => acc | x :: r => pour r (x :: acc)
def undo {α : Type} (l : List α) : List α := pour l []
def early {α : Type} (l : List α) (n : Nat) : List α :=
  match l with
  | [] => []
  | x :: r => match n with | Nat.zero => [] | Nat.succ k => x :: early r k
def late {α : Type} (n : Nat) (l : List α) : List α :=
  match n with
  | Nat.zero => l
  | Nat.succ k => match l with | [] => [] | _ :: r => late k r
def final {α : Type} (d : α) (l : List α) : α := match l with | [] => d | x :: r => final x r
def trim {α : Type} (l : List α) : List α :=
  match l with
  | [] => []
  | x :: r => match r with | [] => [] | _ :: _ => x :: trim r
def braid {α : Type} (l m : List α) : List α :=
  match l with
  | [] => []
  | x :: r => match m with | [] => [] | y :: t => x :: y :: braid r t
def wrap {α : Type} (l : List α) : List (List α) := match l with | [] => [] | x :: r => [x] :: wrap r
def unwrap {α : Type} (ls : List (List α)) : List α := match ls with | [] => [] | l :: r => tie l (unwrap r)
def unwrapOnto {α : Type} (ls : List (List α)) (acc : List α) : List α :=
  match ls with | [] => acc | l :: r => unwrapOnto r (pour l acc)
def tiles {α : Type} (n : Nat) (l acc : List α) : List α :=
  match n with | Nat.zero => acc | Nat.succ k => tiles k l (tie l acc)
def pass (n : Nat) (l : List Nat) : List Nat :=
  match n with
  | Nat.zero => l
  | Nat.succ k => match l with | [] => [] | x :: r => pass k (tie r [onTop x x])
def doubled (l : List Nat) : List Nat := match l with | [] => [] | x :: r => onTop x x :: doubled r
def bill (l : List Nat) : Nat := match l with | [] => Nat.zero | x :: r => onTop x (bill r)
def billOnto (acc : Nat) (l : List Nat) : Nat := match l with | [] => acc | x :: r => billOnto (onTop acc x) r
def among (a : Nat) (l : List Nat) : Bool := match l with | [] => false | x :: r => alike x a || among a r
def hits (a : Nat) (l : List Nat) : Nat :=
  match l with | [] => Nat.zero | x :: r => if alike x a = true then Nat.succ (hits a r) else hits a r
def swap (a b : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if alike x a = true then b :: swap a b r else x :: swap a b r
def lows (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if shorter x a = true then x :: lows a r else lows a r
def highs (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if shorter x a = true then highs a r else x :: highs a r
def file (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [a] | x :: r => if shorter a x = true then a :: l else x :: file a r
def filed (l : List Nat) : List Nat := match l with | [] => [] | x :: r => file x (filed r)
def neat (l : List Nat) : Bool :=
  match l with
  | [] => true
  | x :: r => match r with | [] => true | y :: _ => !shorter y x && neat r
def fresh (l m : List Nat) : List Nat :=
  match l with | [] => m | x :: r => if among x m = true then fresh r m else fresh r (x :: m)
def reaches (l m : List Nat) : Bool := match l with | [] => true | x :: r => among (Nat.succ x) m && reaches r m
def raised (l : List Nat) : List Nat := match l with | [] => [] | x :: r => Nat.succ x :: raised r

theorem goal01 (a b : Nat) : grid (onTop a a) b = grid a (onTop b b) := by dmi_auto
theorem goal02 (a b : Nat) : spare (onTop a (onTop b a)) = spare b := by dmi_auto
theorem goal03 (a : Nat) : spare (grid a (Nat.succ a)) = Nat.zero := by dmi_auto
theorem goal04 (a b c : Nat) : least (onTop a c) (onTop c b) = onTop (least b a) c := by dmi_auto
theorem goal05 (n : Nat) : onesOnto n Nat.zero = ones n := by dmi_auto
theorem goal06 (n : Nat) : shorter (ones n) n = false := by dmi_auto
theorem goal07 {α : Type} (l m : List α) : undo (pour l (undo m)) = tie m l := by dmi_auto
theorem goal08 {α : Type} (l m : List α) : early (pour l m) (steps l) = undo l := by dmi_auto
theorem goal09 {α : Type} (a b : Nat) (l : List α) : steps (early (late a l) b) = least b (steps (late a l)) := by dmi_auto
theorem goal10 {α : Type} (a b : Nat) (x : α) (l : List α) : late (Nat.succ a) (late b (x :: l)) = late b (late a l) := by dmi_auto
theorem goal11 {α : Type} (d x : α) (l : List α) : final d (undo (x :: l)) = x := by dmi_auto
theorem goal12 {α : Type} (d : α) (l m : List α) : final d (tie l m) = final (final d l) m := by dmi_auto
theorem goal13 {α : Type} (x : α) (l : List α) : trim (undo (x :: l)) = undo l := by dmi_auto
theorem goal14 {α : Type} (x : α) (l : List α) : tie (trim (x :: l)) [final x l] = x :: l := by dmi_auto
theorem goal15 {α : Type} (l m : List α) : spare (steps (braid l m)) = Nat.zero := by dmi_auto
theorem goal16 {α : Type} (l : List α) : steps (braid l (undo l)) = steps (tie l l) := by dmi_auto
theorem goal17 {α : Type} (l : List α) : unwrapOnto (wrap l) [] = undo l := by dmi_auto
theorem goal18 {α : Type} (l : List α) : unwrap (undo (wrap (undo l))) = l := by dmi_auto
theorem goal19 {α : Type} (ls : List (List α)) : undo (unwrapOnto ls []) = unwrap ls := by dmi_auto
theorem goal20 {α : Type} (n : Nat) (l : List α) : steps (tiles n l []) = grid (steps l) n := by dmi_auto
theorem goal21 {α : Type} (n : Nat) (l : List α) : tiles n l l = tie l (tiles n l []) := by dmi_auto
theorem goal22 (l : List Nat) : pass (steps l) l = doubled l := by dmi_auto
theorem goal23 (n : Nat) (l : List Nat) : steps (pass n (undo l)) = steps l := by dmi_auto
theorem goal24 (l : List Nat) : billOnto Nat.zero (doubled l) = bill (tie l (undo l)) := by dmi_auto
theorem goal25 (l : List Nat) : billOnto Nat.zero (filed l) = billOnto Nat.zero l := by dmi_auto
theorem goal26 (a b : Nat) (l : List Nat) : among a l = true → among b (swap a b (undo l)) = true := by dmi_auto
theorem goal27 (a b : Nat) (l : List Nat) : among b l = false → swap b a (swap a b l) = l := by dmi_auto
theorem goal28 (a b : Nat) (l : List Nat) : a ≠ b → hits b (swap a b l) = onTop (hits a l) (hits b l) := by dmi_auto
theorem goal29 (a b : Nat) (l : List Nat) : hits b (tie (lows a l) (highs a l)) = hits b (undo l) := by dmi_auto
theorem goal30 (a : Nat) (l : List Nat) : lows a (undo (highs a l)) = [] := by dmi_auto
theorem goal31 (a : Nat) (l : List Nat) : steps (lows a (filed l)) = steps (lows a l) := by dmi_auto
theorem goal32 (a : Nat) (l : List Nat) : neat (file a (filed l)) = true := by dmi_auto
theorem goal33 (l : List Nat) : neat l = true → neat (raised l) = true := by dmi_auto
theorem goal34 (l : List Nat) : filed (raised l) = raised (filed l) := by dmi_auto
theorem goal35 (a : Nat) (l m : List Nat) : among a m = true → among a (fresh l m) = true := by dmi_auto
theorem goal36 (a : Nat) (l m : List Nat) : among a l = true → among a (fresh l m) = true := by dmi_auto
theorem goal37 (l : List Nat) : fresh l l = l := by dmi_auto
theorem goal38 (l : List Nat) : reaches l (raised l) = true := by dmi_auto
theorem goal39 (l m k : List Nat) : reaches l m = true → reaches (undo l) (tie k m) = true := by dmi_auto
theorem goal40 (a : Nat) (l : List Nat) : hits (Nat.succ a) (raised (filed l)) = hits a l := by dmi_auto
