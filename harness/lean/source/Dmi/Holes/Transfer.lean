module
public import Dmi.Check.Kernel
public import Lean.Data.Json

/-!
Declarations as text, for a process that must not trust the one that made them. An .olean is an image of
memory, which Lean uses unchecked. Here each term is built anew, by its constructor, from earlier rows.
-/

open Lean
namespace Dmi

/-- Names, levels and terms are written once each, as a row: a tag, then its parts, mostly as row numbers. -/
structure Writer where
  rows : Array Json := #[]
  names : Std.HashMap Name Nat := {}
  levels : Std.HashMap Level Nat := {}
  terms : Std.HashMap Expr Nat := {}

abbrev WriteM := StateM Writer

def writeName (name : Name) : WriteM Json := do
  if let some index := (← get).names[name]? then return index
  let row : Array Json ← match name with
    | .anonymous => pure #["anonymous"]
    | .str above part => pure #["str", ← writeName above, part]
    | .num above part => pure #["num", ← writeName above, part]
  modifyGet fun w => (w.names.size, { w with rows := w.rows.push (.arr row), names := w.names.insert name w.names.size })

def writeLevel (level : Level) : WriteM Json := do
  if let some index := (← get).levels[level]? then return index
  let row : Array Json ← match level with
    | .zero => pure #["zero"]
    | .succ a => pure #["succ", ← writeLevel a]
    | .max a b => pure #["max", ← writeLevel a, ← writeLevel b]
    | .imax a b => pure #["imax", ← writeLevel a, ← writeLevel b]
    | .param name | .mvar ⟨name⟩ => pure #["param", ← writeName name]
  modifyGet fun w => (w.levels.size, { w with rows := w.rows.push (.arr row), levels := w.levels.insert level w.levels.size })

/-- Annotations, and the kinds of binders, mean nothing to the kernel and are left out. -/
def writeTerm (term : Expr) : WriteM Json := do
  if let some index := (← get).terms[term]? then return index
  let row : Array Json ← match term with
    | .mdata _ inner => return ← writeTerm inner
    | .app f a => pure #["app", ← writeTerm f, ← writeTerm a]
    | .bvar index => pure #["bvar", index]
    | .sort level => pure #["sort", ← writeLevel level]
    | .const name levels => pure #["const", ← writeName name, .arr (← levels.toArray.mapM writeLevel)]
    | .lam name type body _ => pure #["fun", ← writeName name, ← writeTerm type, ← writeTerm body]
    | .forallE name type body _ => pure #["forall", ← writeName name, ← writeTerm type, ← writeTerm body]
    | .letE name type value body _ => pure #["let", ← writeName name, ← writeTerm type, ← writeTerm value, ← writeTerm body]
    | .lit (.natVal value) => pure #["nat", value]
    | .lit (.strVal value) => pure #["string", value]
    | .proj type index value => pure #["proj", ← writeName type, index, ← writeTerm value]
    | .fvar _ | .mvar _ => pure #["free"]
  modifyGet fun w => (w.terms.size, { w with rows := w.rows.push (.arr row), terms := w.terms.insert term w.terms.size })

def writeDeclaration (declaration : Declaration) : WriteM Unit := do
  let names (all : List Name) : WriteM Json := .arr <$> all.toArray.mapM writeName
  let head (kind : String) (info : ConstantVal) : WriteM (Array Json) :=
    return #[kind, ← writeName info.name, ← names info.levelParams, ← writeTerm info.type]
  let row : Array Json ← match declaration with
    | .axiomDecl info => pure ((← head "axiom" info.toConstantVal).push info.isUnsafe)
    | .thmDecl info => pure ((← head "theorem" info.toConstantVal).push (← writeTerm info.value))
    | .opaqueDecl info => pure ((← head "opaque" info.toConstantVal) ++ #[← writeTerm info.value, toJson info.isUnsafe])
    | .defnDecl info =>
      let hints : Json := match info.hints with | .regular height => height.toNat | .abbrev => "abbrev" | .opaque => .null
      pure ((← head "def" info.toConstantVal) ++ #[← writeTerm info.value, toJson (info.safety != .safe), hints])
    | .inductDecl levels parameters types isUnsafe =>
      let types ← types.toArray.mapM fun type => do
        let ctors ← type.ctors.toArray.mapM fun ctor => return Json.arr #[← writeName ctor.name, ← writeTerm ctor.type]
        return Json.arr #[← writeName type.name, ← writeTerm type.type, .arr ctors]
      pure #["inductive", ← names levels, parameters, .arr types, isUnsafe]
    | .quotDecl | .mutualDefnDecl _ => return
  modify fun w => { w with rows := w.rows.push (.arr row) }

public def writeDeclarations (declarations : Array Declaration) : String :=
  (Json.arr ((declarations.forM writeDeclaration).run {}).2.rows).compress

/-- Each under every name that it declares. -/
public structure Declarations where
  byName : Std.HashMap Name Declaration := {}

/-- The further recursors of a nested type, such as `Tree.rec_1`, are not among a declaration's names. -/
public def Declarations.find? (all : Declarations) (name : Name) : Option Declaration :=
  all.byName[name]? <|> do
    let .str type last := name | none
    guard (last.startsWith "rec_")
    all.byName[type]?.filter (· matches .inductDecl ..)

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
        return { name := ← item names (← ctor.getArrVal? 0), type := ← item terms (← ctor.getArrVal? 1) }
      return { name := ← item names name, type := ← item terms type, ctors }
    return .inductDecl (← items names (part 1)) (← (part 2).getNat?) types (← (part 4).getBool?)
  let info : ConstantVal := ⟨← item names (part 1), ← items names (part 2), ← item terms (part 3)⟩
  if kind == "axiom" then return .axiomDecl { info with isUnsafe := ← (part 4).getBool? }
  let value ← item terms (part 4)
  match kind with
  | "theorem" => return .thmDecl { info with value }
  | "opaque" => return .opaqueDecl { info with value, isUnsafe := ← (part 5).getBool? }
  | "def" =>
    let hints := match part 6 with | .num height => .regular height.mantissa.toNat.toUInt32 | .null => .opaque | _ => .abbrev
    return .defnDecl { info with value, hints, safety := if ← (part 5).getBool? then .unsafe else .safe }
  | _ => throw s!"there is no row `{kind}`"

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
    | "fun" => terms := terms.push (.lam (← item names a) (← item terms b) (← item terms c) .default)
    | "forall" => terms := terms.push (.forallE (← item names a) (← item terms b) (← item terms c) .default)
    | "const" => terms := terms.push (.const (← item names a) (← items levels b))
    | "let" =>
      terms := terms.push (.letE (← item names a) (← item terms b) (← item terms c) (← item terms (row.getD 4 .null)) false)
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
