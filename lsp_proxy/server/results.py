"""What a run gave, kept with its input so that we can tell when it is stale."""

import asyncio
import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.text.files import stamp_of

_Value = TypeVar("_Value")
_Other = TypeVar("_Other")

RunInput = tuple[str, str | None]
"""The text, and the key of the goals."""


@dataclass(frozen=True, eq=False)
class RunResult(Generic[_Value]):
    text: str
    selection: Selection
    goals_key: str | None
    value: _Value

    @property
    def input(self) -> RunInput:
        return self.text, self.goals_key

    @property
    def goals_changed(self) -> bool:
        return goals_key(self.selection) != self.goals_key

    def is_current(self, text: str) -> bool:
        return self.text == text and not self.goals_changed

    def giving(self, value: _Other) -> "RunResult[_Other]":
        return RunResult(self.text, self.selection, self.goals_key, value)


async def begin(text: str, selection: Selection) -> RunResult[None]:
    """The key is taken before the run, so that a problems file that changes meanwhile makes it stale."""
    return RunResult(text, selection, await asyncio.to_thread(goals_key, selection), None)


def goals_key(selection: Selection) -> str | None:
    """None if the problems file cannot be read. It is read again only after it has been written."""
    stamp = problems_stamp(selection)
    return _key(selection, stamp) if stamp or not selection.problems else None


def problems_stamp(selection: Selection) -> tuple[int, ...] | None:
    return stamp_of(Path(selection.problems)) if selection.problems else None


@functools.lru_cache(maxsize=64)
def _key(selection: Selection, file_stamp: object) -> str | None:
    try:
        return selection.key()
    except UserError:
        return None
