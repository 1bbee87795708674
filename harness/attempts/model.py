"""What both drivers take and give."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from harness.attempts.setup import Setup
from harness.profiles.profile import Status
from harness.text.lines import Replacement, replaced

Stretch = tuple[int, int]
STANDARD_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
# The budget is for the attempts. A file's own commands may need more.
_LEAST_READING_SECONDS = 60
_OF_NATIVE_CODE = re.compile(r"(?:^|\.)_native\.(\w+)\.ax_")


def axiom_family(axiom: str) -> str:
    """A tactic that trusts compiled code adds an axiom for each use. Those go by the tactic's name."""
    found = _OF_NATIVE_CODE.search(axiom)
    return axiom if found is None else "native_decide" if found[1] == "decide" else found[1]


@dataclass(frozen=True)
class Budget:
    seconds: float = 30.0
    """For one attempt."""
    memory_mb: int = 4096
    heartbeats: int | None = None
    """In the unit of `maxHeartbeats`. None leaves each theorem the limit that it has in its text."""
    axioms: frozenset[str] = STANDARD_AXIOMS
    """Each as `axiom_family` gives it."""

    @property
    def reading_seconds(self) -> float:
        """For one command of the text's own."""
        return max(4 * self.seconds, _LEAST_READING_SECONDS)


@dataclass(frozen=True)
class Theorem:
    """A declaration whose proof other text can replace. Its stretches are offsets in `command`."""

    kind: str
    """Its keyword, such as `theorem`, `example` or `def`."""
    name: str | None
    offset: int
    """Where `command` begins in the text."""
    command: str
    """All of the command that holds it, with any `open … in`, `#guard_msgs` or `mutual`."""
    indent: int
    """The column at which `command` begins."""
    index: int
    """Its place among the declarations of that command."""
    head: Stretch
    """From its doc comment and modifiers to the end of its name, or else of its keyword."""
    name_stretch: Stretch
    proof: Stretch
    """Without any `where` helpers."""
    opening: str = ":= by"
    """What a tactic needs before it there. A macro may write some or all of that itself."""

    @property
    def start(self) -> int:
        """Where it begins in the text."""
        return self.offset + self.head[0]

    def renamed(self, command: str, name: str) -> str:
        """`command`, which is this one with another proof, as a private declaration without attributes."""
        keyword = "theorem" if self.kind == "theorem" else "noncomputable def"
        return f"{command[: self.head[0]]}private {keyword} {name}{command[self.head[1] :]}"


class Candidate(NamedTuple):
    """A text to try in the place of a theorem's command. It keeps all up to the theorem's proof."""

    command: str
    lemmas: str = ""
    """Commands that go above it."""
    replacements: tuple[Replacement, ...] = ()
    """How it comes from the theorem's command."""

    @classmethod
    def of(cls, theorem: Theorem, replacements: Iterable[Replacement], lemmas: str = "") -> "Candidate":
        """The replacements are within the theorem's command."""
        listed = tuple(replacements)
        return cls(replaced(theorem.command, listed), lemmas, listed)

    @property
    def text(self) -> str:
        return f"{self.lemmas}\n\n{self.command}" if self.lemmas else self.command


class Message(NamedTuple):
    offset: int
    text: str


@dataclass(frozen=True)
class Result:
    status: Status
    message: str = ""
    ms: int = 0
    heartbeats: int = 0
    """In the unit of `maxHeartbeats`."""
    axioms: tuple[str, ...] = ()
    syntax_error: bool = False
    notes: tuple[str, ...] = ()
    """Lean's messages that are neither errors nor warnings, such as `Try this`."""
    offers_less: bool = False
    """Whether later text loses something with it: a helper of the present proof, or its being `rfl`."""


@dataclass(frozen=True)
class Tried:
    theorem: Theorem
    own: Result
    """Of its proof as it is written."""
    candidates: Sequence[Candidate] = ()
    results: Sequence[Result] = ()
    meaning: str | None = None
    """Equal in two readings by one driver if the statement means the same in both."""


class Refusal(NamedTuple):
    """Something that Lean does not accept, so that nothing is tried on it."""

    what: Literal["header", "command", "statement", "rest"]
    """`rest` is all of the text from `offset` on, which Lean never got to."""
    offset: int
    message: str
    theorem: Theorem | None = None


@dataclass(frozen=True)
class Job:
    text: str
    """With Unix line ends."""
    setup: Setup
    budget: Budget = field(default_factory=Budget)
    row_start: int | None = None
    """In a row, where its header ends. Its one goal is then its last declaration, of whatever kind."""
    meanings: bool = False
    added: tuple[range, ...] = ()
    """The offsets of the user's additions, which are no part of what the text's own theorems mean."""
    all_kinds: bool = False
    """Whether a file's definitions and instances are goals too."""

    def is_goal(self, theorem: Theorem) -> bool:
        """In a row, only the last of these is."""
        if self.row_start is None:
            return self.all_kinds or theorem.kind in ("theorem", "example")
        return theorem.offset + theorem.head[1] > self.row_start


Propose = Callable[[Theorem], Sequence[Candidate] | None]
"""What to try on a theorem. None leaves it out, with its own proof."""
Report = Callable[[Tried | Refusal], None]


class Driver(Protocol):
    name: str
    reads_the_rest: bool
    """Whether `closed` already means that the commands below the theorem still compile."""

    async def run(self, job: Job, propose: Propose, report: Report) -> None:
        """Report each goal of the text that `propose` wants, in any order, and each refusal."""
