"""Remove what only the benchmark's own repository understands: `eval_problem` and its import."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator

from harness.leaneval.generator.protected import Protected
from harness.leaneval.text import (
    SPACE,
    WHITESPACE,
    WORD_START,
    comment_end,
    keyword,
    skip,
    skip_back,
    skip_space,
    skip_trivia,
)
from harness.text.lexer import block_comment_end
from harness.text.lines import Replacement

MARKERS_MODULE = "EvalTools.Markers"
_MODIFIER = keyword("private protected noncomputable unsafe partial nonrec scoped local public meta")

_DECLARATION = re.compile(
    keyword("""
    theorem lemma def abbrev instance example axiom opaque structure class inductive coinductive alias mutual
    macro macro_rules elab elab_rules syntax notation infix infixl infixr prefix postfix initialize
    builtin_initialize register_simp_attr register_option declare_syntax_cat irreducible_def
    instance_reducible
    """)
)
_MODIFIERS = re.compile(f"(?:{SPACE}++|{_MODIFIER})*+")
_IMPORT = re.compile(f"import{SPACE}++([A-Za-z0-9_'.]++)")
_MARKER = re.compile("eval_problem|«eval_problem»")
_IN = re.compile(f"{WORD_START}in")
_BLANKS = re.compile("[ \t]*")
_EMPTY_REST = re.compile(r"[ \t\r]*+(?:\n|\Z)(?:[ \t\r]*+\n)*+")


def strip_markers(text: str, local_modules: Container[str] = ()) -> str:
    """`text` without markers, the markers' import, and imports of `local_modules`."""
    if "eval_problem" not in text and "import" not in text:
        return text
    protected = Protected(text)
    doubtful = list(protected.doubtful_strings())
    starts = [start for start, _ in doubtful]
    resumes_at = [0, *(end for _, end in doubtful)]
    pieces = []
    position = 0
    for anchor, (start, end, _) in sorted([*_imports(protected, local_modules), *_attributes(protected)]):
        if anchor >= resumes_at[bisect_right(starts, anchor)]:
            # Neighbours may both claim the blank lines between them.
            pieces.append(text[position:start])
            position = max(position, end)
    return "".join([*pieces, text[position:]])


def _imports(protected: Protected, local_modules: Container[str]) -> Iterator[tuple[int, Replacement]]:
    text = protected.text
    for found in _IMPORT.finditer(protected.mask):
        unwanted = found[1] == MARKERS_MODULE or found[1] in local_modules
        # The mask has spaces for a comment before the name, and such an import stays.
        unwanted = unwanted and text.startswith(found[0], found.start())
        if unwanted and _first_on_line(protected, found.start()) and (end := _import_end(text, found.end())):
            yield found.start(), _removal(text, found.start(), end)


def _import_end(text: str, end: int) -> int | None:
    """Past the ordinary comments that close on the import's line; None if code follows there."""
    while text.startswith(("--", "/-"), following := skip(_BLANKS, text, end)):
        if text.startswith("--", following):
            return comment_end(text, following)
        closed = block_comment_end(text, following)
        if not closed or text.startswith(("/--", "/-!"), following) or "\n" in text[following:closed]:
            return end
        end = closed
    return end if text[following : following + 1] in ("", "\n") else None


def _attributes(protected: Protected) -> Iterator[tuple[int, Replacement]]:
    text = protected.text
    for block in _declaration_blocks(protected):
        items = protected.items(block)
        marked = [_is_marker(text[start:end]) for start, end in items]
        if all(marked):
            yield block[0], _removal(text, *block)
            continue
        last_survivor = max(index for index, marker in enumerate(marked) if not marker)
        for (start, comma), marker in zip(items[:last_survivor], marked, strict=False):
            if marker:
                yield block[0], Replacement(start, skip_space(text, comma + 1))
        if marked[-1]:
            yield block[0], Replacement(skip_back(text, items[last_survivor][1], " \t"), block[1] - 1)


def _is_marker(item: str) -> bool:
    found = _MARKER.match(item, skip_trivia(item, 0))
    return found is not None and skip_trivia(item, found.end()) == len(item)


def _declaration_blocks(protected: Protected) -> list[tuple[int, int]]:
    """The attribute blocks that stand where a command can start, and that lead to a declaration."""
    mask = protected.mask
    blocks = protected.attribute_blocks()
    leading = set()
    for start, end in reversed(blocks):
        following = skip(_MODIFIERS, mask, end)
        if following in leading or _DECLARATION.match(mask, following):
            leading.add(start)
    chosen = []
    previous_end = -1
    for start, end in blocks:
        before = skip_back(mask, start, " \t\r")
        follows = before == previous_end or _IN.match(mask, max(before - 2, 0), before)
        if start >= previous_end and start in leading and (follows or _first_on_line(protected, start)):
            chosen.append((start, end))
            previous_end = end
    return chosen


def _first_on_line(protected: Protected, position: int) -> bool:
    return _starts_line(protected.mask, skip_back(protected.mask, position, " \t\r"))


def _starts_line(text: str, position: int) -> bool:
    return position == 0 or text[position - 1] == "\n"


def _removal(text: str, start: int, end: int) -> Replacement:
    """The stretch to delete, with the whitespace that would be left dangling."""
    empty_rest = _EMPTY_REST.match(text, end)
    if not empty_rest:
        return Replacement(start, skip(_BLANKS, text, end))
    if not _starts_line(text, skip_back(text, start, " \t\r")):
        return Replacement(skip_back(text, start, " \t"), skip(_BLANKS, text, end))
    above = skip_back(text, start, WHITESPACE)
    below = len(text) if skip_space(text, empty_rest.end()) == len(text) else empty_rest.end()
    return Replacement(text.index("\n", above) + 1 if above else 0, below)
