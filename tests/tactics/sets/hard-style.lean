/-! Model-written goals of the hard tier's kinds, over other definitions. -/

inductive Bin where
  | tip
  | fork (l : Bin) (v : Nat) (r : Bin)
def Bin.size : Bin → Nat
  | .tip => 0
  | .fork l _ r => l.size + 1 + r.size
def Bin.tips : Bin → Nat
  | .tip => 1
  | .fork l _ r => l.tips + r.tips
def Bin.depth : Bin → Nat
  | .tip => 0
  | .fork l _ r => max l.depth r.depth + 1
def Bin.flip : Bin → Bin
  | .tip => .tip
  | .fork l v r => .fork r.flip v l.flip
def Bin.items : Bin → List Nat
  | .tip => []
  | .fork l v r => l.items ++ v :: r.items
def Bin.itemsOnto : Bin → List Nat → List Nat
  | .tip, acc => acc
  | .fork l v r, acc => l.itemsOnto (v :: r.itemsOnto acc)
def Bin.put (x : Nat) : Bin → Bin
  | .tip => .fork .tip x .tip
  | .fork l v r => if x < v then .fork (l.put x) v r else .fork l v (r.put x)
def Bin.has (x : Nat) : Bin → Bool
  | .tip => false
  | .fork l v r => x == v || l.has x || r.has x
def full : Nat → Bin
  | 0 => .tip
  | n + 1 => .fork (full n) n (full n)
inductive Term where
  | lit (n : Int)
  | neg (t : Term)
  | sum (a b : Term)
  | prod (a b : Term)
def Term.value : Term → Int
  | .lit n => n
  | .neg t => -t.value
  | .sum a b => a.value + b.value
  | .prod a b => a.value * b.value
def Term.swap : Term → Term
  | .lit n => .lit n
  | .neg t => .neg t.swap
  | .sum a b => .sum b.swap a.swap
  | .prod a b => .prod b.swap a.swap
def smartSum : Term → Term → Term
  | .lit 0, b => b
  | a, b => .sum a b
def Term.tidy : Term → Term
  | .sum a b => smartSum a.tidy b.tidy
  | t => t
inductive Op where
  | push (n : Int)
  | negate
  | plus
  | times
def exec : List Op → List Int → List Int
  | [], s => s
  | .push n :: ops, s => exec ops (n :: s)
  | .negate :: ops, a :: s => exec ops (-a :: s)
  | .plus :: ops, b :: a :: s => exec ops ((a + b) :: s)
  | .times :: ops, b :: a :: s => exec ops ((a * b) :: s)
  | _ :: ops, s => exec ops s
def Term.code : Term → List Op
  | .lit n => [.push n]
  | .neg t => t.code ++ [.negate]
  | .sum a b => a.code ++ b.code ++ [.plus]
  | .prod a b => a.code ++ b.code ++ [.times]
inductive Peano where
  | zero
  | next (n : Peano)
def Peano.add : Peano → Peano → Peano
  | .zero, m => m
  | .next n, m => .next (n.add m)
def Peano.mul : Peano → Peano → Peano
  | .zero, _ => .zero
  | .next n, m => m.add (n.mul m)
def Peano.toNat : Peano → Nat
  | .zero => 0
  | .next n => n.toNat + 1
def total : List Nat → Nat
  | [] => 0
  | x :: xs => x + total xs
def totalFrom : List Nat → Nat → Nat
  | [], acc => acc
  | x :: xs, acc => totalFrom xs (acc + x)
def lengthFrom (acc : Nat) : List Nat → Nat
  | [] => acc
  | _ :: xs => lengthFrom (acc + 1) xs
def onto : List α → List α → List α
  | [], acc => acc
  | x :: xs, acc => onto xs (x :: acc)
def quickReverse (xs : List α) : List α := onto xs []
def mapOnto (f : Nat → Nat) : List Nat → List Nat → List Nat
  | [], acc => acc.reverse
  | x :: xs, acc => mapOnto f xs (f x :: acc)
def fact : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * fact n
def factFrom : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => factFrom n (acc * (n + 1))
def powFrom (b : Nat) : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => powFrom b n (b * acc)
def triFrom : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => triFrom n (acc + n + 1)
def fib : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => fib (n + 1) + fib n
def fibFrom : Nat → Nat → Nat → Nat
  | 0, a, _ => a
  | n + 1, a, b => fibFrom n b (a + b)
def sumBelow (f : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => sumBelow f n + f n
def hanoi : Nat → Nat
  | 0 => 0
  | n + 1 => 2 * hanoi n + 1
def half : Nat → Nat
  | 0 => 0
  | 1 => 0
  | n + 2 => half n + 1
def even : Nat → Bool
  | 0 => true
  | 1 => false
  | n + 2 => even n
def alternate : List Nat → List Nat
  | [] => []
  | [x] => [x]
  | x :: _ :: xs => x :: alternate xs
def place (x : Nat) : List Nat → List Nat
  | [] => [x]
  | y :: ys => if x ≤ y then x :: y :: ys else y :: place x ys
def isort : List Nat → List Nat
  | [] => []
  | x :: xs => place x (isort xs)
def ordered : List Nat → Bool
  | [] => true
  | [_] => true
  | x :: y :: rest => x ≤ y && ordered (y :: rest)
def Ascending : List Nat → Prop
  | [] => True
  | x :: xs => (∀ y ∈ xs, x ≤ y) ∧ Ascending xs
def occurs (v : Nat) : List Nat → Nat
  | [] => 0
  | x :: xs => if x = v then occurs v xs + 1 else occurs v xs
def weave : List Nat → List Nat → List Nat
  | [], ys => ys
  | xs, [] => xs
  | x :: xs, y :: ys => if x ≤ y then x :: weave xs (y :: ys) else y :: weave (x :: xs) ys
def bits (n : Nat) : List Nat := if h : n = 0 then [] else n % 2 :: bits (n / 2)
def ofBits : List Nat → Nat
  | [] => 0
  | b :: bs => b + 2 * ofBits bs
def balance : List Int → Int
  | [] => 0
  | x :: xs => x + balance xs
def sign : Nat → Int
  | 0 => 1
  | n + 1 => -sign n
def walk (step : Int) : Nat → Int
  | 0 => 0
  | n + 1 => walk step n - step
def iter (f : α → α) : Nat → α → α
  | 0, x => x
  | n + 1, x => iter f n (f x)

theorem goal01 (t : Bin) : t.flip.flip = t := by dmi_auto
theorem goal02 (t : Bin) : t.tips = t.size + 1 := by dmi_auto
theorem goal03 (t : Bin) : t.flip.depth = t.depth := by dmi_auto
theorem goal04 (t : Bin) : t.depth ≤ t.size := by dmi_auto
theorem goal05 (t : Bin) : t.size < 2 ^ t.depth := by dmi_auto
theorem goal06 (t : Bin) : t.flip.items = t.items.reverse := by dmi_auto
theorem goal07 (t : Bin) : t.itemsOnto [] = t.items := by dmi_auto
theorem goal08 (t : Bin) (x : Nat) : (t.put x).items.length = t.size + 1 := by dmi_auto
theorem goal09 (t : Bin) (x : Nat) : (t.put x).has x = true := by dmi_auto
theorem goal10 (t : Bin) (x : Nat) : t.has x = true ↔ x ∈ t.items := by dmi_auto
theorem goal11 (t : Bin) : total t.flip.items = total t.items := by dmi_auto
theorem goal12 (n : Nat) : (full n).size = 2 ^ n - 1 := by dmi_auto
theorem goal13 (t : Term) : t.swap.value = t.value := by dmi_auto
theorem goal14 (t : Term) : t.tidy.value = t.value := by dmi_auto
theorem goal15 (t : Term) (ops : List Op) (s : List Int) : exec (t.code ++ ops) s = exec ops (t.value :: s) := by dmi_auto
theorem goal16 (t : Term) : exec t.code [] = [t.value] := by dmi_auto
theorem goal17 (a b : Peano) : a.add b = b.add a := by dmi_auto
theorem goal18 (a b : Peano) : (a.mul b).toNat = a.toNat * b.toNat := by dmi_auto
theorem goal19 (a b c : Peano) : (a.add b).mul c = (a.mul c).add (b.mul c) := by dmi_auto
theorem goal20 (a b : Peano) : a.mul b = b.mul a := by dmi_auto
theorem goal21 (xs : List Nat) : totalFrom xs 0 = total xs := by dmi_auto
theorem goal22 (xs : List Nat) : xs.length = lengthFrom 0 xs := by dmi_auto
theorem goal23 (xs ys : List Nat) : totalFrom (xs ++ ys) 0 = totalFrom xs 0 + totalFrom ys 0 := by dmi_auto
theorem goal24 (xs : List α) : quickReverse xs = xs.reverse := by dmi_auto
theorem goal25 (xs : List Nat) : quickReverse (quickReverse xs) = xs := by dmi_auto
theorem goal26 (xs : List Nat) : (onto xs []).length = xs.length := by dmi_auto
theorem goal27 (f : Nat → Nat) (xs : List Nat) : mapOnto f xs [] = xs.map f := by dmi_auto
theorem goal28 (n : Nat) : factFrom n 1 = fact n := by dmi_auto
theorem goal29 (b n : Nat) : powFrom b n 1 = b ^ n := by dmi_auto
theorem goal30 (n : Nat) : 2 * triFrom n 0 = n * (n + 1) := by dmi_auto
theorem goal31 (xs : List Nat) : xs.foldl (fun acc x => acc + x) 0 = total xs := by dmi_auto
theorem goal32 (n : Nat) : fibFrom n 0 1 = fib n := by dmi_auto
theorem goal33 (n : Nat) : sumBelow fib n + 1 = fib (n + 1) := by dmi_auto
theorem goal34 (n : Nat) : fib n ≤ fib (n + 1) := by dmi_auto
theorem goal35 (n : Nat) : fib n < 2 ^ n := by dmi_auto
theorem goal36 (n : Nat) : 0 < fib (n + 1) := by dmi_auto
theorem goal37 (n : Nat) : sumBelow (fun i => fib i * fib i) (n + 1) = fib n * fib (n + 1) := by dmi_auto
theorem goal38 (m n : Nat) : fib (m + n + 1) = fib m * fib n + fib (m + 1) * fib (n + 1) := by dmi_auto
theorem goal39 (n : Nat) : 6 * sumBelow (fun i => i * i) (n + 1) = n * (n + 1) * (2 * n + 1) := by dmi_auto
theorem goal40 (n : Nat) : sumBelow (fun i => i ^ 3) n = sumBelow (fun i => i) n ^ 2 := by dmi_auto
theorem goal41 (n : Nat) : 2 * sumBelow (fun i => 3 ^ i) n + 1 = 3 ^ n := by dmi_auto
theorem goal42 (n : Nat) : hanoi n = 2 ^ n - 1 := by dmi_auto
theorem goal43 (n : Nat) : 2 ^ n ≤ fact (n + 1) := by dmi_auto
theorem goal44 (n : Nat) : fact n ≤ n ^ n := by dmi_auto
theorem goal45 (n : Nat) : half n = n / 2 := by dmi_auto
theorem goal46 (n : Nat) : even n = decide (n % 2 = 0) := by dmi_auto
theorem goal47 (n : Nat) : even (n + n) = true := by dmi_auto
theorem goal48 (n : Nat) : even (n + 1) = !even n := by dmi_auto
theorem goal49 (a b : Nat) (ha : even a = true) (hb : even b = true) : even (a + b) = true := by dmi_auto
theorem goal50 (xs : List Nat) : (alternate xs).length = (xs.length + 1) / 2 := by dmi_auto
theorem goal51 (xs : List Nat) : (isort xs).length = xs.length := by dmi_auto
theorem goal52 (xs : List Nat) : total (isort xs) = total xs := by dmi_auto
theorem goal53 (v : Nat) (xs : List Nat) : occurs v (isort xs) = occurs v xs := by dmi_auto
theorem goal54 (v : Nat) (xs : List Nat) : v ∈ isort xs ↔ v ∈ xs := by dmi_auto
theorem goal55 (x : Nat) (xs : List Nat) (h : ordered xs = true) : ordered (place x xs) = true := by dmi_auto
theorem goal56 (xs : List Nat) : ordered (isort xs) = true := by dmi_auto
theorem goal57 (xs : List Nat) : Ascending (isort xs) := by dmi_auto
theorem goal58 (xs : List Nat) (h : ordered xs = true) : isort xs = xs := by dmi_auto
theorem goal59 (xs : List Nat) : (isort xs).Perm xs := by dmi_auto
theorem goal60 (xs ys : List Nat) : (weave xs ys).length = xs.length + ys.length := by dmi_auto
theorem goal61 (v : Nat) (xs ys : List Nat) : occurs v (weave xs ys) = occurs v xs + occurs v ys := by dmi_auto
theorem goal62 (n : Nat) : ofBits (bits n) = n := by dmi_auto
theorem goal63 (xs : List Int) : balance (xs.map (fun x => -x)) = -balance xs := by dmi_auto
theorem goal64 (xs : List Int) : balance xs.reverse = balance xs := by dmi_auto
theorem goal65 (n : Nat) : sign n * sign n = 1 := by dmi_auto
theorem goal66 (n : Nat) : sign n = (-1) ^ n := by dmi_auto
theorem goal67 (n : Nat) : sign (2 * n) = 1 := by dmi_auto
theorem goal68 (d : Int) (n : Nat) : walk d n = -(n * d) := by dmi_auto
theorem goal69 (a b : Int) : (a - b) * (a + b) = a ^ 2 - b ^ 2 := by dmi_auto
theorem goal70 (a : Int) : 0 ≤ a * a := by dmi_auto
theorem goal71 (f : α → α) (n : Nat) (x : α) : iter f n (f x) = f (iter f n x) := by dmi_auto
theorem goal72 (f : α → α) (m n : Nat) (x : α) : iter f (m + n) x = iter f n (iter f m x) := by dmi_auto
theorem goal73 (n x : Nat) : iter (· * 2) n x = 2 ^ n * x := by dmi_auto
