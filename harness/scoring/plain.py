"""Plain submissions: macros that only quote tactics, and never search. They allow two short cuts."""

import re
from collections.abc import Sequence

from harness.goals.model import Goal
from harness.lexer import PLAIN_NAME, blank, regions

_MACRO = re.compile(rf'\s*macro\s+"{PLAIN_NAME}"\s*:\s*tactic\s*=>\s*`\(tactic\|')
_BRACKET = re.compile("[()]")
# `exact?` and its kin, other ways to search the environment, and splices, which run any code.
_MAY_LOOK_AROUND = re.compile(r"\w\?|suggestions|locals|[$«]")
# What may act on the kernel's answer, or undo the settings of a quick run.
_MAY_NOTICE_HASTE = re.compile(r"\b(?:kernel|native|set_option)")


def needs_statements(text: str, goals: Sequence[Goal]) -> bool:
    """Whether to elaborate them beforehand, to notice a change and to show them to later goals."""
    # Only a generated goal is known to elaborate, and to have an id that Lean can use.
    return not (_is_plain(text) and all(goal.reference_proof and goal.id not in text for goal in goals))


def allows_quick_runs(text: str, preambles: Sequence[str]) -> bool:
    """See `lean/DmiWorker/Runs.lean`."""
    return _is_plain(text) and not any(map(_MAY_NOTICE_HASTE.search, (text, *preambles)))


def _is_plain(text: str) -> bool:
    hidden = list(regions(text))
    code = blank(text, [region for region in hidden if region.kind in ("comment", "doc")])
    return (
        all(region.closed for region in hidden)
        and not _MAY_LOOK_AROUND.search(code)
        and _is_only_macros(code, blank(text, hidden))
    )


def _is_only_macros(code: str, without_literals: str) -> bool:
    position = 0
    while macro := _MACRO.match(code, position):
        depth = 1
        for bracket in _BRACKET.finditer(without_literals, macro.end()):
            depth += 1 if bracket[0] == "(" else -1
            if depth == 0:
                position = bracket.end()
                break
        else:
            return False
    return not code[position:].strip()
