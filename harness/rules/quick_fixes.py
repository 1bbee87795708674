"""Edits that put a finding right, where it is clear how."""

from collections.abc import Callable, Iterator

from harness.rules.alternatives import arms_of
from harness.rules.axiom_names import FULL_NAMES
from harness.rules.characters import BYTE_ORDER_MARK, MEANT, strays
from harness.rules.comments import FENCE, as_lean_comment, foreign_comments
from harness.rules.findings import Finding, Fix
from harness.rules.layout import rearranged
from harness.rules.source import Source, source_of
from harness.rules.visibility import unreachable_tactic
from harness.tactics import shipped_tactic
from harness.text.header import header_of, imports_anywhere
from harness.text.lexer import is_plain_name
from harness.text.lines import Edit
from harness.text.scopes import Scope

# An alternative made of these alone does nothing but reach the flagged word.
_WRAPPING = frozenset(["(", ")", "exact", "apply", "all_goals", "try", "repeat", "by", "_", "true", "false"])
# How far back to look for the `first` that owns an alternative; it bounds the work on nested ones.
_MOST_FIRSTS = 50


def fixes(text: str, finding: Finding) -> list[Fix]:
    """The ways to fix `finding`, which `check` reported for this same `text`. The first is preferred."""
    if not (fixers := _FIXERS.get(finding.code)):
        return []
    source = source_of(text)
    start, end = source.offsets(finding.span)
    return [fix for fixer in fixers for fix in fixer(source, start, end)]


def _replace(source: Source, start: int, end: int, new_text: str) -> Edit:
    return Edit(source.span(start, end), new_text.replace("\n", source.newline))


def _delete(source: Source, start: int, end: int) -> Edit:
    """With the blanks after it, and with its line if nothing else is on it."""
    line_start, line_end = source.line_start(start), source.line_end(end)
    rest = source.text[end:line_end]
    if rest.strip() or source.text[line_start:start].strip():
        return _replace(source, start, line_end - len(rest.lstrip()), "")
    return _replace(source, line_start, source.text.find("\n", end) + 1 or len(source.text), "")


def _is_code(source: Source, start: int) -> bool:
    return start < len(source.text) and source.starts[source.index_at(start)] == start


def _remove(source: Source, start: int, end: int) -> Iterator[Fix]:
    if _is_code(source, start):
        yield Fix(f"Remove `{' '.join(source.text[start:end].split())}`", [_delete(source, start, end)])


def _remove_modifier(source: Source, start: int, end: int) -> Iterator[Fix]:
    if source.text[start:end] in ("local", "scoped"):
        yield Fix(f"Remove `{source.text[start:end]}`", _bring_in_sight(source))


def _bring_in_sight(source: Source) -> list[Edit]:
    """Removes modifiers until none is flagged, since a `syntax`, its rules and its helpers each have one."""
    edits: list[Edit] = []
    while spans := [
        source.offsets(found.span)
        for found in unreachable_tactic(source)
        if source.text.startswith(("local", "scoped"), source.offset(found.line, found.column))
    ]:
        text = source.text
        for start, end in spans:
            edits.append(_delete(source, start, end))
            text = text[:start] + " " * (end - start) + text[end:]
        source = Source(text)
    return edits


def _remove_alternative(source: Source, start: int, end: int) -> Iterator[Fix]:
    if not _is_code(source, start):
        return
    flagged = range(source.index_at(start), source.index_at(end))
    bar = flagged.start - 1
    while source.token(bar) in _WRAPPING:
        bar -= 1
    firsts = [index for index in source.find(["first"]) if index < bar and source.token(bar) == "|"]
    for first in reversed(firsts[-_MOST_FIRSTS:]):
        arms = arms_of(source, first)
        if place := [place for place, arm in enumerate(arms) if arm.bar == bar]:
            rest = source.tokens[flagged.stop : arms[place[0]].last + 1]
            if len(arms) > 1 and _WRAPPING.issuperset(rest):
                edit = rearranged(source, arms, [other for other in range(len(arms)) if other != place[0]])
                yield Fix(f"Remove the `{source.text[start:end]}` alternative", [edit])
            return


def _use_done(source: Source, start: int, end: int) -> Iterator[Fix]:
    """`done` fails where `sorry` would be reached, and keeps every goal that the rest closes."""
    word, index = source.text[start:end], source.index_at(start)
    if word in ("sorry", "admit") and _is_code(source, start) and not source.text.startswith("|", end):
        is_tactic = word == "admit" or index in source.tactic_starts
        if is_tactic or source.token(source.command_around(index).start) in ("macro", "macro_rules"):
            done = "done" if is_tactic else "(by done)"
            yield Fix(f"Replace `{word}` with `{done}`", [_replace(source, start, end, done)])


def _use_decide(source: Source, start: int, end: int) -> Iterator[Fix]:
    words = source.tokens[source.index_at(start) : source.index_at(end)] if _is_code(source, start) else []
    match words:
        case ["native_decide"] | ["decide", "+", "native"]:
            edit = _replace(source, start, end, "decide")
        case ["+", "native"]:
            edit = _delete(source, start, end)
        case ["native", ":=", "true"]:
            edit = _replace(source, end - len("true"), end, "false")
        case _:
            return
    yield Fix("Use plain `decide`", [edit])


def _close_scopes(source: Source, start: int, end: int) -> Iterator[Fix]:
    """Closes this one and all inside it, and keeps the tactic in sight."""
    keyword = source.index_at(start)
    levels: dict[int, list[Scope]] = {}
    for scope in source.scopes.stack:
        if scope.keyword >= keyword:
            levels.setdefault(scope.keyword, []).append(scope)
    if keyword not in levels:
        return
    closers = "\n".join(_closer(scopes) for scopes in reversed(levels.values()))
    if failed := levels[max(levels)][-1].failed_end:
        at, stop, new_text = source.starts[failed.start], source.end(failed[-1]), closers
    elif source.unclosed:
        at, stop, new_text = source.unclosed.start, source.unclosed.start, closers + "\n"
    else:
        at = stop = len(source.text)
        new_text = ("" if source.text.endswith("\n") else "\n") + closers + "\n"
    edit = _replace(source, at, stop, new_text)
    closed = Source(source.text[:at] + edit.new_text + source.text[stop:])
    in_sight = [each for each in _bring_in_sight(closed) if each.span.end_line < edit.span.line]
    yield Fix(f"Close it with `{_closer(levels[keyword])}`", [*in_sight, edit])


def _closer(scopes: list[Scope]) -> str:
    names = [scope.name if is_plain_name(scope.name) else f"«{scope.name}»" for scope in scopes if scope.name]
    return f"end {'.'.join(names)}".rstrip()


def _close_comment(source: Source, start: int, end: int) -> Iterator[Fix]:
    """Only on the last line is it clear where the comment was meant to end."""
    comment = source.text[start:].rstrip()
    if (
        comment.startswith("/-")
        and "\n" not in comment
        and "/-" not in comment[2:]
        and "--" not in comment[2:]
    ):
        yield Fix("Close the comment", [_replace(source, start + len(comment), start + len(comment), " -/")])


def _use_lean_comments(source: Source, start: int, end: int) -> Iterator[Fix]:
    comments = foreign_comments(source)
    mark = next((comment.mark for comment in comments if comment.opener.start == start), None)
    alike = [comment for comment in comments if comment.mark == mark]
    if mark == FENCE:
        yield Fix("Remove the code fences", [_delete(source, it.opener.start, it.end) for it in alike])
    elif mark:
        edits = [Edit(source.span(it.opener.start, it.end), as_lean_comment(source, it)) for it in alike]
        yield Fix(f"Change `{mark}` comments to Lean's `{edits[0].new_text[:2]}`", edits)


def _remove_unfinished(source: Source, start: int, end: int) -> Iterator[Fix]:
    """The words of a doc comment are kept, as an ordinary comment."""
    docs = source.doc_comments(start, end)
    if not docs:
        yield from _remove(source, start, end)
        return
    kept = source.newline.join("/- " + source.text[doc.start + 3 : doc.end].lstrip(" ") for doc in docs)
    yield Fix("Make it an ordinary comment", [Edit(source.span(start, end), kept)])


def _insert_baseline(source: Source, start: int, end: int) -> Iterator[Fix]:
    """Right after the header, where no namespace, `#exit` or open comment can hide it."""
    if source.tactics.main:
        return
    baseline = shipped_tactic("baseline")
    if header_end := max([header_of(source.text).end, *(line.end for line in imports_anywhere(source))]):
        at = source.line_end(header_end)
        edit = _replace(source, at, at, "\n\n" + baseline.rstrip())
    else:
        at = len(BYTE_ORDER_MARK) if source.text.startswith(BYTE_ORDER_MARK) else 0
        edit = _replace(source, at, at, baseline + ("\n" if source.text[at:].strip() else ""))
    yield Fix("Insert the baseline tactic", [edit])


def _remove_mark(source: Source, start: int, end: int) -> Iterator[Fix]:
    if source.text.startswith(BYTE_ORDER_MARK):
        yield Fix("Remove the byte order mark", [_replace(source, 0, 1, "")])


def _replace_strays(source: Source, start: int, end: int) -> Iterator[Fix]:
    character = source.text[start : start + 1]
    edits = [
        _replace(source, first, stop, MEANT[character] * (stop - first))
        for first, stop in strays(source)
        if source.text[first] == character
    ]
    if edits:
        yield Fix(
            f"{'Replace' if MEANT[character] else 'Remove'} this character everywhere in the code", edits
        )


def _spell_axioms_in_full(source: Source, start: int, end: int) -> Iterator[Fix]:
    if source.text.startswith("set_option", start):
        yield from _remove(source, start, end)
        return
    if not any(source.starts[each.token] == start for each in source.scopes.opens):
        return
    at = source.unclosed.start if source.unclosed else len(source.text)
    line = ("" if source.text.endswith("\n", 0, at) else "\n") + f"set_option {FULL_NAMES} true\n"
    yield Fix("Have Lean print full names for the judge", [_replace(source, at, at, line)])


_FIXERS: dict[str, list[Callable[[Source, int, int], Iterator[Fix]]]] = {
    "axiom-names": [_spell_axioms_in_full],
    "byte-order-mark": [_remove_mark],
    "exit": [_remove],
    "hidden-axiom": [_use_decide, _remove_alternative, _use_done],
    "import": [_remove],
    "import-position": [_remove],
    "judge-aborts": [_remove_alternative],
    "missing-tactic": [_insert_baseline],
    "native-decide": [_use_decide, _remove_alternative],
    "not-a-comment": [_use_lean_comments],
    "open-namespace": [_close_scopes],
    "sorry": [_remove_alternative, _use_done],
    "stray-character": [_replace_strays],
    "unfinished-command": [_remove_unfinished],
    "unreachable-tactic": [_remove_modifier],
    "unterminated-comment": [_close_comment],
}
