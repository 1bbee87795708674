"""Which stages of a tactic an edit can affect. This is a guess from the text, fit only for previews.

A stage is an alternative of the tactic's outermost `first`.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from harness.profiles.challenge import TACTIC
from harness.rules.alternatives import arms_of
from harness.rules.source import REMEMBERED, Source, source_of


@dataclass(frozen=True)
class _Piece:
    """A command or a stage."""

    tokens: tuple[tuple[str, int], ...]
    """Each with its column if it begins a line, since Lean reads that too. Comments are left out."""
    defines: str | None = None
    """The word by which a tactic uses this command. Without one, it may act on anything."""

    @property
    def words(self) -> set[str]:
        return {part for token, _ in self.tokens for part in token.split(".")}


@dataclass(frozen=True)
class Stages:
    stages: tuple[_Piece, ...]
    commands: tuple[_Piece, ...]
    """The one that holds the stages stands here without them."""

    def unaffected_by(self, edited: "Stages") -> int:
        """How many stages, from the first on, do the same in the edited text."""
        if _unnamed(self.commands) != _unnamed(edited.commands):
            return 0
        changed = edited._users_of(it.defines for it in set(self.commands) ^ set(edited.commands))
        if TACTIC in changed:
            return 0
        pairs = list(zip(self.stages, edited.stages, strict=False))
        return next(
            (i for i, (old, new) in enumerate(pairs) if old != new or new.words & changed), len(pairs)
        )

    def _users_of(self, words: Iterable[str | None]) -> set[str | None]:
        """These words, and those of every command that leads to one."""
        users = defaultdict(list)
        for command in self.commands:
            for word in command.words if command.defines else ():
                users[word].append(command.defines)
        found, waiting = set(), list(words)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += users[name or ""]
        return found


@lru_cache(REMEMBERED)
def stages_of(text: str) -> Stages:
    source = source_of(text)
    starts = [source.index_at(source.modifiers_start(keyword)) for keyword in source.commands]
    stretches = [range(*ends) for ends in pairwise([*starts, len(source.tokens)])]
    commands = [
        (it, _word_of(source, it, keyword)) for it, keyword in zip(stretches, source.commands, strict=True)
    ]
    # If the tactic only calls another macro, the stages are most likely in the last one that has any.
    candidates = sorted(commands, key=lambda command: (command[1] != TACTIC, -command[0].start))
    firsts = (index for stretch, _ in candidates for index in stretch if source.tokens[index] == "first")
    first = next(firsts, None)
    arms = [] if first is None else arms_of(source, first)
    staged = range(arms[0].bar, arms[-1].last + 1) if arms else range(0)
    return Stages(
        tuple(_piece(source, range(arm.bar + 1, arm.last + 1)) for arm in arms),
        tuple(_piece(source, (i for i in stretch if i not in staged), word) for stretch, word in commands),
    )


def _unnamed(commands: Iterable[_Piece]) -> list[_Piece]:
    return [it for it in commands if it.defines is None]


def _piece(source: Source, indices: Iterable[int], defines: str | None = None) -> _Piece:
    tokens = ((source.written(it), source.column(it) if source.begins_line(it) else -1) for it in indices)
    return _Piece(tuple(tokens), defines)


def _word_of(source: Source, command: range, keyword: int) -> str | None:
    """Lemmas with attributes, instances, notation and options all act without being named."""
    kind, rest = source.tokens[keyword], range(keyword, command.stop)
    if "@[" in source.tokens[command.start : keyword]:
        return None
    if kind == "theorem":
        return source.written(keyword + 1).rpartition(".")[2]
    if kind in ("macro", "syntax"):
        words = (source.written(index).strip('" ') for index in rest if source.tokens[index][0] == '"')
    elif kind == "macro_rules":
        words = (source.written(index + 2) for index in rest if source.tokens[index] == "tactic")
    else:
        return None
    word = next(words, "")
    # Rules for one of Lean's own tactics can change what others do.
    is_own = kind != "macro_rules" or f'"{word}' in source.text
    return word if word[:1].isidentifier() and is_own else None
