"""The results of `prove`."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from harness.attempts.sources import Skipped
from harness.text.lines import Edit

SorryStatus = Literal["proved", "false", "blocked", "open"]


class Sorry(msgspec.Struct, rename="camel", kw_only=True, frozen=True):
    id: str
    """Its declaration's."""
    file: str
    line: int
    column: int
    goal: str = ""
    status: SorryStatus = "open"
    proof: str | None = None
    """The text that takes the place of the word `sorry`."""
    lemmas: tuple[str, ...] = ()
    """The declarations that go above the one that holds it."""
    counterexample: dict[str, str] | None = None
    blocked_by: tuple[str, ...] = ()
    message: str = ""
    ms: int = 0
    data: bool = False
    """Whether it stands for a value, and was therefore left alone."""
    theorem_false: bool = False
    """Whether the whole statement is refuted, and not only this step of its proof."""
    hints: tuple[str, ...] = ()
    """Unproved lemmas that pass every test, and with which it has a proof."""


class FileEdits(msgspec.Struct):
    """All that `--write` changes in one file. Each span refers to the text before any of them."""

    file: str
    edits: list[Edit]


class ProveReport(msgspec.Struct, kw_only=True):
    total: int
    proved: int
    refuted: int
    sorries: list[Sorry]
    edits: list[FileEdits]
    skipped: list[Skipped]
    driver: str
    missing: tuple[str, ...]
    """What the Lean of some source did not allow."""

    @classmethod
    def of(
        cls,
        sorries: list[Sorry],
        edits: list[FileEdits],
        skipped: list[Skipped],
        driver: str,
        missing: Sequence[str],
    ) -> "ProveReport":
        statuses = [it.status for it in sorries]
        return cls(
            total=len(sorries),
            proved=statuses.count("proved"),
            refuted=statuses.count("false"),
            sorries=sorries,
            edits=edits,
            skipped=skipped,
            driver=driver,
            missing=tuple(missing),
        )
