/-! The 86 IsaPlanner properties over core `List`, defined with `if` and overlapping patterns. -/

inductive N where
  | z
  | s (n : N)
inductive Tree (α : Type) where
  | leaf
  | node (l : Tree α) (x : α) (r : Tree α)
def add : N → N → N
  | .z, m => m
  | .s n, m => .s (add n m)
def sub : N → N → N
  | .z, _ => .z
  | n, .z => n
  | .s n, .s m => sub n m
def eq : N → N → Bool
  | .z, .z => true
  | .s n, .s m => eq n m
  | _, _ => false
def le : N → N → Bool
  | .z, _ => true
  | _, .z => false
  | .s n, .s m => le n m
def lt : N → N → Bool
  | _, .z => false
  | .z, _ => true
  | .s n, .s m => lt n m
def minN : N → N → N
  | .s n, .s m => .s (minN n m)
  | _, _ => .z
def maxN : N → N → N
  | .z, m => m
  | n, .z => n
  | .s n, .s m => .s (maxN n m)
def null : List α → Bool
  | [] => true
  | _ => false
def app : List α → List α → List α
  | [], ys => ys
  | x :: xs, ys => x :: app xs ys
def rev : List α → List α
  | [] => []
  | x :: xs => app (rev xs) [x]
def len : List α → N
  | [] => .z
  | _ :: xs => .s (len xs)
def take : N → List α → List α
  | .z, _ => []
  | _, [] => []
  | .s n, x :: xs => x :: take n xs
def drop : N → List α → List α
  | .z, xs => xs
  | _, [] => []
  | .s n, _ :: xs => drop n xs
def zip : List α → List β → List (α × β)
  | x :: xs, y :: ys => (x, y) :: zip xs ys
  | _, _ => []
def map (f : α → β) : List α → List β
  | [] => []
  | x :: xs => f x :: map f xs
def filter (p : α → Bool) : List α → List α
  | [] => []
  | x :: xs => if p x then x :: filter p xs else filter p xs
def takeWhile (p : α → Bool) : List α → List α
  | [] => []
  | x :: xs => if p x then x :: takeWhile p xs else []
def dropWhile (p : α → Bool) : List α → List α
  | [] => []
  | x :: xs => if p x then dropWhile p xs else x :: xs
def count (n : N) : List N → N
  | [] => .z
  | x :: xs => if eq n x then .s (count n xs) else count n xs
def elem (n : N) : List N → Bool
  | [] => false
  | x :: xs => if eq n x then true else elem n xs
def delete (n : N) : List N → List N
  | [] => []
  | x :: xs => if eq n x then delete n xs else x :: delete n xs
def last : List N → N
  | [] => .z
  | [x] => x
  | _ :: xs => last xs
def butlast : List α → List α
  | [] => []
  | [_] => []
  | x :: xs => x :: butlast xs
def ins (n : N) : List N → List N
  | [] => [n]
  | x :: xs => if lt n x then n :: x :: xs else x :: ins n xs
def ins1 (n : N) : List N → List N
  | [] => [n]
  | x :: xs => if eq n x then x :: xs else x :: ins1 n xs
def insort (n : N) : List N → List N
  | [] => [n]
  | x :: xs => if le n x then n :: x :: xs else x :: insort n xs
def sort : List N → List N
  | [] => []
  | x :: xs => insort x (sort xs)
def sorted : List N → Bool
  | x :: y :: rest => le x y && sorted (y :: rest)
  | _ => true
def butlastConcat : List α → List α → List α
  | xs, [] => butlast xs
  | xs, ys => app xs (butlast ys)
def lastOfTwo : List N → List N → N
  | xs, [] => last xs
  | _, ys => last ys
def zipConcat (x : α) (xs : List α) : List β → List (α × β)
  | [] => []
  | y :: ys => (x, y) :: zip xs ys
def height : Tree α → N
  | .leaf => .z
  | .node l _ r => .s (maxN (height l) (height r))
def mirror : Tree α → Tree α
  | .leaf => .leaf
  | .node l x r => .node (mirror r) x (mirror l)

theorem prop01 (n : N) (xs : List N) : app (take n xs) (drop n xs) = xs := by dmi_auto
theorem prop02 (n : N) (xs ys : List N) : add (count n xs) (count n ys) = count n (app xs ys) := by dmi_auto
theorem prop03 (n : N) (xs ys : List N) : le (count n xs) (count n (app xs ys)) = true := by dmi_auto
theorem prop04 (n : N) (xs : List N) : N.s (count n xs) = count n (n :: xs) := by dmi_auto
theorem prop05 (n x : N) (xs : List N) (h : n = x) : N.s (count n xs) = count n (x :: xs) := by dmi_auto
theorem prop06 (n m : N) : sub n (add n m) = N.z := by dmi_auto
theorem prop07 (n m : N) : sub (add n m) n = m := by dmi_auto
theorem prop08 (k m n : N) : sub (add k m) (add k n) = sub m n := by dmi_auto
theorem prop09 (i j k : N) : sub (sub i j) k = sub i (add j k) := by dmi_auto
theorem prop10 (m : N) : sub m m = N.z := by dmi_auto
theorem prop11 (xs : List N) : drop N.z xs = xs := by dmi_auto
theorem prop12 (f : N → N) (n : N) (xs : List N) : drop n (map f xs) = map f (drop n xs) := by dmi_auto
theorem prop13 (n x : N) (xs : List N) : drop (N.s n) (x :: xs) = drop n xs := by dmi_auto
theorem prop14 (p : N → Bool) (xs ys : List N) : filter p (app xs ys) = app (filter p xs) (filter p ys) := by dmi_auto
theorem prop15 (x : N) (xs : List N) : len (ins x xs) = N.s (len xs) := by dmi_auto
theorem prop16 (x : N) (xs : List N) (h : xs = []) : last (x :: xs) = x := by dmi_auto
theorem prop17 (n : N) : le n N.z = true ↔ n = N.z := by dmi_auto
theorem prop18 (i m : N) : lt i (N.s (add i m)) = true := by dmi_auto
theorem prop19 (n : N) (xs : List N) : len (drop n xs) = sub (len xs) n := by dmi_auto
theorem prop20 (xs : List N) : len (sort xs) = len xs := by dmi_auto
theorem prop21 (n m : N) : le n (add n m) = true := by dmi_auto
theorem prop22 (a b c : N) : maxN (maxN a b) c = maxN a (maxN b c) := by dmi_auto
theorem prop23 (a b : N) : maxN a b = maxN b a := by dmi_auto
theorem prop24 (a b : N) : eq (maxN a b) a = le b a := by dmi_auto
theorem prop25 (a b : N) : eq (maxN a b) b = le a b := by dmi_auto
theorem prop26 (x : N) (xs ys : List N) (h : elem x xs = true) : elem x (app xs ys) = true := by dmi_auto
theorem prop27 (x : N) (xs ys : List N) (h : elem x ys = true) : elem x (app xs ys) = true := by dmi_auto
theorem prop28 (x : N) (xs : List N) : elem x (app xs [x]) = true := by dmi_auto
theorem prop29 (x : N) (xs : List N) : elem x (ins1 x xs) = true := by dmi_auto
theorem prop30 (x : N) (xs : List N) : elem x (ins x xs) = true := by dmi_auto
theorem prop31 (a b c : N) : minN (minN a b) c = minN a (minN b c) := by dmi_auto
theorem prop32 (a b : N) : minN a b = minN b a := by dmi_auto
theorem prop33 (a b : N) : eq (minN a b) a = le a b := by dmi_auto
theorem prop34 (a b : N) : eq (minN a b) b = le b a := by dmi_auto
theorem prop35 (xs : List N) : dropWhile (fun _ => false) xs = xs := by dmi_auto
theorem prop36 (xs : List N) : takeWhile (fun _ => true) xs = xs := by dmi_auto
theorem prop37 (x : N) (xs : List N) : elem x (delete x xs) = false := by dmi_auto
theorem prop38 (n : N) (xs : List N) : count n (app xs [n]) = N.s (count n xs) := by dmi_auto
theorem prop39 (n x : N) (xs : List N) : add (count n [x]) (count n xs) = count n (x :: xs) := by dmi_auto
theorem prop40 (xs : List N) : take N.z xs = [] := by dmi_auto
theorem prop41 (f : N → N) (n : N) (xs : List N) : take n (map f xs) = map f (take n xs) := by dmi_auto
theorem prop42 (n x : N) (xs : List N) : take (N.s n) (x :: xs) = x :: (take n xs) := by dmi_auto
theorem prop43 (p : N → Bool) (xs : List N) : app (takeWhile p xs) (dropWhile p xs) = xs := by dmi_auto
theorem prop44 (x : N) (xs ys : List N) : zip (x :: xs) ys = zipConcat x xs ys := by dmi_auto
theorem prop45 (x y : N) (xs ys : List N) : zip (x :: xs) (y :: ys) = (x, y) :: (zip xs ys) := by dmi_auto
theorem prop46 (xs : List N) : zip ([] : List N) xs = [] := by dmi_auto
theorem prop47 (t : Tree N) : height (mirror t) = height t := by dmi_auto
theorem prop48 (xs : List N) (h : null xs = false) : app (butlast xs) [last xs] = xs := by dmi_auto
theorem prop49 (xs ys : List N) : butlast (app xs ys) = butlastConcat xs ys := by dmi_auto
theorem prop50 (xs : List N) : butlast xs = take (sub (len xs) (N.s N.z)) xs := by dmi_auto
theorem prop51 (x : N) (xs : List N) : butlast (app xs [x]) = xs := by dmi_auto
theorem prop52 (n : N) (xs : List N) : count n xs = count n (rev xs) := by dmi_auto
theorem prop53 (n : N) (xs : List N) : count n xs = count n (sort xs) := by dmi_auto
theorem prop54 (n m : N) : sub (add m n) n = m := by dmi_auto
theorem prop55 (n : N) (xs ys : List N) : drop n (app xs ys) = app (drop n xs) (drop (sub n (len xs)) ys) := by dmi_auto
theorem prop56 (n m : N) (xs : List N) : drop n (drop m xs) = drop (add n m) xs := by dmi_auto
theorem prop57 (n m : N) (xs : List N) : drop n (take m xs) = take (sub m n) (drop n xs) := by dmi_auto
theorem prop58 (n : N) (xs ys : List N) : drop n (zip xs ys) = zip (drop n xs) (drop n ys) := by dmi_auto
theorem prop59 (xs ys : List N) (h : ys = []) : last (app xs ys) = last xs := by dmi_auto
theorem prop60 (xs ys : List N) (h : null ys = false) : last (app xs ys) = last ys := by dmi_auto
theorem prop61 (xs ys : List N) : last (app xs ys) = lastOfTwo xs ys := by dmi_auto
theorem prop62 (x : N) (xs : List N) (h : null xs = false) : last (x :: xs) = last xs := by dmi_auto
theorem prop63 (n : N) (xs : List N) (h : lt n (len xs) = true) : last (drop n xs) = last xs := by dmi_auto
theorem prop64 (x : N) (xs : List N) : last (app xs [x]) = x := by dmi_auto
theorem prop65 (i m : N) : lt i (N.s (add m i)) = true := by dmi_auto
theorem prop66 (p : N → Bool) (xs : List N) : le (len (filter p xs)) (len xs) = true := by dmi_auto
theorem prop67 (xs : List N) : len (butlast xs) = sub (len xs) (N.s N.z) := by dmi_auto
theorem prop68 (n : N) (xs : List N) : le (len (delete n xs)) (len xs) = true := by dmi_auto
theorem prop69 (n m : N) : le n (add m n) = true := by dmi_auto
theorem prop70 (m n : N) (h : le m n = true) : le m (N.s n) = true := by dmi_auto
theorem prop71 (x y : N) (xs : List N) (h : eq x y = false) : elem x (ins y xs) = elem x xs := by dmi_auto
theorem prop72 (i : N) (xs : List N) : rev (drop i xs) = take (sub (len xs) i) (rev xs) := by dmi_auto
theorem prop73 (p : N → Bool) (xs : List N) : rev (filter p xs) = filter p (rev xs) := by dmi_auto
theorem prop74 (i : N) (xs : List N) : rev (take i xs) = drop (sub (len xs) i) (rev xs) := by dmi_auto
theorem prop75 (n m : N) (xs : List N) : add (count n xs) (count n [m]) = count n (m :: xs) := by dmi_auto
theorem prop76 (n m : N) (xs : List N) (h : eq n m = false) : count n (app xs [m]) = count n xs := by dmi_auto
theorem prop77 (x : N) (xs : List N) (h : sorted xs = true) : sorted (insort x xs) = true := by dmi_auto
theorem prop78 (xs : List N) : sorted (sort xs) = true := by dmi_auto
theorem prop79 (m n k : N) : sub (sub (N.s m) n) (N.s k) = sub (sub m n) k := by dmi_auto
theorem prop80 (n : N) (xs ys : List N) : take n (app xs ys) = app (take n xs) (take (sub n (len xs)) ys) := by dmi_auto
theorem prop81 (n m : N) (xs : List N) : take n (drop m xs) = drop m (take (add n m) xs) := by dmi_auto
theorem prop82 (n : N) (xs ys : List N) : take n (zip xs ys) = zip (take n xs) (take n ys) := by dmi_auto
theorem prop83 (xs ys zs : List N) : zip (app xs ys) zs = app (zip xs (take (len xs) zs)) (zip ys (drop (len xs) zs)) := by dmi_auto
theorem prop84 (xs ys zs : List N) : zip xs (app ys zs) = app (zip (take (len ys) xs) ys) (zip (drop (len ys) xs) zs) := by dmi_auto
theorem prop85 (xs ys : List N) (h : len xs = len ys) : zip (rev xs) (rev ys) = rev (zip xs ys) := by dmi_auto
theorem prop86 (x y : N) (xs : List N) (h : lt x y = true) : elem x (ins y xs) = elem x xs := by dmi_auto
