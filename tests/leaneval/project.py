"""Small projects to render, with holes and spans marked in their text."""

import contextlib
import json
import re
from pathlib import Path

from harness.leaneval import generate, parse_request

CASES = Path(__file__).parent.parent / "cases" / "leaneval"
MARK = re.compile(r"⟦([^|⟧]*)\||⟧")


def render_case(case):
    with contextlib.chdir(CASES / case):
        return generate(parse_request(Path("request.json").read_bytes())).files


def unmark(marked):
    """The text, and the (line, text before the column) of both ends of each `⟦name|…⟧`."""
    lines, ranges, opened = [""], {}, []
    for index, piece in enumerate(MARK.split(marked)):
        if index % 2 == 0:
            first, *others = piece.split("\n")
            lines[-1] += first
            lines += others
        elif piece is not None:
            opened.append((piece, (len(lines) - 1, lines[-1])))
        else:
            name, start = opened.pop()
            ranges[name] = (start, (len(lines) - 1, lines[-1]))
    return "\n".join(lines), ranges


def write(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode())


def problem(root, marked, holes, *, module="Main", references=None):
    """Write a module and its `.ilean`; `holes` gives the fields that differ from a plain theorem's."""
    source, ranges = unmark(marked)
    decls = {
        name: [n for line, before in ends for n in (line, len(before.encode("utf-16-le")) // 2)]
        for name, ends in ranges.items()
    }
    mentioned = {json.dumps({"c": {"m": m, "n": name}}): {} for name, m in (references or {}).items()}
    metadata = json.dumps({"decls": decls, "references": mentioned})
    write(root, {f"{module}.lean": source, f".lake/build/lib/lean/{module}.ilean": metadata})
    resolved = [
        {
            "declarationName": name,
            "module": module,
            "startLine": ranges[name][0][0] + 1,
            "startColumn": len(ranges[name][0][1]),
            "endLine": ranges[name][1][0] + 1,
            "endColumn": len(ranges[name][1][1]),
            "kind": "theorem",
            **fields,
        }
        for name, fields in holes.items()
    ]
    return {
        "id": module.lower(),
        "title": "A title",
        "group": "formalization-evaluation",
        "status": "active",
        "visible": True,
        "statementRevision": 1,
        "tags": [],
        "moduleName": module,
        "holes": list(holes),
        "submitter": "Tests",
        "moduleContent": source,
        "resolvedHoles": resolved,
    }


def request(root, *problems, **fields):
    return {
        "schemaVersion": 1,
        "contextRoot": str(root),
        "leanToolchain": "leanprover/lean4:v4.33.0",
        "mathlib": {"name": "mathlib", "git": "https://example.org/mathlib.git", "rev": "main"},
        "templates": {"workspaceTest": ""},
        "problems": list(problems),
        **fields,
    }


def respond(document):
    """The files of the last problem, by path."""
    return {file.path: file.content for file in generate(parse_request(json.dumps(document).encode())).files}


def render(root, marked, holes=None, **options):
    return respond(request(root, problem(root, marked, holes or {"t": {}}, **options)))
