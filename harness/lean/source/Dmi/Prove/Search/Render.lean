module

public import Dmi.Prove.Search.Script

/-! The text of a script, laid out as a person would. -/

namespace Dmi.Search
open Lean

/-- The width at which lines break. It leaves room for the proof's own indentation. -/
def width := 96

def lines (items : Array Format) : Format := Format.joinSep items.toList "\n"

def Step.format (step : Step) : Format :=
  if step.rules.isEmpty then step.text else
    let rules := Format.joinSep (step.rules.toList.map Format.text) ("," ++ .line)
    let location := if step.location.isEmpty then "" else " " ++ step.location
    .fill (.nest 2 f!"{spaced #[step.tactic, step.options]} [{rules}]{location}")

/-- Whether the case's variables need their names. `rename_i` counts from the last inaccessible
variable, so they also do when any later case renames. -/
partial def needsNames (case : Case) (script : Script) : Bool :=
  !case.names.isEmpty && (case.names.any script.mentions || renames script)
where renames (script : Script) : Bool :=
  script.cases.any fun (case, next) =>
    renames next || (script.step.naming matches .afterwards | .tags) && needsNames case next

/-- The names for `rename_i` or `next`, with `_` for those that go unused. -/
def usedNames (case : Case) (script : Script) : String :=
  if needsNames.renames script then spaced case.names else
    let names := case.names.map fun name => if script.mentions name then name else "_"
    spaced (names.toList.dropWhile (· == "_")).toArray

/-- `head => body`, on one line if the body is one step and fits. -/
def alternative (head : String) (body : Array Format) : Format :=
  if body.size == 1 && !(body[0]!.pretty width).contains '\n' then
    .group (.nest 2 (head ++ " =>" ++ .line ++ body[0]!))
  else .nest 2 (head ++ " =>\n" ++ lines body)

/-- The script's steps in a row, if it treats all the cases of each step alike. -/
partial def chain? (script : Script) : Option (List Step) := do
  let some (_, first) := script.cases[0]? | return [script.step]
  guard (script.step.naming != .intro)
  let rest ← chain? first
  guard (rest.all (!·.text.contains '\n'))
  guard (script.cases.all fun (case, next) => !needsNames case next && chain? next == some rest)
  return script.step :: rest

mutual

/-- The tactics of the script, one after another. -/
partial def tactics (script : Script) : Array Format := Id.run do
  let { step, cases } := script
  unless step.before.isEmpty do
    return step.before.map Format.text ++ tactics { script with step.before := #[] }
  if cases.isEmpty then return #[step.format]
  if step.naming == .intro then
    return #[f!"intro {spaced cases[0]!.1.names}"] ++ tactics cases[0]!.2
  if let #[(case, next)] := cases then return #[step.format] ++ renamed case next
  if let some steps := chain? script then
    return #[.group (.nest 2 (Format.joinSep (steps.map (·.format)) (" <;>" ++ .line)))]
  if step.naming != .afterwards then return #[lines (#[f!"{step.format} with"] ++ branches script)]
  return #[step.format] ++ cases.map fun (case, next) =>
    if needsNames case next then alternative s!"next {usedNames case next}" (tactics next)
    else .nest 2 ("· " ++ lines (tactics next))

partial def renamed (case : Case) (script : Script) : Array Format :=
  (if needsNames case script then #[f!"rename_i {usedNames case script}"] else #[]) ++
    tactics script

/-- The alternatives after `with`. Those that share the commonest proof become one `| _`. -/
partial def branches (script : Script) : Array Format :=
  let shared := script.cases.map fun (case, next) =>
    if needsNames case next then none else chain? next
  let common := shared.foldl (init := none) fun best steps =>
    if steps.isSome && shared.count steps > max 1 (if best.isSome then shared.count best else 0)
    then steps else best
  let (rest, own) := (script.cases.zip shared).partition fun (_, steps) =>
    common.isSome && steps == common
  let own := own.map fun ((case, next), _) =>
    if script.step.naming == .fields then
      alternative (spaced (#["|", case.tag] ++ case.names)) (tactics next)
    else if script.step.naming == .implicitFields && needsNames case next then
      alternative (spaced (#[s!"| @{case.tag}"] ++ case.names)) (tactics next)
    else alternative s!"| {case.tag}" (renamed case next)
  own ++ (rest.take 1).map fun ((_, next), _) => alternative "| _" (tactics next)

end

/-- The text of a script that proves the case, unindented and without `by`. -/
public def Script.render (script : Script) (case : Case) : String :=
  (lines (renamed case script)).pretty width

/-- The text with every line moved right by two columns. -/
public def indent (text : String) : String := "  " ++ text.replace "\n" "\n  "

end Dmi.Search
