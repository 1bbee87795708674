"""Lean text as tokens, brackets and commands."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import accumulate, compress, count, repeat

from harness.text import lexer
from harness.text.lines import Lines

OPENERS = frozenset(["(", "`(", "[", "@[", "{", "⟨", "‹", "⦃"])
CLOSERS = frozenset(")]}⟩›⦄")

MODIFIERS = frozenset(
    [
        "private",
        "protected",
        "public",
        "meta",
        "noncomputable",
        "unsafe",
        "partial",
        "nonrec",
        "local",
        "scoped",
    ]
)
DECLARATIONS = frozenset(
    ["def", "theorem", "abbrev", "opaque", "instance", "inductive", "structure", "class"]
)
NOTATION_COMMANDS = frozenset(
    ["notation", "infix", "infixl", "infixr", "prefix", "postfix", "syntax", "macro"]
)
COMMANDS = DECLARATIONS | {
    *NOTATION_COMMANDS,
    *("example", "axiom", "attribute", "variable", "universe", "include", "omit", "export", "import"),
    *("namespace", "section", "end", "mutual", "open", "set_option", "grind_pattern"),
    *("macro_rules", "elab", "elab_rules", "declare_syntax_cat", "declare_simp_like_tactic"),
    *("#check", "#print", "#eval", "#exit", "#guard", "#guard_msgs", "#reduce"),
    *("simproc", "dsimproc", "simproc_decl", "dsimproc_decl", "cbv_simproc", "cbv_simproc_decl"),
    *("run_cmd", "run_elab", "run_meta"),
}

_PREFIXES = ("open", "set_option")

_BLANKS = " \r\n"
_TOKEN_SHAPES = (
    # The commonest two come first, and only for speed.
    r"[][(){},+*;]",
    r"[A-Za-z][A-Za-z0-9_]*+(?=[] \n),])",
    r"[.]\.|`\(|@\[|:=|=>|<;>|<\|>?|\|>|\|\|*+",
    r'"(?:\n*+")*+',
    # A field (`.end`) and a name literal (`` `end ``) keep their mark, and so are never keywords.
    rf"[.#`]?+`?+{lexer.NAME}",
    lexer.NUMBER,
    f"[^{_BLANKS}]",
)
_TOKEN_AND_BLANKS = re.compile(f"(?:{'|'.join(_TOKEN_SHAPES)})[{_BLANKS}]*+")
_NAME_START = re.compile(f"[{lexer.ID_FIRST}«]")
_BRACKETS = OPENERS | CLOSERS


class Tokens(Lines):
    """Tokens are known by their index. Comments are not tokens, and a literal is a run of `"`."""

    def __init__(self, text: str, command_keywords: frozenset[str] = COMMANDS) -> None:
        """The default keywords are those of core Lean, to which a library can add."""
        super().__init__(text)
        self._command_keywords = command_keywords
        self.regions = list(lexer.regions(text))
        self.code = lexer.blank(text, self.regions)
        first = len(self.code) - len(self.code.lstrip(_BLANKS))
        padded = _TOKEN_AND_BLANKS.findall(self.code, first)
        self.tokens: list[str] = list(map(str.rstrip, padded, repeat(_BLANKS)))
        self.starts = list(accumulate(map(len, padded), initial=first))
        """Has one more entry than `tokens`: the end of the text."""
        self._closers: dict[int, int | None] = {}
        self.vocabulary = set(self.tokens)

    def token(self, index: int) -> str:
        """The token, or "" outside the file."""
        return self.tokens[index] if 0 <= index < len(self.tokens) else ""

    def end(self, index: int) -> int:
        return self.starts[index] + len(self.tokens[index])

    def written(self, index: int) -> str:
        """The token as typed, with the contents of literals and quoted names."""
        return self.text[self.starts[index] : self.end(index)] if self.token(index) else ""

    def column(self, index: int) -> int:
        return self.starts[index] - self.line_start(self.starts[index])

    def indent(self, index: int) -> int:
        """The column of the first token on this token's line."""
        return self.column(self.index_at(self.line_start(self.starts[index])))

    def begins_line(self, index: int) -> bool:
        return index == 0 or self.code.find("\n", self.end(index - 1), self.starts[index]) >= 0

    def touches_previous(self, index: int) -> bool:
        return self.end(index - 1) == self.starts[index]

    def is_name(self, index: int) -> bool:
        token = self.token(index)
        return (
            bool(_NAME_START.match(token)) and token not in self._command_keywords and token not in MODIFIERS
        )

    def index_at(self, offset: int) -> int:
        """The first token that starts at or after `offset`."""
        return bisect_left(self.starts, offset)

    def region_at(self, offset: int) -> lexer.Region | None:
        index = bisect_right(self.regions, offset, key=lambda region: region.start) - 1
        return self.regions[index] if index >= 0 and offset < self.regions[index].end else None

    @property
    def unclosed(self) -> lexer.Region | None:
        return self.regions[-1] if self.regions and not self.regions[-1].closed else None

    def find(self, words: Collection[str]) -> Iterator[int]:
        """The tokens that are one of `words`, in order."""
        present = self.vocabulary.intersection(words)
        if not present:
            return iter(())
        if present <= self._command_keywords:
            return (index for index in self._keywords if self.tokens[index] in present)
        return compress(count(), map(present.__contains__, self.tokens))

    def find_commands(self, keywords: Collection[str]) -> Iterator[int]:
        return filter(self.is_command, self.find(keywords))

    @cached_property
    def _keywords(self) -> list[int]:
        return list(compress(count(), map(self._command_keywords.__contains__, self.tokens)))

    def closer(self, opener: int) -> int | None:
        """The bracket that closes this one. What a search passes is remembered, so none is repeated."""
        tokens, closers = self.tokens, self._closers
        waiting = [] if opener in closers or self.token(opener) not in OPENERS else [opener]
        index = opener
        stop = len(tokens)
        while waiting and (index := index + 1) < stop:
            if tokens[index] not in _BRACKETS:
                continue
            if tokens[index] in CLOSERS:
                closers[waiting.pop()] = index
            elif index in closers:
                index = closers[index] or stop
            else:
                waiting.append(index)
        closers.update(dict.fromkeys(waiting))
        return closers.get(opener)

    def after(self, index: int) -> int:
        """The token after this one, or after the whole group if this one opens a bracket."""
        return (self.closer(index) or index) + 1 if self.token(index) in OPENERS else index + 1

    def outside_brackets(self, stretch: range) -> Iterator[int]:
        """The tokens of this stretch, with each pair of brackets standing as its opener alone."""
        index = stretch.start
        while index < stretch.stop:
            yield index
            index = self.after(index)

    def after_modifiers(self, index: int) -> int:
        """The first token from here on that is neither a modifier nor part of an attribute."""
        while self.token(index) in MODIFIERS or self.token(index) == "@[":
            index = self.after(index)
        return index

    def modifiers_start(self, keyword: int) -> int:
        """The offset of the first doc comment, attribute or modifier that leads up to this token."""
        index = keyword
        while True:
            if self.token(index - 1) in MODIFIERS:
                index -= 1
            elif self.token(index - 1) == "]" and index - 1 in self._attribute_openers:
                index = self._attribute_openers[index - 1]
            else:
                break
        docs = self.doc_comments(self.end(index - 1) if index else 0, self.starts[index])
        return docs[0].start if docs else self.starts[index]

    @cached_property
    def _attribute_openers(self) -> dict[int, int]:
        return {closer: opener for opener in self.find(["@["]) if (closer := self.closer(opener))}

    def doc_comments(self, start: int, end: int) -> list[lexer.Region]:
        """Those between two offsets. A `/-!` comment stands alone, and is not among them."""
        first, stop = (bisect_left(self.regions, at, key=lambda region: region.start) for at in (start, end))
        return [region for region in self.regions[first:stop] if self.text.startswith("/--", region.start)]

    @cached_property
    def commands(self) -> list[int]:
        """The keywords that begin commands, which those inside a syntax quotation do not."""
        commands = []
        read = 0
        for keyword in self._keywords:
            if keyword < read:
                continue
            if closer := self._quotation_end(read, keyword):
                read = closer
                continue
            read = keyword
            if self.tokens[keyword] not in _PREFIXES or not self._is_inner_prefix(keyword):
                commands.append(keyword)
        return commands

    def _quotation_end(self, start: int, index: int) -> int | None:
        """The end of a quotation that opens from `start` on, and holds this token."""
        between = self.code[self.starts[start] : self.starts[index]]
        if between.count("(") > between.count(")"):
            for opener in range(start, index):
                if self.tokens[opener] == "`(" and self.after(opener) > index:
                    return self.closer(opener)
        return None

    def _is_inner_prefix(self, keyword: int) -> bool:
        """An indented `open … in` belongs to the term or tactic around it."""
        index = keyword + 1
        while self.is_name(index) or self.token(index).isdigit() or self.token(index) in ("scoped", "("):
            if self.tokens[index] == "in":
                return self.column(keyword) > 0 and index + 1 < len(self.tokens)
            index = self.after(index)
        return False

    def is_command(self, index: int) -> bool:
        place = bisect_left(self.commands, index)
        return self.commands[place : place + 1] == [index]

    def command_around(self, index: int) -> range:
        """From the keyword at or before this token up to the next one."""
        following = bisect_right(self.commands, index)
        return range(
            self.commands[following - 1] if following else 0,
            self.commands[following] if following < len(self.commands) else len(self.tokens),
        )
