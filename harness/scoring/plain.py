"""Tell the submissions for which the statements need not be elaborated beforehand.

A statement is elaborated without the submission for two reasons: to see whether the submission changes it,
and to show it to the goals after it. Macros that only quote tactics, and never search, do neither.
"""

import re
from collections.abc import Sequence

from harness.goals.model import Goal
from harness.lexer import PLAIN_NAME, blank, regions

_MACRO = re.compile(rf'\s*macro\s+"{PLAIN_NAME}"\s*:\s*tactic\s*=>\s*`\(tactic\|')
_BRACKET = re.compile("[()]")
# `exact?` and its kin, other ways to search the environment, and splices, which run any code.
_MAY_LOOK_AROUND = re.compile(r"\w\?|suggestions|locals|[$«]")


def needs_statements(text: str, goals: Sequence[Goal]) -> bool:
    # Only a generated goal is known to elaborate, and to have an id that Lean can use.
    if not all(goal.reference_proof for goal in goals):
        return True
    hidden = list(regions(text))
    if not all(region.closed for region in hidden):
        return True
    code = blank(text, [region for region in hidden if region.kind in ("comment", "doc")])
    if _MAY_LOOK_AROUND.search(code) or any(goal.id in code for goal in goals):
        return True
    return not _is_only_macros(code, blank(text, hidden))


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
