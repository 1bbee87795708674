"""The trusted declarations that a statement needs, and ChallengeDeps.lean, which holds them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from harness.leaneval.generator.commands import syntax_kind
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.markers import strip_markers
from harness.leaneval.generator.module import Module
from harness.leaneval.generator.spans import DeclarationRange
from harness.leaneval.names import basename, proper_prefixes
from harness.leaneval.text import WORD_CHARACTER, trim, uncommented
from harness.text.lines import Replacement, replaced

DEPS_IMPORT = "import ChallengeDeps\n"

_TOKEN = re.compile(f"{WORD_CHARACTER}+|.", re.DOTALL)
_WORD = re.compile(WORD_CHARACTER)


def challenge_deps(module: Module, keep: set[str], unlisted: Iterable[DeclarationRange] = ()) -> str | None:
    """`unlisted` are declarations to treat as if the `.ilean` had listed them."""
    parts = list(module.local_bodies)
    if keep:
        deletions = [
            Replacement(max(module.prefix_start(span), module.import_end), span.end)
            for span in [*module.spans, *unlisted]
            if span.name not in keep and not syntax_kind(module.source[span.start : span.end])
        ]
        # Upstream leaves markers here, where nothing defines them.
        parts.append(strip_markers(replaced(module.source, deletions, module.import_end)))
    body = "\n".join(filter(None, map(trim, parts)))
    return f"{module.imports.header}\n{body}\n" if body else None


def reported_support(module: Module) -> set[str]:
    names = {name for hole in module.holes for name in hole.resolved.same_module_dependencies}
    return names - module.hole_names


def shared_support(module: Module, spans: list[DeclarationRange]) -> set[str]:
    """The declarations that the multi layout moves out of its three files."""
    support = reported_support(module)
    _add_cited(module, spans, support)
    placed = support & {span.name for span in spans}
    generated = {name for name in support - placed if not placed.isdisjoint(proper_prefixes(name))}
    dependent = {name for hole in module.holes for name in hole.resolved.hole_dependent_dependencies}
    return (placed | generated) - dependent


def _add_cited(module: Module, spans: list[DeclarationRange], support: set[str]) -> None:
    """A proof may name a lemma that its term does not use, and still needs it in order to compile."""
    first_hole = min(hole.span.start for hole in module.holes)
    uncited = _BasenameIndex()
    for span in spans:
        if span.name not in support and span.name not in module.hole_names:
            uncited.add(span)
    pending = [span for span in spans if span.name in support]
    for citing in pending:
        for span in uncited.take_cited(uncommented(module.source[citing.start : citing.end])):
            if span.start >= first_hole:
                raise GeneratorError(
                    f"`{span.name}` is cited by the support declaration `{citing.name}`, but is declared "
                    "after the first hole; move it above the holes"
                )
            support.add(span.name)
            pending.append(span)


@dataclass
class _BasenameIndex:
    """A trie over words and single other characters, so that one pass over a text finds every basename."""

    spans: list[DeclarationRange] = field(default_factory=list)
    children: dict[str, "_BasenameIndex"] = field(default_factory=dict)

    def add(self, span: DeclarationRange) -> None:
        node = self
        for token in _TOKEN.findall(basename(span.name)):
            node = node.children.setdefault(token, _BasenameIndex())
        node.spans.append(span)

    def take_cited(self, text: str) -> Iterator[DeclarationRange]:
        tokens = ["", *_TOKEN.findall(text), ""]
        for start, token in enumerate(tokens):
            if token in self.children and not _WORD.match(tokens[start - 1]):
                node, end = self, start
                while child := node.children.get(tokens[end]):
                    node, end = child, end + 1
                    if node.spans and not _WORD.match(tokens[end]):
                        yield from node.spans
                        node.spans = []
