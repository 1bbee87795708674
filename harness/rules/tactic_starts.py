"""Which tokens begin a tactic. Names such as `stop` are tactics there, and ordinary names elsewhere."""

from dataclasses import dataclass, field

from harness.text.tokens import CLOSERS, OPENERS, Tokens

_TACTIC_CATEGORIES = frozenset(["tactic", "tacticSeq", "conv", "grind"])
_PATTERN_TACTICS = frozenset(["rcases", "obtain", "rintro"])

_COMBINATORS = frozenset(
    [
        *("try", "repeat", "repeat'", "repeat1'", "all_goals", "any_goals", "focus", "iterate", "stop"),
        *("classical", "unhygienic", "fail_if_success", "with_reducible", "with_unfolding_all", "·", "."),
        *("with_reducible_and_instances", "with_implicit", "with_unfolding_none", "show_term"),
        "decreasing_with",
    ]
)
# Lean's tactics that need no term, and whose names are free for a definition too.
_BARE_TACTICS = frozenset(
    [
        *("first", "skip", "done", "fail", "assumption", "contradiction", "constructor", "left", "right"),
        *("split", "symm", "intro", "intros", "trivial", "rfl", "decide", "omega", "simp", "grind"),
    ]
)
_OPEN_A_BLOCK = frozenset(["by", "by?", "decreasing_by"])
_DISCHARGERS = frozenset(["disch", "discharger"])
_BRANCHING = frozenset(["if", "open", "set_option"])
_NEVER_AFTER_A_TACTIC_NAME = frozenset([":=", ":", "=>"])
# A term follows one of these, even on a line that is indented like the tactics.
_BEFORE_A_TERM = frozenset(["exact", "apply", "refine", "show", "from", "using", ":=", "←", "<|", "$"])


@dataclass(slots=True)
class _Group:
    """What is known inside one pair of brackets."""

    tactics: bool = False
    expects_tactic: bool = False
    current: str = ""
    in_function: bool = False
    columns: set[int] = field(default_factory=set)


def _starts_in(source: Tokens, command: range, own_combinators: set[str]) -> set[int]:
    starts = set()
    group = _Group()
    outer: list[_Group] = []
    for index in command:
        token = source.tokens[index]
        if token in CLOSERS:
            group = outer.pop() if outer else group
            continue
        begins = group.expects_tactic or (group.tactics and _next_in_block(source, index, group))
        if group.current in own_combinators and source.tokens[index - 1] not in _BEFORE_A_TERM:
            begins = begins or token in _BARE_TACTICS
        group.expects_tactic = False
        if begins and token != "|":
            if group.current == "iterate" and token.isdigit():
                group.expects_tactic = True
                continue
            group.columns.add(source.column(index))
            group.current, group.in_function = token, False
            if source.token(index + 1) not in _NEVER_AFTER_A_TACTIC_NAME:
                starts.add(index)
        if token in OPENERS:
            outer.append(group)
            inside = begins and token in ("(", "{")
            quoted = token == "`(" and source.token(index + 1) in _TACTIC_CATEGORIES
            group = _Group(tactics=inside or quoted, expects_tactic=inside)
        elif token in _OPEN_A_BLOCK or (token == ":=" and source.token(index - 1) in _DISCHARGERS and outer):
            group.tactics = group.expects_tactic = True
        elif token == "where" and not outer:
            group = _Group()
        elif token in ("fun", "λ"):
            group.in_function = True
        elif group.tactics:
            group.expects_tactic = (begins and token in _COMBINATORS) or _leads_to_tactic(token, group)
    return starts


def _next_in_block(source: Tokens, index: int, group: _Group) -> bool:
    """Whether this token begins a line under an earlier tactic. A line further left ends that block."""
    if not source.begins_line(index) or source.tokens[index - 1] in _BEFORE_A_TERM:
        return False
    column = source.column(index)
    if source.is_name(index):
        group.columns = {other for other in group.columns if other <= column}
    return column in group.columns


def _leads_to_tactic(token: str, group: _Group) -> bool:
    match token:
        case ";" | "<;>":
            return True
        case "|":
            return group.current not in _PATTERN_TACTICS and not group.in_function
        case "=>":
            return group.current != "rename" and not group.in_function
        case "then" | "else" | "in":
            return group.current in _BRANCHING or token == "else"
        case ":=":
            # Only a pattern stands before it, so a later bar is no longer part of one.
            group.current = "have" if group.current == "obtain" else group.current
    return False


class TacticStarts:
    """Reads a command only when asked about it: most files never need this."""

    def __init__(self, source: Tokens, own_combinators: set[str]) -> None:
        self._source, self._own_combinators = source, own_combinators
        self._by_command: dict[range, set[int]] = {}

    def __contains__(self, index: int) -> bool:
        command = self._source.command_around(index)
        if command not in self._by_command:
            self._by_command[command] = _starts_in(self._source, command, self._own_combinators)
        return index in self._by_command[command]
