module
public import Lean.Declaration
import Lean.Data.Json

/-!
Writes declarations as text, much as `lean4export` does, for `Dmi.Holes.Import` to read. The text
is a JSON array of rows. A row is a tag and then its parts, most of which are the numbers of earlier
names, levels or terms.
-/

open Lean
namespace Dmi

/-- The rows so far, and the number of each name, level and term that is among them. -/
structure Writer where
  rows : Array Json := #[]
  names : Std.HashMap Name Nat := {}
  levels : Std.HashMap Level Nat := {}
  terms : Std.HashMap Expr Nat := {}

abbrev WriteM := StateM Writer

def writeRow (row : Array Json) : WriteM Unit :=
  modify fun writer => { writer with rows := writer.rows.push (.arr row) }

def writeName (name : Name) : WriteM Json := do
  if let some index := (← get).names[name]? then return index
  match name with
  | .anonymous => writeRow #["anonymous"]
  | .str above part => writeRow #["str", ← writeName above, part]
  | .num above part => writeRow #["num", ← writeName above, part]
  modifyGet fun w => (w.names.size, { w with names := w.names.insert name w.names.size })

def writeLevel (level : Level) : WriteM Json := do
  if let some index := (← get).levels[level]? then return index
  let row : Array Json ← match level with
    | .zero => pure #["zero"]
    | .succ a => pure #["succ", ← writeLevel a]
    | .max a b => pure #["max", ← writeLevel a, ← writeLevel b]
    | .imax a b => pure #["imax", ← writeLevel a, ← writeLevel b]
    | .param name | .mvar ⟨name⟩ => pure #["param", ← writeName name]
  writeRow row
  modifyGet fun w => (w.levels.size, { w with levels := w.levels.insert level w.levels.size })

/-- Writes `term` without its `mdata` and `BinderInfo`, which mean nothing to the kernel. -/
def writeTerm (term : Expr) : WriteM Json := do
  if let some index := (← get).terms[term]? then return index
  let row : Array Json ← match term with
    | .mdata _ inner => return ← writeTerm inner
    | .app f a => pure #["app", ← writeTerm f, ← writeTerm a]
    | .bvar index => pure #["bvar", index]
    | .sort level => pure #["sort", ← writeLevel level]
    | .const name levels =>
      pure #["const", ← writeName name, .arr (← levels.toArray.mapM writeLevel)]
    | .lam name type body _ => pure #["fun", ← writeName name, ← writeTerm type, ← writeTerm body]
    | .forallE name type body _ =>
      pure #["forall", ← writeName name, ← writeTerm type, ← writeTerm body]
    | .letE name type value body _ =>
      pure #["let", ← writeName name, ← writeTerm type, ← writeTerm value, ← writeTerm body]
    | .lit (.natVal value) => pure #["nat", value]
    | .lit (.strVal value) => pure #["string", value]
    | .proj type index value => pure #["proj", ← writeName type, index, ← writeTerm value]
    | .fvar _ | .mvar _ => pure #["free"]
  writeRow row
  modifyGet fun w => (w.terms.size, { w with terms := w.terms.insert term w.terms.size })

def writeDeclaration (declaration : Declaration) : WriteM Unit := do
  let names (all : List Name) : WriteM Json := .arr <$> all.toArray.mapM writeName
  let constant (kind : String) (info : ConstantVal) (rest : Array Json) : WriteM Unit := do
    writeRow (#[.str kind, ← writeName info.name, ← names info.levelParams, ← writeTerm info.type]
      ++ rest)
  match declaration with
  | .axiomDecl info => constant "axiom" info.toConstantVal #[info.isUnsafe]
  | .thmDecl info => constant "theorem" info.toConstantVal #[← writeTerm info.value]
  | .opaqueDecl info =>
    constant "opaque" info.toConstantVal #[← writeTerm info.value, info.isUnsafe]
  | .defnDecl info =>
    let hints : Json := match info.hints with
      | .regular height => height.toNat
      | .abbrev => "abbrev"
      | .opaque => .null
    let isUnsafe := info.safety != .safe
    constant "def" info.toConstantVal #[← writeTerm info.value, isUnsafe, hints]
  | .inductDecl levels parameters types isUnsafe =>
    let types ← types.toArray.mapM fun type => do
      let ctors ← type.ctors.toArray.mapM fun ctor =>
        return Json.arr #[← writeName ctor.name, ← writeTerm ctor.type]
      return Json.arr #[← writeName type.name, ← writeTerm type.type, .arr ctors]
    writeRow #["inductive", ← names levels, parameters, .arr types, isUnsafe]
  | .quotDecl | .mutualDefnDecl _ => return

public def writeDeclarations (declarations : Array Declaration) : String :=
  (Json.arr ((declarations.forM writeDeclaration).run {}).2.rows).compress

end Dmi
