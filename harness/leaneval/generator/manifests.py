"""The files of a workspace that are not Lean."""

import re
from collections.abc import Iterable

from harness.leaneval.generator.contract import Pin, Problem, to_json
from harness.leaneval.generator.markers import strip_markers
from harness.leaneval.generator.module import Module
from harness.leaneval.names import basename
from harness.leaneval.text import trim

_TOML_ESCAPES = {code: f"\\u{code:04x}" for code in [*range(0x20), 0x7F]} | str.maketrans(
    {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}
)
_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>~#$|]|&#?\w+;|(?<![^\W_])_|_(?![^\W_])|^(?:[-+=]|\d+[.)])")

_INSTRUCTIONS = """\
## How to solve it

Work in `Submission.lean` and in modules of your own under `Submission/`.
`Challenge.lean` and `Solution.lean` are trusted, like `ChallengeDeps.lean` if present: do not edit them.

You may import more, but widening the imports can change what the statement means.
`lake build Solution` must still pass.

`lake test` runs comparator, which it finds on `PATH` or through `COMPARATOR_BIN`.
"""


def lakefile(name: str, packages: Iterable[Pin], *, with_deps: bool) -> str:
    libraries = ["ChallengeDeps"] * with_deps + ["Challenge", "Solution", "Submission"]
    paragraphs = [
        f'name = {_toml(name)}\ntestDriver = "workspace_test"\n'
        'defaultTargets = ["Challenge", "Solution", "Submission"]',
        "[leanOptions]\nautoImplicit = false",
        *(
            f"[[require]]\nname = {_toml(p.name)}\ngit = {_toml(p.git)}\nrev = {_toml(p.rev)}"
            for p in packages
        ),
        *(f'[[lean_lib]]\nname = "{library}"' for library in libraries),
        '[[lean_exe]]\nname = "workspace_test"\nroot = "WorkspaceTest"',
    ]
    return "\n\n".join(paragraphs) + "\n"


def config(module: Module, *, single: bool) -> str:
    holes = sorted(module.holes, key=lambda hole: hole.span.start)
    theorems = [hole.name for hole in holes if hole.resolved.kind == "theorem"]
    definitions = [hole.name for hole in holes if hole.resolved.kind != "theorem"]
    return to_json(
        {
            "challenge_module": "Challenge",
            "solution_module": "Solution",
            "theorem_names": [basename(theorems[0])] if single else theorems,
            "permitted_axioms": ["propext", "Quot.sound", "Classical.choice"],
            "enable_nanoda": False,
            **({"definition_names": definitions} if definitions else {}),
        }
    )


def holes(problem: Problem, module: Module) -> str:
    described = [
        {
            "name": hole.name,
            "basename": basename(hole.name),
            "kind": hole.resolved.kind,
            "body": trim(strip_markers(hole.text)),
        }
        for hole in module.holes
    ]
    return to_json({"id": problem.id, "module": module.name, "holes": described})


def readme(problem: Problem, *, single: bool) -> str:
    facts = {
        "Problem": _code(problem.id),
        "Group": problem.group,
        "Status": problem.status,
        "Visible": "yes" if problem.visible else "no",
        "Statement revision": str(problem.statement_revision),
        "Tags": ", ".join(map(_code, problem.tags)) or "none",
        "Submitter": _prose(problem.submitter),
    }
    paragraphs = [f"# {_prose(problem.title)}", "\n".join(f"- {key}: {fact}" for key, fact in facts.items())]
    sections = {
        "Notes": problem.notes,
        "Source": problem.source,
        "Informal solution": problem.informal_solution,
    }
    for heading, text in sections.items():
        if text and text.strip():
            paragraphs += [f"## {heading}", _paragraph(text.strip())]
    if not single:
        paragraphs += [
            "## Holes\n\nAll of these must be filled, inside `namespace Submission`:",
            "\n".join(f"- {_code(hole.declaration_name)} ({hole.kind})" for hole in problem.resolved_holes),
        ]
    return "\n\n".join([*paragraphs, _INSTRUCTIONS])


def _toml(text: str) -> str:
    return f'"{text.translate(_TOML_ESCAPES)}"'


def _paragraph(text: str) -> str:
    """Markdown that shows `text` as it is."""
    if len(text.splitlines()) == 1:
        return _prose(text)
    fence = "``" + _fence(text)
    return f"{fence}text\n{text}\n{fence}"


def _prose(text: str) -> str:
    return _code(text) if _MARKDOWN_SYNTAX.search(text) else " ".join(text.splitlines())


def _code(text: str) -> str:
    fence, padding = _fence(text), " " if "`" in text else ""
    return f"{fence}{padding}{' '.join(text.splitlines())}{padding}{fence}"


def _fence(text: str) -> str:
    return "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
