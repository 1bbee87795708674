"""What the libraries say of some names, asked of a Lean that imports none of the workspace's modules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from harness.errors import UserError
from harness.lean.access import Access
from harness.lean.one_shot import run_once
from harness.leaneval.holes.driver import Comparison
from harness.leaneval.holes.plain.compiling import messages_in, search_variable
from harness.leaneval.holes.plain.constants import Parts
from harness.leaneval.holes.sources import BuildError
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import Allowance
from harness.toolchain import Lean

# A private name cannot be typed, so a name comes as its components: strings and numbers.
_COMMAND = """\
open Lean in
macro "#dmi_axioms" parts:(str <|> num)* : command => do
  let name := parts.foldl (init := Name.anonymous) fun above part =>
    if let some text := part.raw.isStrLit? then .str above text else .num above part.raw.toNat
  if ← Macro.hasDecl name then `(#print axioms $(mkCIdent name)) else `(#print "absent")
"""
_ANSWER = re.compile(r"absent|'.*' (?:does not depend on any axioms|depends on axioms: \[(.*)\])", re.S)


@dataclass(frozen=True)
class Imported:
    axioms: Mapping[str, list[str]]
    """Of each name that the libraries declare."""
    empty_module: bytes
    """An .olean that imports the libraries, and declares nothing."""


async def ask_libraries(
    lean: Lean, comparison: Comparison, names: Mapping[str, Parts], allowance: Allowance
) -> Imported:
    libraries = dict.fromkeys([*comparison.trusted, *comparison.also_imported])
    head = "".join(f"import {it}\n" for it in libraries) + _COMMAND
    questions = "".join(f"#dmi_axioms {' '.join(map(_literal, it))}\n" for it in names.values())
    access = Access(comparison.search_path, variables=(search_variable(comparison.search_path),))
    with scratch_folder() as folder:
        (folder / "Axioms.lean").write_bytes((head + questions).encode())
        command = [str(lean.executable), "--json", "-Dpp.fullNames=true", "-o", "Axioms.olean", "Axioms.lean"]
        finished = await run_once(
            command, folder, access=access, seconds=allowance.seconds, memory_mb=allowance.memory_mb
        )
        if finished.status is None:
            file = comparison.solution[-1].source.file
            raise BuildError(file, f"The search for its axioms was stopped for {finished.stopped_for}.")
        messages = messages_in(finished.output)
        said = {it.pos.line: it.data.strip() for it in messages if it.severity == "information"}
        lines = range(first := head.count("\n") + 1, first + len(names))
        answers = [answer for line in lines if (answer := _ANSWER.fullmatch(said.get(line, "")))]
        if finished.status != 0 or len(answers) != len(names):
            cause = next((it.data for it in messages if it.severity == "error"), finished.output[-600:])
            raise UserError(f"Lean {lean.version} did not list the axioms of the imports: {cause}")
        empty_module = (folder / "Axioms.olean").read_bytes()
    axioms = {
        name: [it.strip() for it in answer[1].split(",")] if answer[1] else []
        for name, answer in zip(names, answers, strict=True)
        if answer[0] != "absent"
    }
    return Imported(axioms, empty_module)


def _literal(part: str | int) -> str:
    if isinstance(part, int):
        return str(part)
    return '"' + re.sub(r'[\x00-\x1f"\\]', lambda it: f"\\x{ord(it[0]):02x}", part) + '"'
