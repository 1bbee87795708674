"""The commands in force at a hole."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from harness.leaneval.generator.commands import SCOPE_KEYWORDS, Command, commands, scope_command
from harness.leaneval.generator.module import Hole, Module
from harness.leaneval.signature import bound_names, explicit_names
from harness.leaneval.text import trim, uncommented, words


class InForce:
    """The commands still in force, scope openers among them.

    Upstream lets the `end` of a `mutual` block close a scope; with `mutual` set, it closes the block.
    """

    def __init__(self, *, mutual: bool) -> None:
        self.commands: list[Command] = []
        self.variables: Counter[str] = Counter()
        self._mutual = mutual
        self._openers: list[int] = []

    def take(self, command: Command) -> None:
        if command.keyword == "end":
            outer = self._openers.pop() if self._openers else len(self.commands)
            while len(self.commands) > outer:
                for name in _variable_names(self.commands.pop()):
                    self.variables[name] -= 1
                    if not self.variables[name]:
                        del self.variables[name]
        elif command.keyword != "mutual" or self._mutual:
            if command.keyword in SCOPE_KEYWORDS:
                self._openers.append(len(self.commands))
            self.commands.append(command)
            self.variables.update(_variable_names(command))


@dataclass(frozen=True)
class Context:
    """What the single layout writes in front of its theorem."""

    namespace: str
    opens: list[Command]
    others: list[Command]
    bound: frozenset[str]
    """The names that the statement binds."""

    @classmethod
    def of(cls, module: Module, statement: str, *, mutual: bool) -> "Context":
        line = module.holes[0].resolved.start_line - 1

        def in_force(opens: bool) -> list[Command]:
            scopes = InForce(mutual=mutual)
            for command in commands(module.lines.lines, opens=opens, stops=(line,)):
                if command.line >= line:
                    break
                scopes.take(command)
            return scopes.commands

        scanned = in_force(opens=True)
        return cls(
            namespace=".".join(
                name for c in scanned if c.keyword == "namespace" for name in words(c.rest)[:1]
            ),
            opens=[command for command in scanned if command.keyword == "open" and not command.one_shot],
            others=[command for command in in_force(opens=False) if command.keyword not in SCOPE_KEYWORDS],
            bound=frozenset(bound_names(statement)),
        )

    @property
    def variables(self) -> set[str]:
        kept = (command for command in self.others if not self._shadowed(command))
        return {name for command in kept for name in _variable_names(command)}

    def text(self, *, open_namespace: bool, all_syntax: bool) -> str:
        namespace = [f"open {self.namespace}"] if open_namespace and self.namespace else []
        blocks = [
            [*namespace, *(command.text for command in self.opens)],
            [command.text for command in self.others if command.keyword == "universe"],
            [command.text for command in self.others if self._among_variables(command, all_syntax)],
            [c.text for c in self.others if c.keyword in ("include", "omit") and not c.one_shot],
        ]
        return "".join("\n".join(block) + "\n\n" for block in blocks if block)

    def _among_variables(self, command: Command, all_syntax: bool) -> bool:
        if command.keyword in ("variable", "set_option"):
            return command.after_comment or not (command.one_shot or self._shadowed(command))
        return command.keyword == "local syntax" or (command.keyword == "syntax" and all_syntax)

    def _shadowed(self, command: Command) -> bool:
        names = bound_names(command.rest) if command.keyword == "variable" else []
        return bool(names) and self.bound.issuperset(names)


def scopes_at_holes(module: Module, holes: list[Hole], *, mutual: bool) -> Iterator[InForce]:
    """One pass for all `holes`, which come in source order; each result is good until the next."""
    starts = [hole.resolved.start_line - 1 for hole in holes]
    scopes = InForce(mutual=mutual)
    pending = list(commands(module.lines.lines, opens=False, stops=set(starts)))[::-1]
    for start in starts:
        while pending and pending[-1].line < start:
            scopes.take(pending.pop())
        yield scopes


def closers(body: str) -> str:
    """An `end` for each scope that `body` leaves open."""
    scopes = InForce(mutual=True)
    for index, line in enumerate(uncommented(body).split("\n")):
        command = scope_command(trim(line), index)
        if command and not (command.keyword == "mutual" and "end" in words(command.rest)):
            scopes.take(command)
    return "".join(trim(f"end {command.rest}") + "\n" for command in reversed(scopes.commands))


def _variable_names(command: Command) -> Iterable[str]:
    return explicit_names(command.rest) if command.keyword == "variable" and not command.one_shot else ()
