"""Uses of definitions that belong to one goal set, and that another may lack."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import islice

from harness.rules.findings import MOST_PER_CODE, Finding
from harness.rules.source import Source, source_of
from harness.text.lines import Span
from harness.text.tokens import CLOSERS, OPENERS

# The names after one of these are being bound, up to the next token of `_ENDS_BINDERS` or the line's end.
_BINDERS = frozenset(
    [
        *("fun", "λ", "∀", "∃", "forall", "let", "have", "suffices", "for", "obtain", "by_cases"),
        *("intro", "intros", "rintro", "rename_i", "funext", "ext", "case", "next", "with"),
    ]
)
_NAME_THEIR_RESULT = {"rename": "=>", "generalize": "="}
_ENDS_BINDERS = frozenset(["=>", "↦", ":", ":=", "←", ";", "<;>", "in", "∈", "<", "≤", ">", "≥"])


def goal_definitions(source: Source, goal_names: Collection[str]) -> Iterator[Finding]:
    """Without Lean, a name is known by its spelling."""
    spelt = _spellings(source, set(goal_names))
    uses = {index: spelt[source.tokens[index]] for index in source.find(spelt)}
    return (_warning(source, it, uses[it]) for it in _unbound(source, uses) if it not in source.tactic_starts)


def resolved_definitions(text: str, names: Mapping[Span, str]) -> list[Finding]:
    """`names` are the places where Lean resolves a name to a definition of the goals."""
    source = source_of(text)
    starts = {source.offset(span.line, span.column): name for span, name in names.items() if span.line}
    # A name may begin inside its token, after a backtick or a dot.
    uses = {source.index_at(start + 1) - 1: starts[start] for start in sorted(starts)}
    return [_warning(source, it, uses[it]) for it in islice(_unbound(source, uses), MOST_PER_CODE)]


def _unbound(source: Source, uses: dict[int, str]) -> Iterator[int]:
    """Those of the tokens whose name the file gives no meaning of its own."""
    if not uses:
        return
    variables = map(source.command_around, source.find_commands(["variable"]))
    declared = source.declared.union(*(_bound_names(source, command) for command in variables))
    theorems = {source.token(it + 1): source.command_around(it) for it in source.find_commands(["theorem"])}
    variables_of = cache(lambda theorem: _bound_names(source, theorems.get(theorem, range(0))))
    command, bound = range(0), set[str]()
    for index, name in uses.items():
        token = source.token(index)
        if name in declared or token in declared or _is_label(source, index):
            continue
        if index not in command:
            command = source.command_around(index)
            bound = _bound_names(source, command)
            # A pattern speaks of the variables of its theorem.
            if source.token(command.start) == "grind_pattern":
                bound |= variables_of(source.token(command.start + 1))
        if token.lstrip("`").partition(".")[0] not in bound:
            yield index


def _warning(source: Source, index: int, name: str) -> Finding:
    message = (
        f"`{name}` is defined by this goal set, and the hidden set may lack it; what names it would "
        "then fail. Unfold definitions without naming them, with `simp_all!` or `grind +locals`."
    )
    return source.flag(index, index, "goal-definition", "warning", message)


def _spellings(source: Source, names: set[str]) -> dict[str, str]:
    """The tokens that name a definition or something under it (`twice.induct`), with that definition."""
    present = [name for name in names if name in source.code]
    uses = {}
    for name in sorted(present, key=len):
        for token in [token for token in source.vocabulary if name in token]:
            if f"{token.lstrip('`').removeprefix('_root_.')}.".startswith(f"{name}."):
                uses[token] = name
    return uses


def _is_label(source: Source, index: int) -> bool:
    """A field, an antiquotation, a hole, an option or a named argument."""
    if source.token(index).startswith("."):
        return True
    before = source.token(index - 1)
    if before in ("$", "?"):
        return source.touches_previous(index)
    return source.token(index + 1) == ":=" and before in ("(", "{", ",")


def _bound_names(source: Source, command: range) -> set[str]:
    """Every name that the command binds anywhere; where in it does not matter to a warning."""
    bound: set[str] = set()
    # The names since the last bracket, bar or line break: a `:` or `=>` would show them to be binders.
    run: list[str] = []
    run_opener = ""
    binding, depth, in_signature = False, 0, True
    name_follows = None
    for index in command:
        token = source.tokens[index]
        is_bracket = token in OPENERS or token in CLOSERS
        if source.begins_line(index):
            run, run_opener, binding = [], "", False
        if token in _BINDERS:
            binding, depth = True, 0
        elif is_bracket:
            depth += 1 if token in OPENERS else -1
            binding = binding and depth >= 0 and token != "["
        elif token in _ENDS_BINDERS or (
            token in (",", "|") and depth == 0 and not _in_pattern(source, index)
        ):
            binding = False
        elif binding:
            bound.add(token)
        in_signature = in_signature and token not in (":=", "=>")
        if token == ":" or (token == "=>" and run_opener == "|") or (token == "}" and in_signature):
            bound.update(run)
        elif token == "=>" and "in" not in run[-2:]:
            bound.update(run[-1:])
        if token in _NAME_THEIR_RESULT:
            name_follows = _NAME_THEIR_RESULT[token]
        elif token == name_follows:
            bound.add(source.token(index + 1))
            name_follows = None
        if token in ("|", ":", "=>", ";", "<;>", ":=") or (is_bracket and run_opener != "|"):
            run, run_opener = [], token
        else:
            run.append(token)
    return bound


def _in_pattern(source: Source, index: int) -> bool:
    return source.tokens[index] == "|" and source.token(index - 2) in ("with", "|", "obtain", "rintro")
