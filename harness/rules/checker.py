"""Every rule and trap, applied to one text."""

from collections.abc import Collection
from functools import lru_cache
from itertools import islice

from harness.rules import axioms, banned, characters, endings
from harness.rules.axiom_names import respelled_axioms
from harness.rules.declarations import Tactics, missing_tactic
from harness.rules.findings import MOST_PER_CODE, CheckResult, Finding
from harness.rules.goal_names import goal_definitions
from harness.rules.imports import misplaced_header, needing_imports
from harness.rules.judge_text import JudgeText
from harness.rules.positions import TacticStarts
from harness.rules.scopes import Scopes, open_namespaces, unreachable_tactic
from harness.rules.size import size_finding
from harness.rules.source import REMEMBERED, source_of


def check(text: str, *, goal_names: Collection[str] = (), saved_with_bom: bool = False) -> CheckResult:
    """Check `text`, which is the file exactly as the judge would get it.

    `goal_names` are the definitions of the goal set. `saved_with_bom` is for editors, whose buffers hide
    the mark. A text over the size limit gets that finding alone.
    """
    size = size_finding(text, saved_with_bom)
    if size and size.severity == "error":
        return CheckResult(valid=False, findings=[size])
    valid, findings = _check_text(text, saved_with_bom)
    uses = _check_names(text, frozenset(goal_names))
    everything = [*([size] if size else []), *findings, *uses]
    return CheckResult(valid, sorted(everything, key=lambda finding: (finding.line, finding.column)))


@lru_cache(REMEMBERED)
def _check_names(text: str, goal_names: frozenset[str]) -> list[Finding]:
    source = source_of(text)
    return list(islice(goal_definitions(source, goal_names, TacticStarts(source)), MOST_PER_CODE))


@lru_cache(REMEMBERED)
def _check_text(text: str, saved_with_bom: bool) -> tuple[bool, list[Finding]]:
    source, judge = source_of(text), JudgeText(text)
    tactics, scopes, starts = Tactics(source), Scopes(source), TacticStarts(source)
    breaks = [
        *missing_tactic(tactics, judge),
        *banned.banned_words(source, judge),
        *banned.banned_imports(source, judge),
    ]
    traps = (
        characters.byte_order_mark(source, saved_with_bom),
        characters.stray_characters(source),
        misplaced_header(source),
        needing_imports(source),
        open_namespaces(scopes),
        unreachable_tactic(tactics, scopes),
        endings.exits(source),
        endings.unterminated(source),
        endings.unfinished_command(source),
        axioms.hidden_axioms(tactics, starts),
        respelled_axioms(scopes),
        axioms.hanging_tactics(source, starts),
    )
    refused_imports = {finding.span for finding in breaks if finding.code == "import"}
    findings = breaks + [
        finding
        for trap in traps
        for finding in islice(trap, MOST_PER_CODE)
        if finding.span not in refused_imports
    ]
    return not breaks, findings
