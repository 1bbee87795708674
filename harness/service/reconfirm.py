"""Have the project's Lean compile a buffer with edits that were offered for an earlier text of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.attempts.additions import has_copied_helpers
from harness.attempts.confirming import Change, Confirmer, Module
from harness.attempts.dependants import ImportGraph
from harness.attempts.lake import Project
from harness.attempts.setup import Setup
from harness.attempts.setups import Setups
from harness.attempts.sources import Source, as_lean_reads, read_lean
from harness.scoring.limits import Limits
from harness.text.lines import Edit, Lines, Replacement, replaced


async def refusal_of(
    text: str,
    path: Path,
    edits: Sequence[Edit],
    limits: Limits,
    buffers: Mapping[Path, str],
    *,
    declares: bool,
) -> str:
    """A sentence, or nothing if the edits bring no new error. `buffers` has the editor's open files.

    `declares` is as in `Change`.
    """
    source = Source(path.name, as_lean_reads(text))
    lines = Lines(source.text)
    replacements = tuple(Replacement(*lines.offsets(it.span), as_lean_reads(it.new_text)) for it in edits)
    edited = replaced(source.text, replacements)
    setup = await Setups().for_source(source, path, edited)
    is_copying = has_copied_helpers(edited) and not has_copied_helpers(source.text)
    if is_copying and (holder := _holder_of_copy(setup, buffers)):
        return (
            f"{holder.name} has the project's one copy of the tactic, and a second would clash with it. "
            "Move it into a module of its own, and import that."
        )
    change = Change(
        Module(path.name, source.text, setup), replacements, (0, len(source.text)), declares=declares
    )
    confirmer = Confirmer(limits.memory_mb, Project(setup.root) if setup.root else None, thorough=False)
    return (await confirmer.refused([change], jointly=False)).get(change, "")


def _holder_of_copy(setup: Setup, buffers: Mapping[Path, str]) -> Path | None:
    if setup.root is None:
        return None
    typed = {path.resolve(): text for path, text in buffers.items()}
    others = (it for it in ImportGraph(setup).files.values() if it != setup.file)
    return next((it for it in others if has_copied_helpers(typed.get(it.resolve()) or read_lean(it))), None)
