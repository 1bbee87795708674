/-! Model-written goals that need a lemma, over definitions in varied styles: mutual, with `let`, or counting in `Int`. -/

def add (a b : Nat) : Nat := match a with | Nat.zero => b | Nat.succ c => Nat.succ (add c b)
def scale (a b : Nat) : Nat := match a with | Nat.zero => Nat.zero | Nat.succ c => add b (scale c b)
def scaleOnto (a b acc : Nat) : Nat := match b with | Nat.zero => acc | Nat.succ c => scaleOnto a c (add acc a)
def cubes (n : Nat) : Nat := match n with | Nat.zero => Nat.succ Nat.zero | Nat.succ k => let c := cubes k; add c (add c c)
def cubesOnto (acc n : Nat) : Nat := match n with | Nat.zero => acc | Nat.succ k => cubesOnto (add acc (add acc acc)) k
mutual
def tick (n : Nat) : Bool := match n with | Nat.zero => true | Nat.succ k => tock k
def tock (n : Nat) : Bool := match n with | Nat.zero => false | Nat.succ k => tick k
end
def thirds (n : Nat) : Bool :=
  match n with
  | Nat.zero => true
  | Nat.succ a => match a with
    | Nat.zero => false
    | Nat.succ b => match b with | Nat.zero => false | Nat.succ c => thirds c
def within (a b : Nat) : Bool :=
  match a with
  | Nat.zero => true
  | Nat.succ c => match b with | Nat.zero => false | Nat.succ d => within c d
def level (a b : Nat) : Bool := within a b && within b a
def cat {α : Type} (l m : List α) : List α := match l with | [] => m | x :: r => x :: cat r m
def many {α : Type} (l : List α) : Nat := match l with | [] => Nat.zero | _ :: r => Nat.succ (many r)
def tally {α : Type} (l : List α) : Int := match l with | [] => 0 | _ :: r => 1 + tally r
def about {α : Type} (l : List α) : List α := match l with | [] => [] | x :: r => cat (about r) [x]
def aboutOnto {α : Type} (acc l : List α) : List α := match l with | [] => acc | x :: r => aboutOnto (x :: acc) r
mutual
def ups {α : Type} (l : List α) : List α := match l with | [] => [] | x :: r => x :: downs r
def downs {α : Type} (l : List α) : List α := match l with | [] => [] | _ :: r => ups r
end
def weave {α : Type} (l m : List α) : List α :=
  match l with
  | [] => m
  | x :: r => match m with | [] => l | y :: t => x :: y :: weave r t
def wheel {α : Type} (l : List α) (n : Nat) : List α :=
  match n with
  | Nat.zero => l
  | Nat.succ k => match l with | [] => [] | x :: r => wheel (cat r [x]) k
def chop {α : Type} (n : Int) (l : List α) : List α :=
  if n ≤ 0 then l else match l with | [] => [] | _ :: r => chop (n - 1) r
def backs {α : Type} (ls : List (List α)) : List α := match ls with | [] => [] | l :: r => cat (backs r) (about l)
def backsOnto {α : Type} (ls : List (List α)) (acc : List α) : List α :=
  match ls with | [] => acc | l :: r => backsOnto r (aboutOnto acc l)
def ending {α : Type} (l : List α) : Option α :=
  match l with
  | [] => none
  | x :: r => match r with | [] => some x | _ :: _ => ending r
def begins (l m : List Nat) : Bool :=
  match l with
  | [] => true
  | x :: r => match m with | [] => false | y :: t => level x y && begins r t
def listed (a : Nat) (l : List Nat) : Bool := match l with | [] => false | x :: r => level a x || listed a r
def covers (m l : List Nat) : Bool := match l with | [] => true | x :: r => listed x m && covers m r
def pool (l m : List Nat) : List Nat :=
  match m with | [] => l | y :: t => if listed y l = true then pool l t else y :: pool l t
def peak (l : List Nat) : Nat := match l with | [] => Nat.zero | x :: r => let p := peak r; if within x p = true then p else x
def peakOnto (l : List Nat) (best : Nat) : Nat :=
  match l with | [] => best | x :: r => peakOnto r (if within best x = true then x else best)
def wedge (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [a] | x :: r => if within a x = true then a :: l else x :: wedge a r
def wedgeAll (l m : List Nat) : List Nat := match l with | [] => m | x :: r => wedgeAll r (wedge x m)
def rises (l : List Nat) : Bool :=
  match l with
  | [] => true
  | x :: r => match r with | [] => true | y :: _ => within x y && rises r
def purge (a : Nat) (l : List Nat) : List Nat :=
  match l with | [] => [] | x :: r => if level a x = true then r else x :: purge a r
def ladder (a n : Nat) : List Nat := match n with | Nat.zero => [] | Nat.succ k => a :: ladder (Nat.succ a) k

theorem goal01 (a b : Nat) : scaleOnto a b a = scale (Nat.succ b) a := by dmi_auto
theorem goal02 (n : Nat) : cubesOnto (Nat.succ Nat.zero) n = cubes n := by dmi_auto
theorem goal03 (n : Nat) : tock (cubes n) = true := by dmi_auto
theorem goal04 (a b : Nat) : tock (add a (add b b)) = tock a := by dmi_auto
theorem goal05 (a b : Nat) : tick a = true → tick (scale a b) = true := by dmi_auto
theorem goal06 (a : Nat) : thirds (add a (add a a)) = true := by dmi_auto
theorem goal07 (a b : Nat) : thirds a = true → thirds (add b a) = thirds b := by dmi_auto
theorem goal08 {α : Type} (l m : List α) : tock (many (aboutOnto l m)) = tock (many (weave m l)) := by dmi_auto
theorem goal09 {α : Type} (l : List α) : weave (ups l) (downs l) = l := by dmi_auto
theorem goal10 {α : Type} (l : List α) : ups (weave l l) = l := by dmi_auto
theorem goal11 {α : Type} (l : List α) : add (many (ups l)) (many (downs l)) = many (about l) := by dmi_auto
theorem goal12 {α : Type} (l m : List α) : tick (many l) = true → ups (cat l m) = cat (ups l) (ups m) := by dmi_auto
theorem goal13 {α : Type} (l : List α) : downs (weave l (about l)) = about l := by dmi_auto
theorem goal14 {α : Type} (l m : List α) : wheel (cat (about l) m) (many l) = cat m (about l) := by dmi_auto
theorem goal15 {α : Type} (l : List α) : wheel l (add (many l) (many l)) = l := by dmi_auto
theorem goal16 {α : Type} (l : List α) (n : Nat) : tally (wheel l n) = tally (about l) := by dmi_auto
theorem goal17 {α : Type} (l m : List α) : chop (tally l) (cat l m) = m := by dmi_auto
theorem goal18 {α : Type} (l : List α) : chop (tally l) (about l) = [] := by dmi_auto
theorem goal19 {α : Type} (ls : List (List α)) : backsOnto ls [] = backs ls := by dmi_auto
theorem goal20 {α : Type} (ls ms : List (List α)) : about (backs (cat ls ms)) = cat (about (backs ls)) (about (backsOnto ms [])) := by dmi_auto
theorem goal21 {α : Type} (x : α) (l m : List α) : ending (cat m (about (x :: l))) = some x := by dmi_auto
theorem goal22 {α : Type} (x : α) (l : List α) : ending (wheel (x :: l) (Nat.succ Nat.zero)) = some x := by dmi_auto
theorem goal23 (l m k : List Nat) : begins l m = true → begins l (cat m k) = true := by dmi_auto
theorem goal24 (l m : List Nat) : begins l m = true → covers m l = true := by dmi_auto
theorem goal25 (l m : List Nat) : begins l m = true → begins m l = true → l = m := by dmi_auto
theorem goal26 (l m : List Nat) : covers (pool l m) (cat m l) = true := by dmi_auto
theorem goal27 (l : List Nat) : pool l (about l) = l := by dmi_auto
theorem goal28 (l m : List Nat) : within (many l) (many (pool l m)) = true := by dmi_auto
theorem goal29 (l : List Nat) : peakOnto l Nat.zero = peak l := by dmi_auto
theorem goal30 (l : List Nat) : peak (about l) = peak l := by dmi_auto
theorem goal31 (a : Nat) (l : List Nat) : listed a l = true → within a (peakOnto l Nat.zero) = true := by dmi_auto
theorem goal32 (l m : List Nat) : rises m = true → rises (wedgeAll l m) = true := by dmi_auto
theorem goal33 (l m : List Nat) : covers (wedgeAll l m) l = true := by dmi_auto
theorem goal34 (a : Nat) (l : List Nat) : purge a (wedge a l) = l := by dmi_auto
theorem goal35 (a : Nat) (l : List Nat) : rises l = true → rises (purge a l) = true := by dmi_auto
theorem goal36 (a b : Nat) (l : List Nat) : listed a (purge b l) = true → listed a (wedge b l) = true := by dmi_auto
theorem goal37 (a n : Nat) : rises (ladder a n) = true := by dmi_auto
theorem goal38 (a n m : Nat) : ladder a (add n m) = cat (ladder a n) (ladder (add n a) m) := by dmi_auto
theorem goal39 (a n : Nat) : listed a (ladder (Nat.succ a) n) = false := by dmi_auto
theorem goal40 (l : List Nat) : peak (wedgeAll l []) = peak l := by dmi_auto
