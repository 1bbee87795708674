/-! The 86 IsaPlanner properties over a list type of their own, defined with nested `match`. -/

inductive N where
  | z
  | s (n : N)
inductive Lst (α : Type) where
  | nil
  | cons (x : α) (xs : Lst α)
inductive Tree (α : Type) where
  | leaf
  | node (l : Tree α) (x : α) (r : Tree α)
def add (n m : N) : N := match n with
  | .z => m
  | .s k => .s (add k m)
def sub (n m : N) : N := match n with
  | .z => .z
  | .s a => match m with | .z => .s a | .s b => sub a b
def eq (n m : N) : Bool := match n with
  | .z => (match m with | .z => true | .s _ => false)
  | .s a => match m with | .z => false | .s b => eq a b
def le (n m : N) : Bool := match n with
  | .z => true
  | .s a => match m with | .z => false | .s b => le a b
def lt (n m : N) : Bool := match m with
  | .z => false
  | .s b => match n with | .z => true | .s a => lt a b
def minN (n m : N) : N := match n with
  | .z => .z
  | .s a => match m with | .z => .z | .s b => .s (minN a b)
def maxN (n m : N) : N := match n with
  | .z => m
  | .s a => match m with | .z => .s a | .s b => .s (maxN a b)
def null (l : Lst α) : Bool := match l with
  | .nil => true
  | .cons _ _ => false
def app (l ys : Lst α) : Lst α := match l with
  | .nil => ys
  | .cons x xs => .cons x (app xs ys)
def rev (l : Lst α) : Lst α := match l with
  | .nil => .nil
  | .cons x xs => app (rev xs) (.cons x .nil)
def len (l : Lst α) : N := match l with
  | .nil => .z
  | .cons _ xs => .s (len xs)
def take (n : N) (l : Lst α) : Lst α := match n with
  | .z => .nil
  | .s k => match l with | .nil => .nil | .cons x xs => .cons x (take k xs)
def drop (n : N) (l : Lst α) : Lst α := match n with
  | .z => l
  | .s k => match l with | .nil => .nil | .cons _ xs => drop k xs
def zip (l : Lst α) (r : Lst β) : Lst (α × β) := match l with
  | .nil => .nil
  | .cons x xs => match r with | .nil => .nil | .cons y ys => .cons (x, y) (zip xs ys)
def map (f : α → β) (l : Lst α) : Lst β := match l with
  | .nil => .nil
  | .cons x xs => .cons (f x) (map f xs)
def filter (p : α → Bool) (l : Lst α) : Lst α := match l with
  | .nil => .nil
  | .cons x xs => match p x with | true => .cons x (filter p xs) | false => filter p xs
def takeWhile (p : α → Bool) (l : Lst α) : Lst α := match l with
  | .nil => .nil
  | .cons x xs => match p x with | true => .cons x (takeWhile p xs) | false => .nil
def dropWhile (p : α → Bool) (l : Lst α) : Lst α := match l with
  | .nil => .nil
  | .cons x xs => match p x with | true => dropWhile p xs | false => l
def count (n : N) (l : Lst N) : N := match l with
  | .nil => .z
  | .cons x xs => match eq n x with | true => .s (count n xs) | false => count n xs
def elem (n : N) (l : Lst N) : Bool := match l with
  | .nil => false
  | .cons x xs => eq n x || elem n xs
def delete (n : N) (l : Lst N) : Lst N := match l with
  | .nil => .nil
  | .cons x xs => match eq n x with | true => delete n xs | false => .cons x (delete n xs)
def last (l : Lst N) : N := match l with
  | .nil => .z
  | .cons x xs => match xs with | .nil => x | .cons _ _ => last xs
def butlast (l : Lst α) : Lst α := match l with
  | .nil => .nil
  | .cons x xs => match xs with | .nil => .nil | .cons _ _ => .cons x (butlast xs)
def ins (n : N) (l : Lst N) : Lst N := match l with
  | .nil => .cons n .nil
  | .cons x xs => match lt n x with | true => .cons n l | false => .cons x (ins n xs)
def ins1 (n : N) (l : Lst N) : Lst N := match l with
  | .nil => .cons n .nil
  | .cons x xs => match eq n x with | true => l | false => .cons x (ins1 n xs)
def insort (n : N) (l : Lst N) : Lst N := match l with
  | .nil => .cons n .nil
  | .cons x xs => match le n x with | true => .cons n l | false => .cons x (insort n xs)
def sort (l : Lst N) : Lst N := match l with
  | .nil => .nil
  | .cons x xs => insort x (sort xs)
def sorted (l : Lst N) : Bool := match l with
  | .nil => true
  | .cons x xs => match xs with | .nil => true | .cons y _ => le x y && sorted xs
def butlastConcat (xs ys : Lst α) : Lst α := match ys with
  | .nil => butlast xs
  | .cons _ _ => app xs (butlast ys)
def lastOfTwo (xs ys : Lst N) : N := match ys with
  | .nil => last xs
  | .cons _ _ => last ys
def zipConcat (x : α) (xs : Lst α) (r : Lst β) : Lst (α × β) := match r with
  | .nil => .nil
  | .cons y ys => .cons (x, y) (zip xs ys)
def height (t : Tree α) : N := match t with
  | .leaf => .z
  | .node l _ r => .s (maxN (height l) (height r))
def mirror (t : Tree α) : Tree α := match t with
  | .leaf => .leaf
  | .node l x r => .node (mirror r) x (mirror l)

theorem prop01 (n : N) (xs : Lst N) : app (take n xs) (drop n xs) = xs := by dmi_auto
theorem prop02 (n : N) (xs ys : Lst N) : add (count n xs) (count n ys) = count n (app xs ys) := by dmi_auto
theorem prop03 (n : N) (xs ys : Lst N) : le (count n xs) (count n (app xs ys)) = true := by dmi_auto
theorem prop04 (n : N) (xs : Lst N) : N.s (count n xs) = count n (.cons n xs) := by dmi_auto
theorem prop05 (n x : N) (xs : Lst N) (h : n = x) : N.s (count n xs) = count n (.cons x xs) := by dmi_auto
theorem prop06 (n m : N) : sub n (add n m) = N.z := by dmi_auto
theorem prop07 (n m : N) : sub (add n m) n = m := by dmi_auto
theorem prop08 (k m n : N) : sub (add k m) (add k n) = sub m n := by dmi_auto
theorem prop09 (i j k : N) : sub (sub i j) k = sub i (add j k) := by dmi_auto
theorem prop10 (m : N) : sub m m = N.z := by dmi_auto
theorem prop11 (xs : Lst N) : drop N.z xs = xs := by dmi_auto
theorem prop12 (f : N → N) (n : N) (xs : Lst N) : drop n (map f xs) = map f (drop n xs) := by dmi_auto
theorem prop13 (n x : N) (xs : Lst N) : drop (N.s n) (.cons x xs) = drop n xs := by dmi_auto
theorem prop14 (p : N → Bool) (xs ys : Lst N) : filter p (app xs ys) = app (filter p xs) (filter p ys) := by dmi_auto
theorem prop15 (x : N) (xs : Lst N) : len (ins x xs) = N.s (len xs) := by dmi_auto
theorem prop16 (x : N) (xs : Lst N) (h : xs = .nil) : last (.cons x xs) = x := by dmi_auto
theorem prop17 (n : N) : le n N.z = true ↔ n = N.z := by dmi_auto
theorem prop18 (i m : N) : lt i (N.s (add i m)) = true := by dmi_auto
theorem prop19 (n : N) (xs : Lst N) : len (drop n xs) = sub (len xs) n := by dmi_auto
theorem prop20 (xs : Lst N) : len (sort xs) = len xs := by dmi_auto
theorem prop21 (n m : N) : le n (add n m) = true := by dmi_auto
theorem prop22 (a b c : N) : maxN (maxN a b) c = maxN a (maxN b c) := by dmi_auto
theorem prop23 (a b : N) : maxN a b = maxN b a := by dmi_auto
theorem prop24 (a b : N) : eq (maxN a b) a = le b a := by dmi_auto
theorem prop25 (a b : N) : eq (maxN a b) b = le a b := by dmi_auto
theorem prop26 (x : N) (xs ys : Lst N) (h : elem x xs = true) : elem x (app xs ys) = true := by dmi_auto
theorem prop27 (x : N) (xs ys : Lst N) (h : elem x ys = true) : elem x (app xs ys) = true := by dmi_auto
theorem prop28 (x : N) (xs : Lst N) : elem x (app xs (.cons x .nil)) = true := by dmi_auto
theorem prop29 (x : N) (xs : Lst N) : elem x (ins1 x xs) = true := by dmi_auto
theorem prop30 (x : N) (xs : Lst N) : elem x (ins x xs) = true := by dmi_auto
theorem prop31 (a b c : N) : minN (minN a b) c = minN a (minN b c) := by dmi_auto
theorem prop32 (a b : N) : minN a b = minN b a := by dmi_auto
theorem prop33 (a b : N) : eq (minN a b) a = le a b := by dmi_auto
theorem prop34 (a b : N) : eq (minN a b) b = le b a := by dmi_auto
theorem prop35 (xs : Lst N) : dropWhile (fun _ => false) xs = xs := by dmi_auto
theorem prop36 (xs : Lst N) : takeWhile (fun _ => true) xs = xs := by dmi_auto
theorem prop37 (x : N) (xs : Lst N) : elem x (delete x xs) = false := by dmi_auto
theorem prop38 (n : N) (xs : Lst N) : count n (app xs (.cons n .nil)) = N.s (count n xs) := by dmi_auto
theorem prop39 (n x : N) (xs : Lst N) : add (count n (.cons x .nil)) (count n xs) = count n (.cons x xs) := by dmi_auto
theorem prop40 (xs : Lst N) : take N.z xs = .nil := by dmi_auto
theorem prop41 (f : N → N) (n : N) (xs : Lst N) : take n (map f xs) = map f (take n xs) := by dmi_auto
theorem prop42 (n x : N) (xs : Lst N) : take (N.s n) (.cons x xs) = .cons x (take n xs) := by dmi_auto
theorem prop43 (p : N → Bool) (xs : Lst N) : app (takeWhile p xs) (dropWhile p xs) = xs := by dmi_auto
theorem prop44 (x : N) (xs ys : Lst N) : zip (.cons x xs) ys = zipConcat x xs ys := by dmi_auto
theorem prop45 (x y : N) (xs ys : Lst N) : zip (.cons x xs) (.cons y ys) = .cons (x, y) (zip xs ys) := by dmi_auto
theorem prop46 (xs : Lst N) : zip (.nil : Lst N) xs = .nil := by dmi_auto
theorem prop47 (t : Tree N) : height (mirror t) = height t := by dmi_auto
theorem prop48 (xs : Lst N) (h : null xs = false) : app (butlast xs) (.cons (last xs) .nil) = xs := by dmi_auto
theorem prop49 (xs ys : Lst N) : butlast (app xs ys) = butlastConcat xs ys := by dmi_auto
theorem prop50 (xs : Lst N) : butlast xs = take (sub (len xs) (N.s N.z)) xs := by dmi_auto
theorem prop51 (x : N) (xs : Lst N) : butlast (app xs (.cons x .nil)) = xs := by dmi_auto
theorem prop52 (n : N) (xs : Lst N) : count n xs = count n (rev xs) := by dmi_auto
theorem prop53 (n : N) (xs : Lst N) : count n xs = count n (sort xs) := by dmi_auto
theorem prop54 (n m : N) : sub (add m n) n = m := by dmi_auto
theorem prop55 (n : N) (xs ys : Lst N) : drop n (app xs ys) = app (drop n xs) (drop (sub n (len xs)) ys) := by dmi_auto
theorem prop56 (n m : N) (xs : Lst N) : drop n (drop m xs) = drop (add n m) xs := by dmi_auto
theorem prop57 (n m : N) (xs : Lst N) : drop n (take m xs) = take (sub m n) (drop n xs) := by dmi_auto
theorem prop58 (n : N) (xs ys : Lst N) : drop n (zip xs ys) = zip (drop n xs) (drop n ys) := by dmi_auto
theorem prop59 (xs ys : Lst N) (h : ys = .nil) : last (app xs ys) = last xs := by dmi_auto
theorem prop60 (xs ys : Lst N) (h : null ys = false) : last (app xs ys) = last ys := by dmi_auto
theorem prop61 (xs ys : Lst N) : last (app xs ys) = lastOfTwo xs ys := by dmi_auto
theorem prop62 (x : N) (xs : Lst N) (h : null xs = false) : last (.cons x xs) = last xs := by dmi_auto
theorem prop63 (n : N) (xs : Lst N) (h : lt n (len xs) = true) : last (drop n xs) = last xs := by dmi_auto
theorem prop64 (x : N) (xs : Lst N) : last (app xs (.cons x .nil)) = x := by dmi_auto
theorem prop65 (i m : N) : lt i (N.s (add m i)) = true := by dmi_auto
theorem prop66 (p : N → Bool) (xs : Lst N) : le (len (filter p xs)) (len xs) = true := by dmi_auto
theorem prop67 (xs : Lst N) : len (butlast xs) = sub (len xs) (N.s N.z) := by dmi_auto
theorem prop68 (n : N) (xs : Lst N) : le (len (delete n xs)) (len xs) = true := by dmi_auto
theorem prop69 (n m : N) : le n (add m n) = true := by dmi_auto
theorem prop70 (m n : N) (h : le m n = true) : le m (N.s n) = true := by dmi_auto
theorem prop71 (x y : N) (xs : Lst N) (h : eq x y = false) : elem x (ins y xs) = elem x xs := by dmi_auto
theorem prop72 (i : N) (xs : Lst N) : rev (drop i xs) = take (sub (len xs) i) (rev xs) := by dmi_auto
theorem prop73 (p : N → Bool) (xs : Lst N) : rev (filter p xs) = filter p (rev xs) := by dmi_auto
theorem prop74 (i : N) (xs : Lst N) : rev (take i xs) = drop (sub (len xs) i) (rev xs) := by dmi_auto
theorem prop75 (n m : N) (xs : Lst N) : add (count n xs) (count n (.cons m .nil)) = count n (.cons m xs) := by dmi_auto
theorem prop76 (n m : N) (xs : Lst N) (h : eq n m = false) : count n (app xs (.cons m .nil)) = count n xs := by dmi_auto
theorem prop77 (x : N) (xs : Lst N) (h : sorted xs = true) : sorted (insort x xs) = true := by dmi_auto
theorem prop78 (xs : Lst N) : sorted (sort xs) = true := by dmi_auto
theorem prop79 (m n k : N) : sub (sub (N.s m) n) (N.s k) = sub (sub m n) k := by dmi_auto
theorem prop80 (n : N) (xs ys : Lst N) : take n (app xs ys) = app (take n xs) (take (sub n (len xs)) ys) := by dmi_auto
theorem prop81 (n m : N) (xs : Lst N) : take n (drop m xs) = drop m (take (add n m) xs) := by dmi_auto
theorem prop82 (n : N) (xs ys : Lst N) : take n (zip xs ys) = zip (take n xs) (take n ys) := by dmi_auto
theorem prop83 (xs ys zs : Lst N) : zip (app xs ys) zs = app (zip xs (take (len xs) zs)) (zip ys (drop (len xs) zs)) := by dmi_auto
theorem prop84 (xs ys zs : Lst N) : zip xs (app ys zs) = app (zip (take (len ys) xs) ys) (zip (drop (len ys) xs) zs) := by dmi_auto
theorem prop85 (xs ys : Lst N) (h : len xs = len ys) : zip (rev xs) (rev ys) = rev (zip xs ys) := by dmi_auto
theorem prop86 (x y : N) (xs : Lst N) (h : lt x y = true) : elem x (ins y xs) = elem x xs := by dmi_auto
