module

public import Dmi.Prove.Search.Rules
import Dmi.Prove.Search.Claim
import Dmi.Prove.Search.Names

/-! Naming a lemma, writing its statement, and making it known to the search. -/

namespace Dmi.Search
open Lean Meta Elab

/-- The word for the term's head in a theorem's name, as in Lean's library. -/
public def wordFor (term : Expr) : MetaM (Option String) := do
  if let some n := term.nat? then return ["zero", "one", "two"][n]?
  if (← constructorView? term).any (·.1 == ``Nat.succ) then return "succ"
  if term.isAppOfArity ``Decidable.decide 2 then return none
  let some name@(.str _ last) := term.getAppFn.constName? | return none
  if [``Eq, ``Iff, ``true, ``false].contains name then return none
  let isOperator := name.getRoot.toString == "H" ++ (last.drop 1).toString
  let word : String := if isOperator then (last.drop 1).toString else last
  return if word == word.toUpper then word.toLower else word.decapitalize

/-- The words for the term's functions, outermost first. -/
partial def wordsFor (term : Expr) : MetaM (List String) := do
  let own := (← wordFor term).toList
  if term.nat?.isSome then return own
  if own == ["succ"] then return own
  let arguments ← term.getAppArgs.filterM fun argument => isData argument <||> isProp argument
  return own ++ (← arguments.toList.flatMapM wordsFor)

/-- Names for the statement, from short to long. -/
public def namesFor (statement : Expr) : MetaM (List String) :=
  forallTelescope statement fun variables conclusion => do
    let join (words : List String) := "_".intercalate words
    if let some (first, second) := conclusion.and? then
      let subject (part : Expr) :=
        forallTelescope part fun _ body => return (← wordsFor body).take 2
      return [join ((← subject first) ++ ["and"] ++ (← subject second))]
    let premises ← (← variables.filterM (isProof ·)).mapM (inferType ·)
    let conditions ← premises.toList.mapM fun premise => return (← wordsFor premise).take 1
    let condition := if conditions.flatten.isEmpty then [] else "of" :: conditions.flatten.take 2
    let (left, right) := (sides? conclusion).getD (conclusion, mkConst ``true)
    let (subject, object) := ((← wordsFor left).take 3, ← wordsFor right)
    let relation := if conclusion.isAppOf ``Iff then "iff" else "eq"
    let plain := join (subject ++ if subject.length < 2 then condition else [])
    let result := if object.isEmpty then [] else relation :: object.take 1
    let long := join (subject ++ result ++ condition)
    let isAssociative := left.getAppArgs.any (·.getAppFn == left.getAppFn) && left.appArg!.isFVar
    return match subject with
      | [] => [if condition.isEmpty then "aux" else join condition]
      | [f] =>
        if object == [f] && conclusion.isEq then [s!"{f}_comm"]
        else if !object.isEmpty then [long, s!"{f}_{relation}"]
        else if !right.isConst then [s!"{f}_{relation}"]
        else if condition.isEmpty then [s!"{f}_self"] else [plain]
      | [f, g] =>
        if f != g || object != subject then [plain, long]
        else if isAssociative then [s!"{f}_assoc"] else [s!"{f}_left_comm"]
      | _ => [plain, long]

/-- One of the names, or a variant, that means nothing here yet and is not used further down. -/
def freshName (names : List String) : SearchM Name := do
  let { config, .. } ← read
  let numbered := (List.range' 2 100).map (names.head! ++ ·.toSubscriptString)
  let free ← (names ++ [names.head! ++ "'"] ++ numbered).findM? fun name => do
    let full := (← getCurrNamespace).str name
    return full != privateToUserName config.theoremName && !(← getEnv).contains full &&
      !config.reserved.any (fun used => used == name || used.endsWith ("." ++ name)) &&
      (← resolveGlobalName (.mkSimple name)).isEmpty
  return (← getCurrNamespace).str (← free.getDM failure)

/-- The statement's binders, with neighbours of one type together, and its conclusion. -/
def printSignature (statement : Expr) : MetaM Signature :=
  forallTelescope statement fun variables conclusion => do
    let decls ← variables.toList.mapM (·.fvarId!.getDecl)
    let groups := decls.splitBy fun a b => a.type == b.type && a.binderInfo == b.binderInfo
    let binders ← groups.mapM fun group => do
      let decl := group.head!
      let names := spaced (group.toArray.map (·.userName.toString))
      let type ← if decl.type.isSort && decl.type.hasLevelParam
        then pure (if decl.type.isType then "Type _" else "Sort _") else termText decl.type
      return match decl.binderInfo with
        | .instImplicit => s!"[{type}]"
        | .default => s!"({names} : {type})"
        | _ => s!"\{{names} : {type}}"
    return { binders := binders.toArray, conclusion := ← ppExpr conclusion }

/-- The plainest way to write the statement that Lean reads back as the same. -/
def signatureOf (statement : Expr) : SearchM (Option Signature) := withLCtx {} #[] do
  let settings := [[], [`pp.numericTypes, `pp.funBinderTypes, `pp.coercions.types], [`pp.analyze]]
  settings.findSomeM? fun setting => capped 1000 do
    let signature ← withOptions (setting.foldl (·.setBool · true)) (printSignature statement)
    let binders := if signature.binders.isEmpty then "" else s!"∀ {spaced signature.binders},"
    let text := s!"{binders} {signature.conclusion.pretty 1000000}"
    let term ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
    let read ← Term.withoutErrToSorry (Term.withSynthesize (Term.elabType term))
    guard (!(← instantiateMVars read).hasExprMVar)
    guard (← withReducibleAndInstances (isDefEq read statement))
    return signature

/-- Adds the statement to the environment and the facts, on the word of its proof. Without one it
is only supposed. Fails if it cannot be written. -/
public def addLemma (statement : Expr) (proof : Option (Case × Script))
    (names : MetaM (List String) := namesFor statement) : SearchM Bool := do
  let some signature ← signatureOf statement | return false
  let some name ← capped 1000 (do freshName (← names)) | return false
  let levelParams := (collectLevelParams {} statement).params.toList
  addDecl (.axiomDecl { name, levelParams, type := statement, isUnsafe := false })
  modify fun state =>
    { state with lemmas := state.lemmas.push { name, statement, signature, proof } }
  discard <| capped 3000 (addFact name)
  return true

end Dmi.Search
