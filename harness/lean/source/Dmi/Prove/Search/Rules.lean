module

public import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names
import Dmi.Prove.Search.Step
import Dmi.Prove.Search.Theories

/-! What `simp` and `grind` are told about a goal: its definitions, and the facts on it. -/

namespace Dmi.Search
open Lean Meta

/-- The facts that bear on the constants, and the definitions that they and the constants need. -/
def relevant (constants : Array Name) : SearchM (Array Fact × Array Definition) := do
  let bearingOn (definitions : Array Definition) : SearchM (Array Fact) :=
    return (← get).facts.filter (·.triggers.all fun name => definitions.any (·.name == name))
  let replaced ← replacedDefinitions
  let facts ← bearingOn (← ownDefinitions constants replaced)
  let added := (facts.flatMap (·.mentions)).toList.eraseDups.filter (!constants.contains ·)
  let definitions ← ownDefinitions (constants ++ added) replaced
  return (← bearingOn definitions, definitions)

/-- The arguments that take the declarations to avoid out of the `simp` and `grind` sets. -/
def exclusions : SearchM Rules := do
  let { config, trusted, .. } ← read
  let avoid := config.avoid.filter (!trusted.contains ·)
  let simpSet ← getSimpTheorems
  let without (names : Array Name) := names.mapM fun name => return "-" ++ (← nameText name)
  return {
    simp := ← without (avoid.filter (simpSet.isLemma <| .decl ·))
    grind := ← without (← avoid.filterM (Grind.grindExt.isEMatchTheorem ·)) }

/-- What `simp` is given to unfold the definition: its name, or its equations as one rule. -/
def unfolding (definition : Definition) : SearchM String := do
  let name ← nameText definition.name
  let leavesMatch := definition.matched.size > if definition.recursive then 1 else 0
  unless (← read).byEquations && leavesMatch && definition.equations.size > 1 do return name
  return ", ".intercalate (definition.equations.toList.map (s!"{name}.{·.getString!}"))

def chooseRules (goal : MVarId) (facts : Bool) : SearchM Rules := goal.withContext do
  let lets := (← locals).filter (·.isLet)
  let constants := constantsOf ((← propositions goal) ++ lets.map (·.value))
  let (facts, definitions) ← if facts then relevant constants
    else pure (#[], ← ownDefinitions constants)
  let definitions := definitions.filter fun { name, .. } => !facts.any (·.replaces == name)
  let env ← getEnv
  let predicates ← (constants ++ definitions.flatMap (·.uses)).toList.eraseDups.toArray.filterM
    fun name => pure (isOwn env name) <&&> isInductivePredicate name
  let involved := constants ++ definitions.flatMap (·.uses) ++
    constantsOf (← facts.mapM fun fact => return (← getConstInfo fact.name).type)
  let algebra ← if definitions.isEmpty then pure #[] else expansions involved
  let unfoldings :=
    lets.map (·.userName.toString) ++ (← (definitions.filter (!·.loops)).mapM unfolding)
  let rewrites := (facts.filter (·.rewrites)).map (·.name) ++ algebra ++ (← monadRules involved)
  let grind ← facts.filterMapM fun fact =>
    fact.grindModifier.mapM fun modifier => return spaced #[modifier, ← nameText fact.name]
  let excluded ← exclusions
  return {
    simp := unfoldings ++ (← rewrites.mapM (nameText ·)) ++ loopRules involved ++ excluded.simp
    grind := (← (definitions.map (·.name) ++ predicates).mapM (nameText ·)) ++ grind ++
      excluded.grind
    -- Failing to discharge the side condition of an overlapping pattern takes `simp` ten times as
    -- long as all else, and it can unfold such a definition without.
    simpOptions := if definitions.any (·.overlaps) then "(maxDischargeDepth := 0)" else ""
    theory := ← (← theoryRules involved).mapM (nameText ·) }

/-- The rules for a goal. They hold its own definitions, and with `facts` the known theorems. -/
public def rulesFor (goal : MVarId) (facts := true) : SearchM Rules := do
  let known := (← get).facts.size
  let key := (goal, if facts then known else 0, (← read).byEquations)
  if let some known := (← get).rules[key]? then return known
  let rules ← chooseRules goal (key.2.1 > 0)
  modify fun state => { state with rules := state.rules.insert key rules }
  return rules

/-- The function that the statement expresses, for all its arguments, in other terms. -/
def replaced? (statement : Expr) : SearchM (Option Name) :=
  forallTelescope statement fun variables body => do
    let some (left, right) := sides? body | return none
    let some call ← call? (if right.isConstOf ``true && body.isEq then right else left)
      | return none
    let arguments := call.arguments.toList
    let isGeneral := arguments.all (·.isFVar) && arguments.eraseDups.length == arguments.length
    let name := call.definition.name
    if !isGeneral || (← variables.anyM (isProof ·)) then return none
    if (← ownDefinitions right.getUsedConstants).any (·.name == name) then return none
    return name

/-- Makes a fact of the theorem. Lean itself is asked whether `simp` and `grind` can use it. -/
public def addFact (name : Name) : SearchM Unit := withLCtx {} #[] do
  let statement := (← getConstInfo name).type
  let own (term : Expr) := term.getUsedConstants.filterM fun name => do
    pure (isOwn (← getEnv) name) <&&> return (← definition? name).isSome
  let conclusion := statement.getForallBody
  let triggers ← if (sides? conclusion).isSome
    then own (sides? conclusion).get!.1 else pure #[]
  let text ← nameText name
  let goal := (← mkFreshExprMVar statement).mvarId!
  let { simp := rules, simpOptions, .. } ← rulesFor goal
  let replaces ← replaced? statement
  let replacedText ← (← replaces.bindM definition?).mapM unfolding
  let rules := (rules.filter (some · != replacedText)).push text
  let probe : Step := { tactic := "simp +contextual", rules, heartbeats := 2000 }
  let rewrites := (← anyCloses #[{ probe with options := simpOptions }, probe] goal).isSome
  let trivial := (← mkFreshExprMVar (mkConst ``True)).mvarId!
  let modifiers := if (sides? conclusion).isSome then ["=", ""] else [""]
  let grindModifier ← modifiers.findM? fun modifier =>
    return (← Step.run { tactic := "grind", rules := #[spaced #[modifier, text]] } trivial).isSome
  let fact : Fact := {
    name, triggers, rewrites, grindModifier
    mentions := ← own statement
    replaces := replaces.filter fun _ => rewrites }
  modify fun state => { state with facts := state.facts.push fact }

end Dmi.Search
