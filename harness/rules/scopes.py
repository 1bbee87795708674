"""Namespaces and sections: what is still open, or already out of sight, when the goals are read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from harness.rules.declarations import TACTIC, Declaration, Tactics
from harness.rules.findings import MOST_PER_CODE, Finding
from harness.rules.source import Source
from harness.text.lexer import split_name


@dataclass(eq=False, slots=True)
class Scope:
    """One level: `namespace A.B` makes two, with the same keyword."""

    kind: str
    keyword: int
    name: str
    parent: "Scope | None"
    in_namespace: bool = False
    closed: bool = False
    failed_end: range | None = None
    """An `end` that was meant for it but has the wrong name, and so closes nothing."""

    def namespace(self) -> list[str]:
        names = []
        scope: Scope | None = self
        while scope:
            if scope.kind == "namespace":
                names.append(scope.name)
            scope = scope.parent
        return names[::-1]


class Scopes:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.stack = [Scope("file", -1, "", None)]
        """After reading, the scopes that the goals land in."""
        self._around: dict[int, Scope] = {}
        for keyword in source.commands:
            self._around[keyword] = self.stack[-1]
            match source.tokens[keyword]:
                case "namespace" | "section" | "mutual" as kind:
                    names = self._name_after(keyword) if kind != "mutual" else []
                    for name in names or ([] if kind == "namespace" else [""]):
                        parent = self.stack[-1]
                        self.stack.append(
                            Scope(kind, keyword, name, parent, parent.in_namespace or kind == "namespace")
                        )
                case "end":
                    self._end(keyword)

    def _name_after(self, keyword: int) -> list[str]:
        source, name = self.source, keyword + 1
        if source.is_name(name) and (source.column(name) > 0 or source.tokens[keyword] == "namespace"):
            return split_name(source.written(name))
        return []

    def _end(self, keyword: int) -> None:
        written = self._name_after(keyword) if self.stack[-1].kind != "mutual" else []
        names = written or [""]
        if len(names) < len(self.stack) and [scope.name for scope in self.stack[-len(names) :]] == names:
            for _ in names:
                self.stack.pop().closed = True
        else:
            self.stack[-1].failed_end = range(keyword, keyword + (2 if written else 1))

    def in_force(self, kind: str) -> list[int]:
        """The `open` or `set_option` commands that still hold when the goals are read."""
        source = self.source
        return [
            keyword
            for keyword, scope in self._around.items()
            if source.tokens[keyword] == kind
            and not scope.closed
            and "in" not in source.tokens[keyword : source.command_around(keyword).stop]
        ]

    def top_level(self, kind: str) -> list[int]:
        """The commands of this kind that are in no namespace."""
        tokens = self.source.tokens
        return [
            keyword
            for keyword, scope in self._around.items()
            if tokens[keyword] == kind and not scope.in_namespace
        ]

    @cached_property
    def _opened(self) -> list[list[str]]:
        """The namespaces whose scoped declarations the goals see, as written after `open`."""
        source = self.source
        names = []
        for keyword in self.in_force("open"):
            index = first = keyword + 2 if source.token(keyword + 1) == "scoped" else keyword + 1
            while source.is_name(index) and source.tokens[index] not in ("hiding", "renaming"):
                index += 1
            if source.token(index) not in ("(", "renaming"):
                names += [source.written(name).removeprefix("_root_.") for name in range(first, index)]
        return [split_name(name) for name in dict.fromkeys(names)]

    def hiding_modifier(self, declaration: Declaration) -> int | None:
        """The `local` or `scoped` that keeps a declaration from the goals."""
        modifier = declaration.keyword - 1
        scope = self._around.get(declaration.keyword)
        match self.source.token(modifier):
            case "local" if scope and scope.closed:
                return modifier
            case "scoped" if scope and not self._is_active(scope.namespace()):
                return modifier
        return None

    def _is_active(self, namespace: list[str]) -> bool:
        current = self.stack[-1].namespace()
        # The lengths of the prefixes of `namespace` that are entered or opened; an `open` may extend any.
        active = {0}
        for wanted, entered in zip(namespace, current, strict=False):
            if wanted != entered:
                break
            active.add(len(active))
        for name in self._opened:
            if name and name[0] in namespace:
                active |= {at + len(name) for at in active if namespace[at : at + len(name)] == name}
        return bool(namespace) and len(namespace) in active


def open_namespaces(scopes: Scopes) -> Iterator[Finding]:
    source = scopes.source
    for keyword, kind in {scope.keyword: scope.kind for scope in scopes.stack}.items():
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


def unreachable_tactic(tactics: Tactics, scopes: Scopes) -> Iterator[Finding]:
    source = tactics.source
    if not tactics.main:
        return
    meanings = tactics.meanings()
    own = [each for each in meanings if each.name == TACTIC]
    lost = "so the judge's goals cannot use it and none is closed."
    if hidden := _all_hidden(tactics.main, scopes) or _all_hidden(own, scopes):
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
    elif not own and not _may_have_other_meaning(tactics):
        message = f"`{TACTIC}` has a syntax but no meaning, {lost} Add `macro_rules` for it."
        yield source.flag(atom, atom, "unreachable-tactic", "error", message)
    elif not source.vocabulary.isdisjoint(["local", "scoped"]):
        yield from _hidden_helpers(meanings, scopes)


def _hidden_helpers(meanings: list[Declaration], scopes: Scopes) -> Iterator[Finding]:
    """A macro is expanded where the goal stands, so the tactics it calls must be in sight there too."""
    source = scopes.source
    unvisited: dict[str, list[Declaration]] = {}
    for meaning in meanings:
        unvisited.setdefault(meaning.name, []).append(meaning)
    called = [unvisited.pop(TACTIC, [])]
    for helper in islice(called, MOST_PER_CODE):
        for modifier in _all_hidden(helper, scopes):
            message = (
                f"`{TACTIC}` calls this tactic, which is {_why_hidden(source, modifier)}, so the call fails "
                f"in the judge's goals. Remove `{source.tokens[modifier]}`."
            )
            yield source.flag(modifier, modifier, "unreachable-tactic", "warning", message)
        for meaning in helper:
            words = source.tokens[meaning.body.start : meaning.body.stop]
            called += [unvisited.pop(word) for word in words if word in unvisited]


def _all_hidden(declarations: list[Declaration], scopes: Scopes) -> list[int]:
    """Their modifiers, if not one of the declarations is in sight."""
    modifiers = []
    for declaration in declarations[:MOST_PER_CODE]:
        if (modifier := scopes.hiding_modifier(declaration)) is None:
            return []
        modifiers.append(modifier)
    return modifiers


def _why_hidden(source: Source, modifier: int) -> str:
    if source.tokens[modifier] == "local":
        return "local to a section or namespace that has ended"
    return "scoped, and its namespace is not open at the end of the file"


def _may_have_other_meaning(tactics: Tactics) -> bool:
    """A meaning can also be attached by the syntax's name, or by a rule that we cannot read."""
    source = tactics.source
    header = source.tokens[tactics.main[0].keyword : tactics.main[0].atom]
    return ":=" in header or any(TACTIC[1:] in token for token in source.vocabulary)
