"""A bracket without its partner. Lean drops the whole command, and reports the place where it gave up."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

from harness.rules.comments import foreign_comments
from harness.rules.findings import Finding
from harness.rules.source import Source

# Lean lets `⦃` and `{{` close each other, so those two are left alone.
_PARTNERS = {"(": ")", "`(": ")", "[": "]", "@[": "]", "{": "}", "⟨": "⟩", "‹": "›"}
_BRACKETS = frozenset([*_PARTNERS, *_PARTNERS.values()])
# With one of these in the file, brackets may be matched in ways that the lexer does not see.
_UNCERTAIN = frozenset(["⦃", "⦄", "dbg_trace", "throwError", "throwErrorAt"])
_TAKE_BARS = frozenset(["first", "solve", "with", "fun", "λ", "intro", "obtain", "rintro", "case"])
_LOST = "so Lean drops the command around it."


def unmatched_bracket(source: Source) -> Iterator[Finding]:
    """The first one only, since it throws the count off for all that follow."""
    opener, closer = _first_fault(source.tokens[: next(source.find_commands(["#exit"]), None)])
    if (opener is None and closer is None) or not _is_certain(source):
        return
    if opener is not None and (closer is None or _closes_an_outer_bracket(source, closer)):
        culprit = _likely_unclosed(source, opener, closer or source.command_around(opener).stop)
        bracket = source.tokens[culprit]
        message = f"This `{bracket[-1]}` is never closed, {_LOST} Close it with `{_PARTNERS[bracket]}`."
    elif closer is not None and opener is not None:
        culprit, bracket = closer, source.tokens[opener]
        line, _ = source.position(source.starts[opener])
        message = (
            f"This `{source.tokens[closer]}` does not match the `{bracket[-1]}` on line {line}, {_LOST} "
            f"Write `{_PARTNERS[bracket]}`, or remove it."
        )
    else:
        culprit = _likely_surplus(source, closer or 0)
        message = f"This `{source.tokens[culprit]}` is one too many, {_LOST} Remove it, or open it."
    yield source.flag(culprit, culprit, "unmatched-bracket", "error", message)


def _first_fault(tokens: Sequence[str]) -> tuple[int | None, int | None]:
    """The first closer that does not fit, and the opener that it meets. Either may be missing."""
    waiting: list[int] = []
    for index in compress(count(), map(_BRACKETS.__contains__, tokens)):
        if tokens[index] in _PARTNERS:
            waiting.append(index)
        elif waiting and _PARTNERS[tokens[waiting[-1]]] == tokens[index]:
            waiting.pop()
        else:
            return waiting[-1] if waiting else None, index
    return waiting[0] if waiting else None, None


def _is_certain(source: Source) -> bool:
    """Not if other findings explain the count, or if the file has notation such as `]a, b[`."""
    if source.unclosed or foreign_comments(source) or not source.vocabulary.isdisjoint(_UNCERTAIN):
        return False
    return all(_first_fault(atoms) == (None, None) for atoms in source.atoms)


def _closes_an_outer_bracket(source: Source, closer: int) -> bool:
    """Whether the command has enough openers of this closer's kind, so that the closer is not at fault."""
    command = source.command_around(closer)
    tokens, wanted = source.tokens[command.start : command.stop], source.tokens[closer]
    return sum(_PARTNERS.get(token) == wanted for token in tokens) >= tokens.count(wanted)


def _likely_unclosed(source: Source, opener: int, stop: int) -> int:
    """An inner bracket takes the closer of an outer one, so the layout has to tell which lacks its own."""
    waiting, takes_bars = [opener], set()
    for index in range(opener + 1, stop):
        token, inner = source.tokens[index], waiting[-1]
        if token in _BRACKETS and token not in _PARTNERS:
            if inner != opener:
                waiting.pop()
            continue
        if inner != opener and _PARTNERS[source.tokens[inner]] == _PARTNERS[source.tokens[opener]]:
            stray_bar = token == "|" and inner not in takes_bars and not source.touches_previous(index)
            if stray_bar or (source.begins_line(index) and source.column(index) <= source.indent(inner)):
                return inner
        if token in _PARTNERS:
            waiting.append(index)
        elif token in _TAKE_BARS:
            takes_bars.add(inner)
    return waiting[-1]


def _likely_surplus(source: Source, closer: int) -> int:
    """A surplus `)` inside a quotation ends it early, and the last one is then left over."""
    before = range(source.command_around(closer).start, closer)
    quotations = [index for index in source.outside_brackets(before) if source.tokens[index] == "`("]
    early = source.closer(quotations[-1]) if quotations and source.tokens[closer] == ")" else None
    return early if early and early + 1 < closer else closer
