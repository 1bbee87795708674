"""A file's header, which the judge moves to where Lean no longer accepts one."""

from collections.abc import Iterator
from typing import NamedTuple

from harness.rules.findings import Finding
from harness.rules.source import Source
from harness.text.lexer import split_name

_NEED_LEAN = frozenset(
    [
        *("elab", "elab_rules", "by_elab", "run_tac", "run_cmd", "run_elab", "run_meta"),
        *("simproc", "dsimproc", "simproc_decl", "dsimproc_decl", "cbv_simproc", "cbv_simproc_decl"),
    ]
)


class Import(NamedTuple):
    first: int
    keyword: int
    last: int
    module: str

    @property
    def is_core(self) -> bool:
        return split_name(self.module)[:1] in (["Init"], ["Lean"])


def imports(source: Source) -> Iterator[Import]:
    for keyword in source.find(["import"]):
        first = keyword
        for modifier in ("meta", "public"):
            if source.token(first - 1) == modifier:
                first -= 1
        name = keyword + 2 if source.token(keyword + 1) == "all" else keyword + 1
        if source.is_name(name):
            yield Import(first, keyword, name, source.written(name))
        else:
            yield Import(first, keyword, keyword, "")


def header_words(source: Source) -> Iterator[int]:
    """The `module` and `prelude` that open the file."""
    index = 1 if source.token(0) == "\ufeff" else 0
    for word in ("module", "prelude"):
        if source.token(index) == word:
            yield index
            index += 1


def misplaced_header(source: Source) -> Iterator[Finding]:
    for index in header_words(source):
        message = (
            f"The judge puts its own lines above this file, so `{source.tokens[index]}` is an error there, "
            "and can spoil the definition before it. Remove it."
        )
        yield source.flag(index, index, "import-position", "warning", message)
    for line in imports(source):
        if line.is_core or not line.module:
            message = (
                "The judge puts its own lines above this file, so Lean stops at this import and no goal is "
                "closed. Remove it, and write the tactic with `macro`: `elab` is out of reach."
            )
            yield source.flag(line.first, line.last, "import-position", "error", message)


def needing_imports(source: Source) -> Iterator[Finding]:
    for index in source.find(_NEED_LEAN):
        message = (
            f"`{source.tokens[index]}` needs `import Lean`, which cannot work in the judge's file, so it is "
            "an error there. Use macros, lemmas and the built-in tactics instead."
        )
        yield source.flag(index, index, "judge-context", "error", message)
