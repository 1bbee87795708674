module
public import Dmi.Check.Kernel
public import Dmi.Core.Commands
public import Dmi.Holes.Protocol
import Dmi.Holes.Import

/-!
Compares a solution with its challenge by the rules of comparator, LeanEval's judge. A hole is a
declaration whose value the solver supplies. Both sides come as text, so none of their code runs.
-/

open Lean
namespace Dmi

/-- What a solver may not change of a hole: its name, universes and type, and whether it is safe. -/
def signatureOf? (isTheorem : Bool) : Declaration → Option (ConstantVal × Bool)
  | .thmDecl info => if isTheorem then some (info.toConstantVal, true) else none
  | .defnDecl info => if isTheorem then none else some (info.toConstantVal, info.safety == .safe)
  | _ => none

/-- How the solution's `root`, or anything that its statement uses, differs from the challenge's. -/
partial def differenceAt (challenge solution : Declarations) (request : CompareHoles)
    (root : Name) : Option String :=
  if let .error difference := (visit root).run {} then difference else none
where
  visit (name : Name) : StateT NameSet (Except String) Unit := do
    if (← get).contains name then return
    modify (·.insert name)
    let subject := if name == root then s!"`{name}`" else s!"`{name}`, which the statement uses,"
    let redefined := s!"{subject} is not defined as in the challenge"
    let some asked := challenge.find? name
      | if (solution.find? name).all (· matches .thmDecl _) then return else throw redefined
    let some given := solution.find? name | throw s!"{subject} is missing from the solution"
    if request.holes.contains name then
      let isTheorem := request.theorems.contains name
      let kind := if isTheorem then "a theorem" else "a definition"
      let some (signature, isSafe) := signatureOf? isTheorem asked
        | throw s!"{subject} is not {kind} in the challenge, as config.json says"
      let some (stated, _) := (signatureOf? isTheorem given).filter (·.2 == isSafe)
        | throw s!"{subject} is not {kind}"
      unless stated.levelParams == signature.levelParams do
        throw s!"{subject} has other universes than the challenge's"
      unless stated.type == signature.type do
        throw s!"{subject} has another type than the challenge's"
      (usedConstants signature.type).forM visit
    else
      unless given == asked do throw redefined
      asked.forExprM fun term => (usedConstants term).forM visit

/-- `declaration` itself if it is an axiom, and the axioms of the imported constants in it. -/
def ownAxioms (imports : Environment) (declaration : Declaration) : Array Name := Id.run do
  let mut found : NameSet :=
    if let .axiomDecl info := declaration then .ofArray #[info.name] else {}
  for name in constantsIn declaration do
    if imports.toKernelEnv.contains name then found := found.insertMany (axiomsOf imports name)
  return found.toArray

/-- Checks each hole's statement, then its axioms, and then has the kernel check its value. -/
public def compareHoles (imports : Environment) (checker : Checker) (request : CompareHoles) :
    IO HolesCompared := do
  let challenge ← IO.ofExcept (readDeclarations request.challenge)
  let solution ← match readDeclarations request.solution with
    | .ok solution => pure solution
    | .error why => return { unreadable := why, holes := #[], uses := #[] }
  let isImported := checker.imports.contains
  let beyondImports := dependenciesBy fun name =>
    if isImported name then none else solution.find? name
  let difference? := differenceAt challenge solution request
  -- An axiom is permitted as the challenge states it, and not by its name alone.
  let permitted := request.permittedAxioms.filter fun name =>
    isImported name || (challenge.find? name).isSome && (difference? name).isNone
  let uses := (beyondImports request.holes).map fun { name, declaration, uses } =>
    ({ name, uses, axioms := ownAxioms imports declaration } : DeclarationUses)
  let axiomsAt : NameMap (Array Name) := uses.foldl (fun all it => all.insert it.name it.axioms) {}
  let holes ← request.holes.mapM fun name => do
    let asked := (challenge.find? name).isSome && !isImported name
    let dependencies := beyondImports #[name]
    let axioms := (NameSet.ofArray (dependencies.flatMap (axiomsAt.getD ·.name #[]))).toArray
    let refusedAxioms := axioms.filter (!permitted.contains ·)
    let difference := difference? name
    let hole : HoleCompared := { name, asked, axioms, refusedAxioms, difference }
    if !asked || difference.isSome || !refusedAxioms.isEmpty then return hole
    match ← (checker.checkAll dependencies withoutLimits).run with
    | .ok _ => return { hole with accepted := true }
    | .error objection => return { hole with kernelObjection := abridged objection }
  return { unreadable := none, holes, uses }

end Dmi
