"""The layout for several holes, or a definition: each file is an edited copy of the whole module."""

import re
from collections.abc import Iterator

from harness.leaneval.generator.context import closers, scopes_at_holes
from harness.leaneval.generator.delegation import delegation
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.markers import strip_markers
from harness.leaneval.generator.module import Module
from harness.leaneval.generator.support import DEPS_IMPORT, challenge_deps, reported_support, shared_support
from harness.leaneval.generator.workarounds.namespaces import openable
from harness.leaneval.generator.workarounds.unlisted import place_unlisted
from harness.leaneval.names import basename, proper_prefixes, suffixes
from harness.leaneval.text import WHITESPACE, comments, header, uncommented, with_final_newline, words
from harness.text.lines import Replacement, replaced

_REDUCIBLE_ATTRIBUTE = re.compile(r"[ \t\r]*+attribute \[(?:instance_)?reducible\]")


def render_multi(module: Module) -> dict[str, str | None]:
    keep = shared_support(module, module.spans) if reported_support(module) else set()
    keep, unlisted = place_unlisted(module, keep)
    deps = challenge_deps(module, keep, unlisted)
    moved = (
        [module.deletion(span) for span in [*module.spans, *unlisted] if span.name in keep] if keep else []
    )
    base = (DEPS_IMPORT if deps else module.imports.header) + "\n"

    def copy(edits: list[Replacement]) -> str:
        text = _without_moved_targets(replaced(module.source, edits), keep)
        return strip_markers(text, set(module.imports.local))

    def importing(text: str, line: str) -> str:
        """`text` with the import `line`, and that of ChallengeDeps if there is one."""
        lines = line + (DEPS_IMPORT if deps else "")
        end = header(text).import_end
        return text[:end] + lines + text[end:] if end else base + lines + text

    challenge = copy(moved)
    starts_with_import = challenge.lstrip(WHITESPACE).startswith("import ")
    return {
        "Challenge.lean": with_final_newline(
            importing(challenge, "") if starts_with_import else base + challenge
        ),
        "Solution.lean": importing(copy([*moved, *_delegations(module)]), "import Submission\n"),
        "Submission.lean": _in_namespace(
            importing(challenge, "import Submission.Helpers\n"), module, keep, deps
        ),
        "ChallengeDeps.lean": deps,
    }


def _delegations(module: Module) -> list[Replacement]:
    holes = sorted(module.holes, key=lambda hole: hole.span)

    def with_scopes(*, mutual: bool) -> list[Replacement]:
        return [
            Replacement(hole.span.start, hole.span.end, delegation(hole, scopes.variables))
            for hole, scopes in zip(holes, scopes_at_holes(module, holes, mutual=mutual), strict=True)
        ]

    try:
        return with_scopes(mutual=False)
    except GeneratorError:
        # The `end` of a mutual block may have hidden a variable that a hole takes.
        return with_scopes(mutual=True)


def _without_moved_targets(text: str, keep: set[str]) -> str:
    """Lean does not let a file change the reducibility of a definition that it imports."""
    if not keep or "reducible]" not in text:
        return text
    moved = {suffix for name in keep for suffix in suffixes(name)}
    lines = text.split("\n")
    for index, code in enumerate(uncommented(text).split("\n")):
        if found := _REDUCIBLE_ATTRIBUTE.match(code):
            targets = words(code[found.end() :])
            others = [target for target in targets if target not in moved]
            if others != targets:
                lines[index] = " ".join([found[0], *others]) if others else ""
    return "\n".join(lines)


def _in_namespace(text: str, module: Module, keep: set[str], deps: str | None) -> str:
    import_end, body_start = header(text)
    wanted: dict[str, str] = {}
    for name in _namespaces_to_open(text[body_start:], module, keep):
        wanted.setdefault(name.removeprefix("_root_."), name)
    opens, declarations = openable(list(wanted.values()), module, keep, deps or "")

    # Upstream splits after a doc comment too, which parts it from its declaration.
    starts = (import_end + start for start, _ in comments(text[import_end:body_start]))
    split = next((start for start in starts if text.startswith("/--", start)), body_start)
    body = with_final_newline(text[split:])
    opened = "".join(f"open {name}\n" for name in opens)
    head = text[:split] + declarations
    return f"{head}\nnamespace Submission\n\n{opened}{body}\n{closers(body)}end Submission\n"


def _namespaces_to_open(body: str, module: Module, keep: set[str]) -> Iterator[str]:
    """Inside `namespace Submission`, the module's own `namespace` commands no longer expose these."""
    for name in [*sorted(keep), *sorted(module.hole_names if module.imports.local else ())]:
        yield from (f"_root_.{prefix}" for prefix in proper_prefixes(name))
    own = basename(module.name)
    depth = 0
    for line in body.split("\n"):
        line = line.lstrip(WHITESPACE)
        if line.startswith("namespace "):
            if depth == 0:
                yield from (name for name in words(line)[1:2] if name != own)
            depth += 1
        elif line == "end" or line.startswith("end "):
            depth -= 1
