module
public import Dmi.Check.Kernel
public import Dmi.Core.Commands
public import Dmi.Holes.Protocol
import Dmi.Holes.Transfer
import Lean.Util.FoldConsts

/-! Compares a solution with its challenge, as comparator does. Both come as text, so none of their code runs. -/

open Lean
namespace Dmi

/-- All of a hole that the solver may not change. -/
def signatureOf? : Declaration → Option (String × ConstantVal)
  | .thmDecl info => ("a theorem", info.toConstantVal)
  | .defnDecl info => (if info.safety == .safe then "a definition" else "an unsafe definition", info.toConstantVal)
  | .opaqueDecl info => (if info.isUnsafe then "an unsafe constant" else "an opaque constant", info.toConstantVal)
  | .axiomDecl info => ("an axiom", info.toConstantVal)
  | _ => none

/-- How the solution's `root`, or anything that its statement uses, differs from the challenge's. -/
partial def differenceAt (challenge solution : Declarations) (holes : Array Name) (root : Name) : Option String :=
  if let .error difference := (visit root).run {} then difference else none
where
  visit (name : Name) : StateT NameSet (Except String) Unit := do
    if (← get).contains name then return
    modify (·.insert name)
    let some asked := challenge.find? name | return
    let subject := if name == root then s!"`{name}`" else s!"`{name}`, which the statement uses,"
    let some given := solution.find? name | throw s!"{subject} is missing from the solution"
    if holes.contains name then
      let some (kind, signature) := signatureOf? asked | throw s!"{subject} cannot be a hole"
      let some (_, stated) := (signatureOf? given).filter (·.1 == kind) | throw s!"{subject} is not {kind}"
      unless stated.levelParams == signature.levelParams do throw s!"{subject} has other universes than the challenge's"
      unless stated.type == signature.type do throw s!"{subject} has another type than the challenge's"
      signature.type.getUsedConstants.forM visit
    else
      unless given == asked do throw s!"{subject} is not defined as in the challenge"
      asked.forExprM (·.getUsedConstants.forM visit)

/-- The axioms that a declaration has of itself or through the imports. -/
def ownAxioms (imports : Environment) (declaration : Declaration) : Array Name := Id.run do
  let mut found : NameSet := if let .axiomDecl info := declaration then .ofArray #[info.name] else {}
  for name in constantsIn declaration do
    if imports.toKernelEnv.contains name then found := found.insertMany (axiomsOf imports name)
  return found.toArray

public def compareHoles (imports : Environment) (checker : Checker) (request : CompareHoles) : IO HolesCompared := do
  let challenge ← IO.ofExcept (readDeclarations request.challenge)
  let solution ← match readDeclarations request.solution with
    | .ok solution => pure solution
    | .error why => return { unreadable := why, holes := #[], uses := #[] }
  let isImported := checker.imports.contains
  let beyondImports := dependenciesBy fun name => if isImported name then none else solution.find? name
  let difference? := differenceAt challenge solution request.holes
  -- An axiom is permitted as the challenge states it, and not by its name alone.
  let permitted := request.permittedAxioms.filter fun name =>
    isImported name || (challenge.find? name).isSome && (difference? name).isNone
  let uses := (beyondImports request.holes).map fun { name, declaration, uses } =>
    ({ name, uses, axioms := ownAxioms imports declaration } : DeclarationUses)
  let axiomsAt : NameMap (Array Name) := uses.foldl (fun all each => all.insert each.name each.axioms) {}
  let holes ← request.holes.mapM fun name => do
    let asked := (challenge.find? name).isSome && !isImported name
    let dependencies := beyondImports #[name]
    let axioms := (NameSet.ofArray (dependencies.flatMap (axiomsAt.getD ·.name #[]))).toArray
    let hole : HoleCompared := {
      name, asked, axioms, difference := difference? name, refusedAxioms := axioms.filter (!permitted.contains ·) }
    if !asked || hole.difference.isSome || !hole.refusedAxioms.isEmpty then return hole
    match ← (checker.checkAll dependencies withoutLimits).run with
    | .ok _ => return { hole with accepted := true }
    | .error objection => return { hole with kernelObjection := abridged objection }
  return { unreadable := none, holes, uses }

end Dmi
