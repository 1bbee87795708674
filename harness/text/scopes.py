"""Namespaces and sections: which one each command is in, and what is still open at the end of the text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from harness.text.lexer import split_name
from harness.text.tokens import Tokens


@dataclass(eq=False, slots=True)
class Scope:
    """One level: `namespace A.B` makes two, with the same keyword."""

    kind: str
    keyword: int
    name: str
    outer_namespace: "Scope | None"
    closed: bool = False
    failed_end: range | None = None
    """An `end` that was meant for it but has the wrong name, and so closes nothing."""

    @property
    def innermost_namespace(self) -> "Scope | None":
        return self if self.kind == "namespace" else self.outer_namespace

    def namespace(self) -> list[str]:
        names = []
        scope = self.innermost_namespace
        while scope:
            names.append(scope.name)
            scope = scope.outer_namespace
        return names[::-1]


class Open(NamedTuple):
    """One namespace in an `open` or `export` command."""

    token: int
    namespace: list[str]
    form: str
    """`all`, `scoped`, `hiding`, `renaming`, or `(` for a list of names."""
    listed: frozenset[str]

    def exposes(self, name: str) -> bool:
        """Whether this member of the namespace can now be written by its own name alone."""
        if self.form == "hiding":
            return name not in self.listed
        return self.form == "all" or (self.form == "(" and name in self.listed)


class Scopes:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.stack = [Scope("file", -1, "", None)]
        """The scopes that are open at the end of the text."""
        self.around: dict[int, Scope] = {}
        """The scope of each command, by its keyword."""
        for keyword in tokens.commands:
            self.around[keyword] = self.stack[-1]
            match tokens.tokens[keyword]:
                case "namespace" | "section" | "mutual" as kind:
                    names = self._name_after(keyword) if kind != "mutual" else []
                    for name in names or ([] if kind == "namespace" else [""]):
                        self.stack.append(Scope(kind, keyword, name, self.stack[-1].innermost_namespace))
                case "end":
                    self._end(keyword)

    def _name_after(self, keyword: int) -> list[str]:
        tokens, name = self._tokens, keyword + 1
        if tokens.is_name(name) and (tokens.column(name) > 0 or tokens.tokens[keyword] == "namespace"):
            return split_name(tokens.written(name))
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
        """The `open` or `set_option` commands that still hold at the end of the text."""
        tokens = self._tokens
        return [
            keyword
            for keyword in tokens.find_commands([kind])
            if not self.around[keyword].closed
            and "in" not in tokens.tokens[keyword : tokens.command_around(keyword).stop]
        ]

    @cached_property
    def opens(self) -> list[Open]:
        """What is open at the end of the text, or exported to the root namespace."""
        exports = [
            k for k in self._tokens.find_commands(["export"]) if not self.around[k].innermost_namespace
        ]
        return [each for keyword in [*self.in_force("open"), *exports] for each in self._read_open(keyword)]

    def _read_open(self, keyword: int) -> Iterator[Open]:
        tokens = self._tokens
        scoped = tokens.token(keyword + 1) == "scoped"
        first = stop = keyword + 2 if scoped else keyword + 1
        while tokens.is_name(stop) and tokens.tokens[stop] not in ("hiding", "renaming"):
            stop += 1
        restricted = tokens.token(stop) in ("(", "hiding", "renaming")
        form = tokens.token(stop) if restricted else "scoped" if scoped else "all"
        listed = frozenset(tokens.tokens[stop : tokens.command_around(keyword).stop])
        for index in range(first, stop):
            yield Open(index, split_name(tokens.written(index).removeprefix("_root_.")), form, listed)

    def reaches(self, namespace: list[str], opens: Iterable[Open]) -> bool:
        """Whether the end of the text is inside this namespace, or has opened it with one of `opens`."""
        # The lengths of the prefixes of `namespace` that are entered or opened; an `open` may extend any.
        reached = {0}
        for wanted, entered in zip(namespace, self.stack[-1].namespace(), strict=False):
            if wanted != entered:
                break
            reached.add(len(reached))
        for name in map(list, dict.fromkeys(tuple(each.namespace) for each in opens)):
            if name and name[0] in namespace:
                reached |= {at + len(name) for at in reached if namespace[at : at + len(name)] == name}
        return len(namespace) in reached
