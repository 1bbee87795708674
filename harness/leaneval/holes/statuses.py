"""From Lean's comparison, which alone can accept a hole, to a status and a cause for each."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from harness.lean.holes_protocol import Declared, HoleCompared, HolesCompared
from harness.lean.protocol import LeanError
from harness.leaneval.declarations import locate_declarations
from harness.leaneval.holes.driver import Built
from harness.leaneval.holes.layout import SUBMISSION, Workspace, is_solvers
from harness.leaneval.holes.refusable import refusable
from harness.leaneval.holes.report import FileFinding, Hole
from harness.leaneval.names import canonical
from harness.profiles.leaneval import SORRY, HoleStatus, status_of
from harness.text.lines import Lines
from harness.text.phrases import some_of

_PRIVATE_PREFIX = re.compile(r"^_private\..*?\.«0»\.")
_NATIVE_AXIOM = re.compile(r"\._native\.(\w+)\.")


class _Place(NamedTuple):
    file: str
    declared: Declared
    is_solvers: bool


class Statuses:
    def __init__(self, workspace: Workspace, modules: Sequence[Built], compared: HolesCompared) -> None:
        """`modules` are the solution and all that it imports."""
        self._workspace = workspace
        self._modules = modules
        self._compared = compared
        self._uses = {it.name: it for it in compared.uses}
        self._places = {
            canonical(it.name): _Place(built.source.file, it, is_solvers(built.source.module))
            for built in modules
            for it in built.compiled.declared
        }

    def holes(self) -> list[Hole]:
        holes = [self._hole(it) for it in self._compared.holes]
        failure = next(
            ((it.source.file, error) for it in self._modules for error in it.compiled.errors), None
        )
        if failure and all(hole.status == "proved" for hole in holes):
            # Nothing else would show that comparator refuses this workspace.
            message = f"It is proved, but comparator needs every file to build. {_error_at(*failure)}"
            return [replace(hole, status="error", message=message) for hole in holes]
        return holes

    def findings(self, holes: Sequence[Hole]) -> Iterator[FileFinding]:
        written = []
        for built in self._modules:
            file = built.source.file
            for error in built.compiled.errors:
                yield FileFinding.within(file, error.range.span, "lean-error", "error", error.text)
            if is_solvers(built.source.module):
                found = refusable(built.source.text, self._workspace.config.permitted_axioms)
                written += [
                    FileFinding.within(file, it.span, it.code, it.severity, it.message) for it in found
                ]
        yield from written
        for hole in holes:
            cause = self._places.get(hole.through[-1]) if hole.through else None
            if hole.status == "altered" and hole.file and hole.span:
                yield FileFinding.within(hole.file, hole.span, "altered", "error", hole.message)
            elif hole.status in ("unfinished", "rejected") and cause:
                lines = range(cause.declared.range.line, cause.declared.range.end_line + 1)
                if not any(it.file == cause.file and it.line in lines for it in written):
                    message = f"`{hole.name}` is {hole.status}. {hole.message}"
                    yield FileFinding.within(
                        cause.file, cause.declared.name_range.span, hole.status, "warning", message
                    )

    def _hole(self, compared: HoleCompared) -> Hole:
        name = canonical(compared.name)
        own = self._places.get(f"{SUBMISSION}.{name}")
        status, message, path = self._judged(compared, name, own)
        path = [it for it in path if not _NATIVE_AXIOM.search(it)]
        solvers = [it for it in map(canonical, path) if it in self._places and self._places[it].is_solvers]
        if helpers := [_shown(it) for it in solvers if it != f"{SUBMISSION}.{name}"]:
            first, separator, rest = message.partition("\n")
            last = self._places[solvers[-1]]
            where = f"{last.file}:{last.declared.name_range.line}"
            chain = " → ".join(helpers if len(helpers) < 5 else [*helpers[:2], "…", helpers[-1]])
            message = f"{first} It comes through {chain} ({where}).{separator}{rest}"
        file, span = (own.file, own.declared.name_range.span) if own else (None, None)
        return Hole(
            name,
            status,
            message,
            sorted(compared.axioms),
            self._workspace.root.resolve().name,
            solvers,
            file,
            span,
        )

    def _judged(
        self, compared: HoleCompared, name: str, own: _Place | None
    ) -> tuple[HoleStatus, str, list[str]]:
        """The status, its message, and the way from the hole to its cause."""
        if own and own.declared.error:
            return "error", _error_at(own.file, own.declared.error), []
        delegation = self._places.get(name)
        if delegation and (error := delegation.declared.error):
            return self._undelegated(name, own, delegation.file, error)
        if delegation and delegation.is_solvers and self._modules[-1].compiled.errors:
            where = f"{delegation.file}:{delegation.declared.name_range.line}"
            return "altered", f"It is declared at {where}, outside `namespace {SUBMISSION}`.", []
        if compared.difference:
            return "altered", f"{compared.difference}.", []
        if path := self._path(compared.name, lambda it: self._error_in(it) is not None):
            return "error", self._error_in(path[-1]) or "", path
        status = status_of(compared)
        if status == "proved":
            return status, "", []
        if compared.kernel_objection is not None:
            return (
                status,
                f"Lean's kernel, when it is not switched off, refuses it.\n{compared.kernel_objection}",
                [],
            )
        foreign = sorted(set(compared.refused_axioms) - {SORRY})
        causes = {SORRY} if status == "unfinished" else set(foreign)
        path = self._path(compared.name, lambda it: not causes.isdisjoint(self._uses[it].axioms))
        sentences = ["It rests on `sorry`."] if status == "unfinished" else []
        if foreign:
            sentences.append(
                f"It uses {some_of([_axiom(it) for it in foreign])}, which the workspace does not permit."
            )
        return status, " ".join(sentences), path

    def _undelegated(
        self, name: str, own: _Place | None, file: str, error: LeanError
    ) -> tuple[HoleStatus, str, list[str]]:
        """The solution's declaration of the hole, which only refers to the solver's, has an error."""
        wanted = f"`{SUBMISSION}.{name}`"
        if own:
            return (
                "altered",
                f"{wanted} does not give what the challenge states, so {file} fails.\n{error.text}",
                [],
            )
        for built in self._modules:
            if is_solvers(built.source.module) and (
                cause := _error_in_text_of(f"{SUBMISSION}.{name}", built)
            ):
                return "error", _error_at(built.source.file, cause), []
        return "altered", f"{wanted} is missing, or private.", []

    def _error_in(self, name: str) -> str | None:
        place = self._places.get(canonical(name))
        return _error_at(place.file, place.declared.error) if place and place.declared.error else None

    def _path(self, start: str, is_cause: Callable[[str], bool]) -> list[str]:
        """A shortest chain of uses from `start` to a cause, or nothing."""
        users: dict[str, str | None] = {start: None}
        pending = deque([start] if start in self._uses else [])
        while pending:
            if is_cause(name := pending.popleft()):
                path = [name]
                while user := users[path[-1]]:
                    path.append(user)
                return path[::-1]
            fresh = [
                it for it in dict.fromkeys(self._uses[name].uses) if it not in users and it in self._uses
            ]
            users |= dict.fromkeys(fresh, name)
            pending += fresh
        return []


def _error_in_text_of(name: str, built: Built) -> LeanError | None:
    """Lean declares nothing when a statement fails, so only the text shows where it was."""
    lines = Lines(built.source.text)
    located = [it.span for it in locate_declarations(built.source.text)]
    # A parse error is reported at the next token, which may begin the next declaration.
    ends = [*(it.start for it in located[1:]), len(lines.text)]
    spans = [(it.start, end) for it, end in zip(located, ends, strict=False) if it.name == name]
    errors = ((lines.offsets(it.range.span)[0], it) for it in built.compiled.errors)
    return next((error for at, error in errors if any(start <= at <= end for start, end in spans)), None)


def _error_at(file: str, error: LeanError) -> str:
    return f"Lean reports an error at {file}:{error.range.line}.\n{error.text}"


def _shown(name: str) -> str:
    return f"`{_PRIVATE_PREFIX.sub('', name)}`"


def _axiom(name: str) -> str:
    native = _NATIVE_AXIOM.search(name)
    return f"the axiom that `{native[1]}` adds" if native else f"the axiom {_shown(name)}"
