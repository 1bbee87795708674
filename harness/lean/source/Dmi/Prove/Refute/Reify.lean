module
public import Dmi.Prove.Test.Trials

/-! The evaluator's values as Lean terms, and those as text. -/

public section
open Lean Meta Dmi.Test
namespace Dmi.Refute

/-- The value of a closed term or proposition, if the evaluator finds one of at most 500 parts. -/
def evaluate? (e : Expr) : MetaM (Option Value) := do
  let (code, program) ← TranslateM.run do return (← term e, (← get).program)
  let m ← Machine.new program (← Dice.new program {} 0) (← IO.mkRef false)
  m.fuel.set 100000
  let value ← m.eval maxDepth #[] code
  m.fuel.set 500
  let value ← m.force value
  return if value matches .stuck _ then none else value

/-- Whether a closed proposition seems true. -/
def truth? (p : Expr) : MetaM (Option Bool) := return (← evaluate? p).map (· matches .ctor 1 _)

/-- `if x = key then result else …`, or else a `match`, for each of `entries`. -/
private def mkLookup (x : Expr) (entries : Array (Expr × Expr)) (default : Expr) : MetaM Expr := do
  let ifs := entries.foldrM (init := default) fun (key, result) rest => do
    mkAppM ``ite #[← mkEq x key, result, rest]
  if let some lookup ← observing? ifs then return lookup
  let alts ← entries.mapM fun (key, result) => do
    `(Parser.Term.matchAltExpr| | $(← PrettyPrinter.delab key) => $(← PrettyPrinter.delab result))
  Elab.Term.TermElabM.run' <| Elab.Term.withDeclName (← mkAuxDeclName) do
    let x ← Elab.Term.exprToSyntax x
    let last ← `(Parser.Term.matchAltExpr| | _ => $(← Elab.Term.exprToSyntax default))
    let lookup ← `(match $x:term with $(alts.push last):matchAlt*)
    Elab.Term.withoutErrToSorry <| Elab.Term.elabTermAndSynthesize lookup (← inferType default)

/-- The term of `type` that has this value. `prove` supplies the proofs in it. -/
partial def reify (prove : Expr → MetaM Expr) (type : Expr) (value : Value) : MetaM Expr := do
  if ← isProp type then return ← prove type
  let type ← whnf type
  if type.isProp then return mkConst (if value matches .ctor 1 _ then ``True else ``False)
  if type.isForall then
    return ← withLocalDeclD `x type.bindingDomain! fun x => do
      mkLambdaFVars #[x] (← table x (type.bindingBody!.instantiate1 x) value #[])
  let numeral := mkNumeral type value.toNat
  match type.getAppFn.constName, value with
  | ``Int, .num n => return toExpr n
  | ``Char, _ => return toExpr (Char.ofNat value.toNat)
  | ``String, _ => return mkStrLit (← value.toString?.getDM failure)
  | ``Nat, _ | ``Fin, _ | ``BitVec, _ | ``UInt8, _ | ``UInt16, _ | ``UInt32, _ | ``UInt64, _ =>
    numeral <|> construct type
  | ``Array, _ =>
    let list ← reify prove (.app (.const ``List type.getAppFn.constLevels!) type.appArg!) value
    mkAppM ``List.toArray #[list]
  | _, _ => construct type
where
  construct (type : Expr) : MetaM Expr := do
    let some family ← Family.of? type | throwError "no values of{indentExpr type}"
    let tag := if let .ctor tag _ := value then tag else 0
    let some name := family.info.ctors[tag]? <|> family.info.ctors.head? | failure
    let ctor ← getConstInfoCtor name
    let (kept, isWrapper) ← TranslateM.run do
      return (← keptFields ctor (.range ctor.numFields), ← isWrapper ctor)
    let fields := match value, isWrapper with | .ctor _ fields, false => fields | _, _ => #[value]
    let head := mkAppN (.const ctor.name family.levels) family.params
    ctor.numFields.foldM (init := head) fun i _ e => do
      let field := (kept.idxOf? i).bind (fields[·]?) |>.getD .erased
      return e.app (← reify prove (← whnf (← inferType e)).bindingDomain! field)
  /-- The body of a generated function of `x`. Keys that are not of its type are dropped. -/
  table (x codomain : Expr) (value : Value) (entries : Array (Expr × Expr)) : MetaM Expr := do
    match value with
    | .ctor _ #[default] =>
      let default ← reify prove codomain default
      let entries := entries.filter (·.2 != default)
      mkLookup x entries default
    | .ctor _ #[key, result, rest] =>
      let some key ← observing? (reify prove (← inferType x) key) | table x codomain rest entries
      if entries.any (·.1 == key) then table x codomain rest entries
      else if ← isProof key then reify prove codomain result
      else table x codomain rest (entries.push (key, ← reify prove codomain result))
    | _ => throwError "a function has no value to show"

/-- A term as the goal would show it, on one line. -/
def oneLine (e : Expr) : MetaM String := do
  let text := (← ppExpr e).pretty (width := 100000)
  return " ".intercalate ((text.splitOn "\n").map (·.trimAscii.toString))

/-- A value as text that means the same in any namespace, with `proofText` for each proof in it. -/
def textOf (e : Expr) (proofText : Expr → MetaM String) : MetaM String := do
  let proofs ← IO.mkRef (#[] : Array Expr)
  discard <| Meta.transform e fun part => do
    if part.hasFVar || !(← isProof part) then return .continue
    proofs.modify (·.push part)
    return .done part
  let proofs ← proofs.get
  let marks ← proofs.mapIdxM fun i proof => return (Name.mkSimple s!"proof_{i}_", ← inferType proof)
  withLocalDeclsDND marks fun variables => do
    let marked := e.replace fun part => (proofs.idxOf? part).map (variables[·]!)
    let options := Options.empty.set `pp.proofs true |>.set `pp.deepTerms true
      |>.set `pp.fieldNotation false
    let line ← withOptions (fun _ => options) <| withTheReader Core.Context
      ({ · with currNamespace := .anonymous, openDecls := [] }) (oneLine marked)
    marks.foldlM (init := line) fun line (mark, type) => do
      let text ← proofText type
      -- A field of `{ … }` or `⟨…⟩` needs no brackets.
      let line := [",", "⟩", " }"].foldl (init := line) fun line next =>
        [":= ", ", "].foldl (init := line) fun line before =>
          line.replace s!"{before}{mark}{next}" s!"{before}{text}{next}"
      return line.replace mark.toString s!"({text})"

end Dmi.Refute
