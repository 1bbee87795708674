"""Signs of an edit to a trusted file, for a workspace whose handed-out copy cannot be had.

Each compares the file with what LeanEval's generator writes, and gives its name and the difference.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from harness.errors import UserError
from harness.leaneval.holes.layout import SUBMISSION, Workspace, read_data
from harness.leaneval.names import basename, lies_under
from harness.leaneval.signature import body_marker
from harness.profiles.leaneval import USUAL_AXIOMS
from harness.text.header import header_of, imports_anywhere
from harness.text.phrases import some_of
from harness.text.tokens import Tokens

Sign = tuple[str, str]
# The generator adds `@[reducible] noncomputable` to a definition's hole.
_ADDED_TO_HOLES = frozenset(["@[", "reducible", ",", "]", "noncomputable"])
_EASES_A_PROOF = re.compile(r"(?i)max[A-Z]|threshold|tstack|^-s|autoImplicit=true")


class _ListedHole(msgspec.Struct):
    name: str
    basename: str
    body: str


class _Listing(msgspec.Struct):
    holes: list[_ListedHole]


def edited_statements(workspace: Workspace) -> Iterator[Sign]:
    challenge, solution = (workspace.trusted.get(it, "") for it in ("Challenge.lean", "Solution.lean"))
    if challenge and solution and (difference := _beyond_delegation(workspace, challenge, solution)):
        yield "Solution.lean", difference
    listed = _listed_holes(workspace)
    if listed and (unusual := sorted(set(workspace.config.permitted_axioms) - USUAL_AXIOMS)):
        yield "config.json", f"permits {some_of(unusual)}, which no generated workspace does"
    checked = set(map(basename, workspace.config.holes))
    for hole in listed:
        if basename(hole.name) not in checked:
            yield "config.json", f"leaves out `{hole.name}`, which holes.json lists"
        for file, text in (("Challenge.lean", challenge), ("Solution.lean", solution)):
            if _lacks(text, hole):
                yield file, f"does not state `{hole.name}` as holes.json does"


def edited_lakefile(workspace: Workspace) -> Iterator[Sign]:
    if workspace.lakefile.test_driver != "workspace_test":
        return
    for library in workspace.lakefile.libraries:
        options, arguments = workspace.lakefile.settings(library.name)
        # Lean's default is not the generator's.
        written = [f"{name}={str(it).lower()}" for name, it in {"autoImplicit": True, **options}.items()]
        for setting in filter(_EASES_A_PROOF.search, [*written, *arguments]):
            yield "lakefile.toml", f"gives Lean `{setting}`, which no generated workspace does"


def _beyond_delegation(workspace: Workspace, challenge: str, solution: str) -> str | None:
    """A generated solution is a part of the challenge, with each hole passed on to the submission."""
    asked, given = Tokens(challenge), Tokens(solution)
    imports = list(imports_anywhere(given))
    known = {SUBMISSION, *(it.module for it in imports_anywhere(asked))}
    if added := [it.module for it in imports if it.module not in known]:
        return f"imports {added[0]}, which the challenge does not"
    remaining = map(asked.written, range(len(asked.tokens)))
    delegated = set()
    index = given.index_at(max([header_of(solution).end, *(it.end for it in imports)]))
    while index < len(given.tokens):
        if delegation := _delegation_at(given, index, asked):
            delegated.add(basename(delegation[0]))
            index = delegation[1]
        elif given.tokens[index] in _ADDED_TO_HOLES or given.written(index) in remaining:
            index += 1
        else:
            return f"has text of its own on line {given.position(given.starts[index])[0]}"
    kept = [it for it in workspace.config.holes if basename(it) not in delegated]
    return f"does not take `{kept[0]}` from {SUBMISSION}.lean" if kept else None


def _delegation_at(tokens: Tokens, index: int, challenge: Tokens) -> tuple[str, int] | None:
    """The name in `:= by exact Submission.name x y`, and the token after its arguments."""
    if tokens.tokens[index] != ":=":
        return None
    index += 1 + (tokens.token(index + 1) == "by")
    variables = challenge.vocabulary | {"_"}
    # Our own export names the binders that have no name.
    if tokens.token(index) == "rename_i":
        start = index = index + 1
        while tokens.token(index) and not tokens.begins_line(index):
            index += 1
        variables = variables.union(tokens.tokens[start:index])
    for word in ("exact", "@"):
        index += tokens.token(index) == word
    if not lies_under(name := tokens.written(index), SUBMISSION):
        return None
    index += 1
    if tokens.tokens[index : index + 2] == [".", "{"]:
        index = tokens.after(index + 1)
    while tokens.token(index) in variables and tokens.tokens[index] != ";" and not tokens.begins_line(index):
        index += 1
    return name, index


def _listed_holes(workspace: Workspace) -> list[_ListedHole]:
    """holes.json has each hole as the benchmark states it."""
    with suppress(UserError):
        return read_data(workspace.root / "holes.json", _Listing, workspace.trusted.get("holes.json")).holes
    return []


def _lacks(text: str, hole: _ListedHole) -> bool:
    marker = body_marker(hole.body)
    named = re.search(rf"\b(?:theorem|def|instance|abbrev)\s+{re.escape(hole.basename)}(?![\w'])", hole.body)
    if not (marker and named):
        return False
    return "".join(hole.body[named.start() : marker.position].split()) + ":=" not in "".join(text.split())
