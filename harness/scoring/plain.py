"""Plain submissions: macros that only quote tactics, and never search. They allow some short cuts."""

import re
from collections.abc import Iterable, Sequence

from harness.goals.definitions import defined_names
from harness.goals.model import Goal, GoalSet
from harness.text.lexer import PLAIN_NAME, Region, blank, regions

_MACRO = re.compile(rf'\s*macro\s+"(?P<name>{PLAIN_NAME})"\s*:\s*tactic\s*=>\s*`\(tactic\|')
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


def may_precede_preambles(text: str, goal_set: GoalSet) -> bool:
    """Their order cannot matter when neither mentions a name that the other defines."""
    if needs_statements(text, goal_set.goals) or not allows_quick_runs(text, goal_set.preambles):
        return False
    code, preambles = _without_comments(text, regions(text)), "\n".join(goal_set.preambles)
    return not any(macro["name"] in preambles for macro in _MACRO.finditer(code)) and not any(
        name.partition(".")[0] in code for name in defined_names(goal_set)
    )


def _without_comments(text: str, hidden: Iterable[Region]) -> str:
    return blank(text, [region for region in hidden if region.kind in ("comment", "doc")])


def _is_plain(text: str) -> bool:
    hidden = list(regions(text))
    code = _without_comments(text, hidden)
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
