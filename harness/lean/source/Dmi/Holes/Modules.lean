module
public import Dmi.Core.Commands
public import Dmi.Holes.Protocol
import Dmi.Check.Dependencies
import Dmi.Holes.Export
import Lean.DeclarationRange

/-! Compiles one module of a workspace. Unlike `lean`, it writes the .olean even after an error. -/

open Lean Elab
namespace Dmi

/-- The set of `modules` and of all that they import, transitively. -/
def withTheirImports (env : Environment) (modules : Array Name) : NameSet := Id.run do
  let mut found := NameSet.ofArray modules
  -- A module is listed after those that it imports.
  for name in env.header.moduleNames.reverse, data in env.header.moduleData.reverse do
    if found.contains name then found := data.imports.foldl (·.insert ·.module) found
  return found

/-- The declarations that `roots` rest on, but for those of `trusted` and their imports. -/
def declarationsBeyond (env : Environment) (trusted roots : Array Name) : Array Declaration :=
  let trusted := withTheirImports env trusted
  let isTrusted := env.header.moduleNames.map trusted.contains
  let find? (name : Name) := do
    guard !((env.getModuleIdxFor? name).any (isTrusted[·.toNat]!))
    declarationOf? env.toKernelEnv name
  (dependenciesBy find? roots).map (·.declaration)

def firstErrors (messages : Array Message) : BaseIO (Array LeanError) :=
  return (← outputOf (errorsOf messages)).errors

/-- The constants that the text itself names, each with the first error of its command. -/
def declaredIn (env : Environment) (input : Parser.InputContext)
    (failed : Array (Parsed × LeanError)) : Array Declared :=
  env.toKernelEnv.constants.foldStage2 (s := #[]) fun found name _ => Id.run do
    let some { range, selectionRange } := declRangeExt.find? env name | return found
    let start := input.fileMap.ofPosition range.pos
    let error := failed.find? fun (command, _) => command.start ≤ start && start < command.next.pos
    found.push {
      name, range := .between range.pos range.endPos 0, error := error.map (·.2)
      nameRange := .between selectionRange.pos selectionRange.endPos 0 }

public def compileModule (request : CompileModule) : IO ModuleCompiled := do
  let input := inputOf request.text request.path
  let (imported, place, messages) ← importHeader input request.options.toOptions request.name
  let errors ← firstErrors messages
  unless errors.isEmpty do return { errors, declared := #[], declarations := none }
  let (_, steps) ← elaborateRest input imported place
  let steps := steps.take (steps.findIdx (Parser.isTerminalCommand ·.command.stx) + 1)
  let errors ← steps.mapM fun step => do firstErrors (← step.messages)
  let env := (steps.back?.map (·.state)).getD imported |>.env
  let failed := (steps.zip errors).filterMap fun (step, errors) => errors[0]?.map (step.command, ·)
  if let some olean := request.olean then writeModule env olean
  return {
    errors := errors.flatten.take 100, declared := declaredIn env input failed
    declarations := writeDeclarations (declarationsBeyond env request.trusted request.roots) }

end Dmi
