module

public import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names
import Dmi.Prove.Search.Nested
import Dmi.Prove.Search.Splits

/-! The inductions that suit a goal: on a variable, along a function, or on a hypothesis. -/

namespace Dmi.Search
open Lean Meta

/-- The goal's variables that hold data. -/
public def dataVariables : MetaM (Array Expr) := do
  let variables ← (← locals).filterM fun decl => do
    if decl.isLet || (← isProp decl.type) || (← isTypeFormer decl.toExpr) then return false
    return (← isClass? decl.type).isNone
  return variables.map (·.toExpr)

/-- The arguments that a recursive call changes, what a hypothesis says that such a call returns,
the indices of inductive predicates and of lists, and a monad's state. -/
def changingArguments (propositions : Array Expr) (calls : Array Call) : MetaM (Array Expr) := do
  let env ← getEnv
  let indices := (propositions.flatMap (applications ·)).flatMap fun term =>
    match term.getAppFn.constName?.bind env.find? with
    | some (.inductInfo info) => if info.isRec then term.getAppArgs.extract info.numParams else #[]
    | _ => if term.isAppOf ``getElem? || term.isAppOf ``StateT.run then #[term.appArg!] else #[]
  let results := (propositions.extract 1).filterMap fun hypothesis => do
    let (_, left, right) ← hypothesis.eq?
    guard (calls.any fun call => call.definition.recursive && call.term == left)
    return right
  return indices ++ results ++
    calls.flatMap fun call => call.definition.changing.map (call.arguments[·]!)

/-- The variables to generalise: those in the changing arguments. -/
def changingVariables (changing fixed : Array Expr) : SearchM (Array String) := do
  -- What the induction is on, and what its type mentions, has to stay.
  let staying := fixed ++ (← fixed.mapM (inferType ·))
  let variables := (← dataVariables).filter fun x =>
    changing.any (x.occurs ·) && !staying.any (x.occurs ·)
  variables.mapM (termText ·)

/-- How well the variable suits induction. A call that recurses on it counts for it, and one that
holds it as an accumulator counts against it. -/
def suitability (calls : Array Call) (x : Expr) : SearchM Int := do
  let env ← getEnv
  let mut score := 0
  for { definition, arguments, .. } in calls do
    for argument in arguments, i in 0...arguments.size do
      unless argument == x do continue
      if definition.matched.contains i then
        let isFirst := definition.matched.all (i ≤ ·)
        score := score + (if isOwn env definition.name then 10 else 6) + (if isFirst then 1 else 0)
      else if definition.changing.contains i then score := score - 2
  return score

def structural (calls : Array Call) (propositions : Array Expr) : SearchM (Array (Step × Int)) := do
  (← dataVariables).filterMapM fun x => do
    let some info ← inductiveOf? x | return none
    unless info.isRec && propositions.any (x.occurs ·) do return none
    if info.all.length > 1 || info.isNested then
      let score ← suitability calls x
      return (← simultaneousInduction? x propositions[0]!).map (·, score)
    let step ← eliminate "induction" x
    let general ← changingVariables (← changingArguments propositions calls) #[x]
    return some ({ step with general }, ← suitability calls x)

/-- Whether induction on one argument would not follow the definition's recursion. -/
def isIntricate (definition : Definition) : MetaM Bool := do
  if definition.loops || definition.matched.size > 1 then return true
  definition.patterns.anyM fun pattern => pattern.anyM fun argument => do
    let some (_, fields) ← constructorView? argument | return false
    fields.anyM fun field => return (← constructorView? field).isSome

def functional (calls : Array Call) (propositions : Array Expr) : SearchM (Array (Step × Int)) := do
  calls.filterMapM fun call => do
    let { term, definition, arguments } := call
    unless definition.recursive && term.isAppOf definition.name do return none
    let driving := (if definition.loops then definition.changing else definition.matched).map
      (arguments[·]!)
    let isApt := if definition.loops then driving.any (·.isFVar) else driving.all (·.isFVar)
    unless isApt do return none
    let isOnly := (calls.filter (·.definition.name == definition.name)).size == 1
    let shown ← if isOnly then nameText definition.name else termText term
    let general ← changingVariables (← changingArguments propositions calls) arguments
    let step : Step := { tactic := s!"fun_induction {shown}", naming := .tags, heartbeats := 20000 }
    let best := (← driving.mapM (suitability calls)).foldl max 0
    let bonus := if (← isIntricate definition) && isOwn (← getEnv) definition.name then 1 else -8
    return some ({ step with general }, best + bonus)

/-- The tactics that make a variable of each index of the hypothesis, as an induction needs. -/
def generalisingIndices (decl : LocalDecl) (indices : Array Expr) : MetaM (Array String) := do
  let mut taken := (← locals).map (·.userName.toString)
  let mut tactics := #[]
  for index in indices.filter (!·.isFVar) do
    let x ← variableName `a (← inferType index) taken
    let h ← variableName `h (mkConst ``True) taken
    taken := taken ++ #[x, h]
    tactics := tactics.push s!"generalize {h} : {← termText index} = {x} at {decl.userName}"
    -- `simp_all` would loop with `[] = xs`.
    unless ← (collectFVars {} index).fvarIds.anyM (notM <| isType <| mkFVar ·) do
      tactics := tactics.push s!"symm at {h}"
  return tactics

/-- Induction on each hypothesis that is an inductive predicate. -/
def onDerivations (propositions : Array Expr) : SearchM (Array (Step × Int)) := do
  (← hypotheses).filterMapM fun decl => do
    let some info ← inductiveOf? decl.toExpr | return none
    unless info.isRec do return none
    let type ← instantiateMVars decl.type
    let others := (← dataVariables).filter fun x => !x.occurs type && propositions.any (x.occurs ·)
    let step ← eliminate "induction" decl.toExpr
    let score := if isOwn (← getEnv) info.name then 100 else 5
    let general ← others.mapM (termText ·)
    let before ← generalisingIndices decl (type.getAppArgs.extract info.numParams)
    -- An induction that keeps its indices as equations is no better than one on a variable.
    let score := if before.isEmpty then score else min score 11
    return some ({ step with before, general, naming := ← fieldNaming info }, score)

/-- Induction on `m ≤ n`, where the project's functions recurse on both numbers. -/
def onDistances (calls : Array Call) : SearchM (Array (Step × Int)) := do
  (← hypotheses).filterMapM fun decl => do
    let type ← instantiateMVars decl.type
    unless isInequality type && type.getAppArgs[0]!.isConstOf ``Nat do return none
    let (m, n) := (type.appFn!.appArg!, type.appArg!)
    let score ← suitability calls n
    unless n.isFVar && m.isFVar && score ≥ 10 && (← suitability calls m) ≥ 10 do return none
    return some (← eliminate "induction" decl.toExpr, score + 2)

/-- The inductions to try on the goal, the most promising first. -/
public def inductions (goal : MVarId) : SearchM (Array Step) := goal.withContext do
  let found ← capped 5000 do
    let propositions ← propositions goal
    let calls ← calls propositions
    return (← onDerivations propositions) ++ (← onDistances calls) ++
      (← structural calls propositions) ++ (← functional calls propositions)
  let ranked := (found.getD #[]).insertionSort (·.2 > ·.2)
  -- A variable that nothing recurses on is a last resort.
  let apt := ranked.filter (·.2 > 0)
  return (if apt.isEmpty then ranked else apt).map (·.1)

end Dmi.Search
