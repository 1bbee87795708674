"""A file's header, which the judge moves to where Lean no longer accepts one."""

from collections.abc import Iterator

from harness.rules.findings import Finding
from harness.rules.source import Source
from harness.text.header import header_of, imports_anywhere
from harness.text.lexer import split_name

_NEED_LEAN = frozenset(
    [
        *("elab", "elab_rules", "by_elab", "run_tac", "run_cmd", "run_elab", "run_meta"),
        *("simproc", "dsimproc", "simproc_decl", "dsimproc_decl", "cbv_simproc", "cbv_simproc_decl"),
    ]
)


def is_core(module: str) -> bool:
    return split_name(module)[:1] in (["Init"], ["Lean"])


def misplaced_header(source: Source) -> Iterator[Finding]:
    for word in header_of(source.text).words:
        message = (
            f"The judge puts its own lines above this file, so `{word.text}` is an error there, "
            "and can spoil the definition before it. Remove it."
        )
        yield source.finding(word.start, word.end, "import-position", "warning", message)
    for line in imports_anywhere(source):
        if not line.module or is_core(line.module):
            message = (
                "The judge puts its own lines above this file, so Lean stops at this import and no goal is "
                "closed. Remove it, and write the tactic with `macro`: `elab` is out of reach."
            )
            yield source.finding(line.start, line.end, "import-position", "error", message)


def needing_imports(source: Source) -> Iterator[Finding]:
    for index in source.find(_NEED_LEAN):
        message = (
            f"`{source.tokens[index]}` needs `import Lean`, which cannot work in the judge's file, so it is "
            "an error there. Use macros, lemmas and the built-in tactics instead."
        )
        yield source.flag(index, index, "judge-context", "error", message)
