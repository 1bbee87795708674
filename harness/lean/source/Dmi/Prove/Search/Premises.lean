module

public import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Step

/-! Choosing the project's theorems that look relevant to a goal, by the rare constants that they
share with it. -/

namespace Dmi.Search
open Lean Meta

/-- The most theorems that are looked at, counting back from the goal. -/
def horizon := 2000

/-- The theorems that people wrote in this file and in the project's imported ones, latest first. -/
def projectTheorems : SearchM (Array (Name × Expr)) := do
  let env := (← read).start
  let mut names := (← env.getLocalConstantInfos (skipTheoremSubDecls := true)).reverse.map (·.name)
  for { module, .. } in env.header.modules.reverse, data in env.header.moduleData.reverse do
    if names.size < 5 * horizon && !isLibraryModule module then names := names ++ data.constNames
  let mut found := #[]
  for name in names do
    if found.size == horizon then break
    if (privateToUserName name).isInternalDetail || isReservedName env name ||
      Linter.isDeprecated env name then continue
    if (env.find? name.getPrefix) matches some (.ctorInfo _) then continue
    let some info := env.findAsync? name | continue
    if wasOriginallyTheorem env name && (← findDeclarationRanges? name).isSome then
      found := found.push (name, info.toConstantVal.type)
  return found

/-- Whether a proof may use the theorem. -/
def isUsable (name : Name) : SearchM Bool := do
  if (← read).config.avoid.contains name then return (← read).trusted.contains name
  isSound name

/-- The laws of the project's classes of which the goal has an instance. -/
public def classLaws (goal : MVarId) : SearchM (Array Name) := goal.withContext do
  let env ← getEnv
  let classes := ((← getLocalInstances).map (·.className)).filter fun name =>
    isOwn env name && isStructure env name
  let fields := classes.flatMap fun name =>
    (getStructureFieldsFlattened env name (includeSubobjectFields := false)).filterMap fun field =>
      (findField? env name field).bind (getProjFnForField? env · field)
  fields.filterM fun field => do isProp (← getConstInfo field).type

/-- At most so many of the project's theorems, the most relevant first. -/
public def premises (goal : MVarId) (count : Nat) : SearchM (Array Name) := do
  let direct := constantsOf (← propositions goal)
  let called := (← ownDefinitions direct).flatMap (·.uses)
  let theorems := (← projectTheorems).map fun (name, type) => (name, type.getUsedConstants)
  let frequency := theorems.foldl (init := ({} : Std.HashMap Name Nat)) fun counts (_, constants) =>
    constants.foldl (·.alter · fun count => some (count.getD 0 + 1)) counts
  let env ← getEnv
  let weight (name : Name) : Float :=
    (if isOwn env name then 4 else 1) / (frequency[name]!.toFloat + 1).log2
  let scored := theorems.mapIdx fun distance (name, constants) =>
    let (shared, all) := constants.foldl (init := (0, 0)) fun (shared, all) constant =>
      let share :=
        if direct.contains constant then 1 else if called.contains constant then 0.9 else 0
      (shared + share * weight constant, all + weight constant)
    (name, shared / (all + 0.2) + 0.15 / (distance.toFloat + 2).log2)
  let best := (scored.filter (·.2 > 0.45)).qsort (·.2 > ·.2)
  return (← (best.take (2 * count)).map (·.1) |>.filterM isUsable).take count

end Dmi.Search
