module
public import Lean.Declaration
import Lean.Data.Json

/-!
Reads the text of `Dmi.Holes.Export`, in a process that does not trust the one that wrote it. An
.olean is an image of memory, which Lean uses unchecked. Here each term is built by its constructor.
-/

open Lean
namespace Dmi

/-- A table of declarations, in which each is under every name that it declares. -/
public structure Declarations where
  byName : Std.HashMap Name Declaration := {}

/-- The declaration of `name`, even for a recursor such as `Tree.rec_1`, which `getNames` omits. -/
public def Declarations.find? (all : Declarations) (name : Name) : Option Declaration :=
  all.byName[name]? <|> do
    let .str type last := name | none
    guard (last.startsWith "rec_")
    all.byName[type]?.filter (· matches .inductDecl ..)

/-- The entry of `table` that a part of a row refers to. -/
def item (table : Array α) (index : Json) : Except String α := do
  table[← index.getNat?]?.getDM (throw "a row refers to a later one")

def items (table : Array α) (indices : Json) : Except String (List α) := do
  (← indices.getArr?).toList.mapM (item table)

def readDeclaration (names : Array Name) (terms : Array Expr) (kind : String) (row : Array Json) :
    Except String Declaration := do
  let part (index : Nat) := row.getD index .null
  if kind == "inductive" then
    let types ← (← (part 3).getArr?).toList.mapM fun type => do
      let .arr #[name, type, .arr ctors] := type | throw "a type is malformed"
      let ctors ← ctors.toList.mapM fun ctor =>
        return ⟨← item names (← ctor.getArrVal? 0), ← item terms (← ctor.getArrVal? 1)⟩
      return { name := ← item names name, type := ← item terms type, ctors }
    return .inductDecl (← items names (part 1)) (← (part 2).getNat?) types (← (part 4).getBool?)
  let info : ConstantVal := ⟨← item names (part 1), ← items names (part 2), ← item terms (part 3)⟩
  if kind == "axiom" then return .axiomDecl { info with isUnsafe := ← (part 4).getBool? }
  let value ← item terms (part 4)
  match kind with
  | "theorem" => return .thmDecl { info with value }
  | "opaque" => return .opaqueDecl { info with value, isUnsafe := ← (part 5).getBool? }
  | "def" =>
    let hints := match part 6 with
      | .num height => .regular height.mantissa.toNat.toUInt32
      | .null => .opaque
      | _ => .abbrev
    let safety := if ← (part 5).getBool? then .unsafe else .safe
    return .defnDecl { info with value, hints, safety }
  | _ => throw s!"there is no row `{kind}`"

/-- The declarations that `writeDeclarations` wrote, or why `text` is not of that form. -/
public def readDeclarations (text : String) : Except String Declarations := do
  let mut names : Array Name := #[]
  let mut levels : Array Level := #[]
  let mut terms : Array Expr := #[]
  let mut byName : Std.HashMap Name Declaration := {}
  for row in ← (← Json.parse text).getArr? do
    let row ← row.getArr?
    let (a, b, c) := (row.getD 1 .null, row.getD 2 .null, row.getD 3 .null)
    match ← (row.getD 0 .null).getStr? with
    | "app" => terms := terms.push (.app (← item terms a) (← item terms b))
    | "fun" =>
      terms := terms.push (.lam (← item names a) (← item terms b) (← item terms c) .default)
    | "forall" =>
      terms := terms.push (.forallE (← item names a) (← item terms b) (← item terms c) .default)
    | "const" => terms := terms.push (.const (← item names a) (← items levels b))
    | "let" =>
      let body ← item terms (row.getD 4 .null)
      terms := terms.push (.letE (← item names a) (← item terms b) (← item terms c) body false)
    | "bvar" => terms := terms.push (.bvar (← a.getNat?))
    | "sort" => terms := terms.push (.sort (← item levels a))
    | "nat" => terms := terms.push (.lit (.natVal (← a.getNat?)))
    | "string" => terms := terms.push (.lit (.strVal (← a.getStr?)))
    | "proj" =>
      -- The kernel takes this index as a machine word.
      unless (← b.getNat?) < UInt32.size do throw "a projection is out of range"
      terms := terms.push (.proj (← item names a) (← b.getNat?) (← item terms c))
    | "free" => terms := terms.push (.fvar ⟨`free⟩)
    | "anonymous" => names := names.push .anonymous
    | "str" => names := names.push (.str (← item names a) (← b.getStr?))
    | "num" => names := names.push (.num (← item names a) (← b.getNat?))
    | "zero" => levels := levels.push .zero
    | "succ" => levels := levels.push (.succ (← item levels a))
    | "max" => levels := levels.push (.max (← item levels a) (← item levels b))
    | "imax" => levels := levels.push (.imax (← item levels a) (← item levels b))
    | "param" => levels := levels.push (.param (← item names a))
    | kind =>
      let declaration ← readDeclaration names terms kind row
      for name in declaration.getNames do
        -- Otherwise one declaration could be compared with the challenge's, and another checked.
        if byName.contains name then throw s!"`{name}` is declared twice"
        byName := byName.insert name declaration
  return { byName }

end Dmi
