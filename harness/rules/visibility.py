"""What is still open, or already out of sight, where the judge's goals stand."""

from collections.abc import Iterator
from itertools import islice

from harness.profiles.challenge import TACTIC
from harness.rules.findings import MOST_PER_CODE, Finding
from harness.rules.source import Source
from harness.rules.tactics import TacticDeclaration


def open_namespaces(source: Source) -> Iterator[Finding]:
    for keyword, kind in {scope.keyword: scope.kind for scope in source.scopes.stack}.items():
        if kind == "namespace":
            message = (
                "This namespace is never closed, so the judge's theorems get other names and no goal is "
                "counted. Close it with `end` and its name."
            )
            yield source.flag(keyword, keyword + 1, "open-namespace", "error", message)
        elif kind == "mutual":
            message = (
                "This `mutual` block is never closed, so it swallows the judge's theorems and no goal is "
                "counted. Close it with `end`."
            )
            yield source.flag(keyword, keyword, "open-namespace", "error", message)


def unreachable_tactic(source: Source) -> Iterator[Finding]:
    tactics = source.tactics
    if not tactics.main:
        return
    meanings = tactics.meanings()
    own = [each for each in meanings if each.name == TACTIC]
    lost = "so the judge's goals cannot use it and none is closed."
    if hidden := _all_hidden(tactics.main, source) or _all_hidden(own, source):
        for modifier in hidden:
            message = (
                f"`{TACTIC}` is {_why_hidden(source, modifier)}, {lost} Remove `{source.tokens[modifier]}`."
            )
            yield source.flag(modifier, modifier, "unreachable-tactic", "error", message)
        return
    atom = tactics.main[0].atom
    if all(each.needs_argument for each in tactics.main):
        message = f"The judge gives `{TACTIC}` no argument, so every goal has an error. Make it optional."
        yield source.flag(atom, atom, "unreachable-tactic", "error", message)
    elif not own and not _may_have_other_meaning(source):
        message = f"`{TACTIC}` has a syntax but no meaning, {lost} Add `macro_rules` for it."
        yield source.flag(atom, atom, "unreachable-tactic", "error", message)
    elif not source.vocabulary.isdisjoint(["local", "scoped"]):
        yield from _hidden_helpers(meanings, source)


def _hidden_helpers(meanings: list[TacticDeclaration], source: Source) -> Iterator[Finding]:
    """A macro is expanded where the goal stands, so the tactics it calls must be in sight there too."""
    unvisited: dict[str, list[TacticDeclaration]] = {}
    for meaning in meanings:
        unvisited.setdefault(meaning.name, []).append(meaning)
    called = [unvisited.pop(TACTIC, [])]
    for helper in islice(called, MOST_PER_CODE):
        for modifier in _all_hidden(helper, source):
            message = (
                f"`{TACTIC}` calls this tactic, which is {_why_hidden(source, modifier)}, so the call fails "
                f"in the judge's goals. Remove `{source.tokens[modifier]}`."
            )
            yield source.flag(modifier, modifier, "unreachable-tactic", "warning", message)
        for meaning in helper:
            words = source.tokens[meaning.body.start : meaning.body.stop]
            called += [unvisited.pop(word) for word in words if word in unvisited]


def _all_hidden(declarations: list[TacticDeclaration], source: Source) -> list[int]:
    """Their modifiers, if not one of the declarations is in sight."""
    modifiers = []
    for declaration in declarations[:MOST_PER_CODE]:
        if (modifier := _hiding_modifier(declaration, source)) is None:
            return []
        modifiers.append(modifier)
    return modifiers


def _hiding_modifier(declaration: TacticDeclaration, source: Source) -> int | None:
    """The `local` or `scoped` that keeps a declaration from the goals."""
    scopes, modifier = source.scopes, declaration.keyword - 1
    scope = scopes.around.get(declaration.keyword)
    match source.token(modifier):
        case "local" if scope and scope.closed:
            return modifier
        case "scoped" if scope:
            opens = (each for each in scopes.opens if each.form in ("all", "scoped", "hiding"))
            return (
                None if scope.innermost_namespace and scopes.reaches(scope.namespace(), opens) else modifier
            )
    return None


def _why_hidden(source: Source, modifier: int) -> str:
    if source.tokens[modifier] == "local":
        return "local to a section or namespace that has ended"
    return "scoped, and its namespace is not open at the end of the file"


def _may_have_other_meaning(source: Source) -> bool:
    """A meaning can also be attached by the syntax's name, or by a rule that we cannot read."""
    first = source.tactics.main[0]
    header = source.tokens[first.keyword : first.atom]
    return ":=" in header or any(TACTIC[1:] in token for token in source.vocabulary)
