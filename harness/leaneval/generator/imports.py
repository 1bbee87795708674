"""What a module imports, directly and through the local modules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.markers import MARKERS_MODULE, strip_markers
from harness.leaneval.generator.root import ContextRoot
from harness.leaneval.names import canonical, lies_under
from harness.leaneval.text import header, skip_trivia
from harness.text.header import header_of

_GENERATOR_MARKERS = "LeanEvalGenerator.Core.Markers"


@dataclass(frozen=True)
class Imports:
    local: list[str]
    """Each after its own local imports."""
    external: list[str]

    @property
    def header(self) -> str:
        return "".join(f"import {module}\n" for module in self.external)


class ImportGraph:
    """Reads each module of a project once, however many problems import it."""

    def __init__(self, root: ContextRoot) -> None:
        self.root = root
        self._direct: dict[str, list[str]] = {}
        self._bodies: dict[str, str] = {}

    def imports(self, module: str) -> Imports:
        def is_local(name: str) -> bool:
            return self.root.source(name) is not None

        def is_support(name: str) -> bool:
            return is_local(name) and name.partition(".")[0] not in ("Mathlib", "EvalTools")

        module = canonical(module)
        return Imports(
            local=[name for name in self._walk(module, is_support) if is_support(name)],
            external=[
                name for name in self._walk(module, is_local) if not is_local(name) and name != MARKERS_MODULE
            ],
        )

    def body(self, module: str) -> str:
        """A local module as it is copied into ChallengeDeps."""
        if module not in self._bodies:
            source = self.root.source(module) or ""
            self._bodies[module] = strip_markers(source[header(source).import_end :])
        return self._bodies[module]

    def _walk(self, start: str, enter: Callable[[str], bool]) -> Iterator[str]:
        """Every module met, once, after those that it imports. Chains may be too deep for recursion."""
        seen = {start, _GENERATOR_MARKERS}
        stack = [(start, iter(self._imported_by(start)))]
        while stack:
            name = next((name for name in stack[-1][1] if name not in seen), None)
            if name is not None:
                seen.add(name)
                stack.append((name, iter(self._imported_by(name) if enter(name) else ())))
            elif (finished := stack.pop()[0]) != start:
                yield finished

    def _imported_by(self, module: str) -> list[str]:
        if module not in self._direct:
            try:
                self._direct[module] = parse_imports(self.root.source(module) or "")
            except GeneratorError as error:
                raise GeneratorError(f"module {module} {error}") from None
        return self._direct[module]


def parse_imports(source: str) -> list[str]:
    """By Lean's header grammar, which is looser than the line-based `text.header`."""
    if source.startswith("\ufeff"):
        raise GeneratorError("starts with a byte order mark, which Lean refuses")
    found = header_of(source)
    for word in found.words:
        raise GeneratorError(f"has an unsupported `{word.text}` header")
    for line in found.imports:
        for modifier in line.modifiers:
            written = "import all" if modifier == "all" else f"{modifier} import"
            raise GeneratorError(f"has an unsupported `{written}`")
        if not line.module or source.startswith(".", line.end):
            raise GeneratorError("has an unparsable header: `import` is not followed by a module name")
        if lies_under(line.module, "EvalTools") and canonical(line.module) != MARKERS_MODULE:
            raise GeneratorError(
                f"has the unsupported import {line.module}; of EvalTools, only Markers is allowed"
            )
    if skip_trivia(rest := f"{source[found.end :]}\n.", 0) == len(rest):
        raise GeneratorError("has an unparsable header: a comment is never closed")
    return list(map(canonical, found.modules))
