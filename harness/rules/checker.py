"""Every rule and trap, applied to one text."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice

from harness.profiles.challenge import MAX_BYTES, TACTIC
from harness.rules import (
    axiom_names,
    axioms,
    banned,
    brackets,
    characters,
    comments,
    endings,
    imports,
    visibility,
)
from harness.rules.findings import MOST_PER_CODE, CheckResult, Finding
from harness.rules.goal_names import goal_definitions
from harness.rules.size import size_finding
from harness.rules.source import REMEMBERED, Source, source_of
from harness.text.lines import Span

# A finding from one of these makes the submission invalid.
RULES = (banned.missing_tactic, banned.banned_words, banned.banned_imports)
TRAPS = (
    characters.stray_characters,
    imports.misplaced_header,
    imports.needing_imports,
    visibility.open_namespaces,
    visibility.unreachable_tactic,
    endings.exits,
    endings.unterminated,
    endings.unfinished_commands,
    brackets.unmatched_bracket,
    axioms.hidden_axioms,
    axioms.hanging_tactics,
    axiom_names.respelled_axioms,
)


def check(text: str, *, goal_names: Collection[str] = (), saved_with_bom: bool = False) -> CheckResult:
    """Check `text`, which is the file exactly as the judge would get it.

    `goal_names` are the definitions of the goal set. `saved_with_bom` is for editors, whose buffers hide
    the mark. A text over the size limit gets that finding alone.
    """
    size = size_finding(text, saved_with_bom)
    if size and size.severity == "error":
        return CheckResult(valid=False, findings=[size])
    source = source_of(text)
    breaks, traps = _breaks_and_traps(source)
    findings = [
        *breaks,
        *([size] if size else []),
        *characters.byte_order_mark(source, saved_with_bom),
        *traps,
        *_uses_of(source, frozenset(goal_names)),
    ]
    findings.sort(key=lambda finding: (finding.line, finding.column))
    return CheckResult(valid=not breaks, findings=findings)


@lru_cache(REMEMBERED)
def _breaks_and_traps(source: Source) -> tuple[list[Finding], list[Finding]]:
    breaks = [finding for rule in RULES for finding in rule(source)]
    refused_imports = {finding.span for finding in breaks if finding.code == "import"}
    traps = [finding for trap in TRAPS for finding in _reported(source, trap(source))]
    return breaks, [*comments.not_comments(source), *(it for it in traps if it.span not in refused_imports)]


@lru_cache(REMEMBERED)
def _uses_of(source: Source, goal_names: frozenset[str]) -> list[Finding]:
    return _reported(source, goal_definitions(source, goal_names))


def _reported(source: Source, findings: Iterable[Finding]) -> list[Finding]:
    """Words that were meant as a comment have one finding already, whatever Lean makes of them."""
    first = islice(findings, MOST_PER_CODE)
    return [it for it in first if not comments.meant_as_comment(source, source.offset(it.line, it.column))]


def tactic_name_span(text: str) -> Span | None:
    """The name `dmi_auto` in its first declaration, without the quotes."""
    # This runs on each edit of any open Lean file, and no submission is nearly this long.
    searched = text[: 2 * MAX_BYTES]
    if TACTIC not in searched:
        return None
    source = source_of(searched)
    name = source.tactics.name_range()
    return source.span(*name) if name else None


def declares_tactic(text: str) -> bool:
    """Whether the file declares the tactic `dmi_auto`; using or mentioning it is not enough."""
    return tactic_name_span(text) is not None
