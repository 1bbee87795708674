module
public import Dmi.InPlace.Opening
public import Dmi.Profile.Protocol
public import Dmi.Watch.Alternatives

/-!
Puts marked macros in the place of a file's own. The file is elaborated once more, apart, with its
alternatives marked. That gives each macro and elaborator the name that it has for the theorems,
whether they import the file or hold its text, so one can stand in for the other.
-/

public section
open Lean Elab
namespace Dmi

/-- What a file gives when it is elaborated with its alternatives marked. -/
structure MarkedMacros where
  alternatives : Array Watch.Alternative
  /-- The constants that it declares. -/
  declared : NameSet
  macros : NameMap Macro
  tactics : NameMap Tactic.Tactic
  terms : NameMap Term.TermElab

/-- The state after all commands from `place` on, and with `mark` set their alternatives. -/
private partial def Place.readRest (place : Place) (mark : Bool)
    (found : Array Watch.Alternative := #[]) :
    BaseIO (Command.State × Array Watch.Alternative) := do
  let { stx, .. } := place.command
  if Parser.isTerminalCommand stx then return (place.state, found)
  let (stx, more) :=
    if mark then Watch.markAlternatives ⟨place.input.fileMap, 0⟩ stx else (stx, #[])
  let run ← { place with command.stx := stx }.run
  (place.below run.step.state).readRest mark (found ++ more)

/-- The values of those of `names` that have the type `typeName`, which must be `α`. -/
private unsafe def valuesOfType (α : Type) (typeName : Name) (env : Environment)
    (names : Array Name) : NameMap α :=
  names.foldl (init := {}) fun values name =>
    match env.evalConstCheck α {} typeName name with
    | .ok value => values.insert name value
    | .error _ => values

/-- Elaborates the file with marks. Its proofs are left out, since no macro can depend on one. -/
def MacroFile.mark (file : MacroFile) (opener : Opener) : IO MarkedMacros := do
  let opener ← file.moduleName.elim (pure opener) fun name =>
    return { opener with
      setup.name := name.toName, setup.isModule := false, imported := ← Std.Mutex.new {} }
  let top ← match ← (opener.open file.above "").run with
    | .ok top => pure top
    | .error error => throw (.userError error.text)
  let top := { top with state := withOption top.state `debug.proofAsSorry true }
  let (above, _) ← top.readRest (mark := false)
  let input := inputOf file.text opener.fileName
  let (_, parser, _) ← Parser.parseHeader input
  let ({ env, .. }, alternatives) ←
    (Place.new input above top.checker parser).readRest (mark := true)
  let names := env.toKernelEnv.constants.foldStage2 (s := #[]) fun names name _ =>
    if above.env.toKernelEnv.contains name then names else names.push name
  return {
    alternatives, declared := .ofArray names
    macros := unsafe valuesOfType Macro ``Macro env names
    tactics := unsafe valuesOfType Tactic.Tactic ``Tactic.Tactic env names
    terms := unsafe valuesOfType Term.TermElab ``Term.TermElab env names }

/-- Gives each entry of `table` that is named in `values` its value there, `scoped` ones too. -/
private def replaceValues (table : KeyedDeclsAttribute α) (values : NameMap α)
    (env : Environment) : Environment :=
  if values.isEmpty then env else
  let isNamed (entry : KeyedDeclsAttribute.AttributeEntry α) := values.contains entry.declName
  let replace (entry : KeyedDeclsAttribute.AttributeEntry α) :=
    { entry with value := values.getD entry.declName entry.value }
  table.ext.ext.modifyState (asyncMode := .local) env fun scopes => { scopes with
    stateStack := scopes.stateStack.modifyHead fun scope => { scope with
      state.table := SMap.fold (m := scope.state.table) (init := scope.state.table)
        fun table kind entries =>
          if entries.any isNamed then table.insert kind (entries.map replace) else table }
    scopedEntries.map := scopes.scopedEntries.map.fold (init := scopes.scopedEntries.map)
      fun map space entries =>
        if entries.any isNamed then map.insert space (entries.map replace) else map }

/-- The environment with the marked macros and elaborators in the place of the file's own. -/
def MarkedMacros.install (marked : MarkedMacros) (env : Environment) : Environment :=
  env |> replaceValues macroAttribute marked.macros
    |> replaceValues Tactic.tacticElabAttribute marked.tactics
    |> replaceValues Term.termElabAttribute marked.terms

end Dmi
