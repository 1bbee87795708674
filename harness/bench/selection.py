"""Which theorems a run is about: all, those named, or a sample that is the same every time."""

import hashlib
import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from harness.attempts.model import Theorem
from harness.attempts.outline import outline
from harness.attempts.sources import Source
from harness.errors import UserError


def position_of(theorem: Theorem) -> int:
    """Where its name is in its source. Both drivers and the outline agree on that."""
    return theorem.offset + theorem.name_stretch[0]


def is_called(theorem_id: str, name: str) -> bool:
    return theorem_id == name or theorem_id.endswith(f".{name}")


@dataclass(frozen=True)
class Wanted:
    """Within one source."""

    names: tuple[str, ...] = ()
    positions: frozenset[int] | None = None

    def has(self, theorem_id: str, position: int) -> bool:
        if self.positions is not None:
            return position in self.positions
        return not self.names or any(is_called(theorem_id, it) for it in self.names)


EVERY_THEOREM = Wanted()


class Selection:
    def __init__(self, names: Sequence[str] = (), sample: int | None = None) -> None:
        if sample is not None and sample < 1:
            raise UserError("A sample needs at least one theorem.")
        if not all(it.strip() for it in names):
            raise UserError("A theorem's name cannot be empty.")
        self._named, self._size = Wanted(tuple(names)), sample
        self._sample: dict[tuple[int, int], set[int]] = {}

    def draw(self, sources: Iterable[tuple[int, Source]]) -> None:
        """Each source comes with its file's number. A theorem's chance does not depend on its neighbours."""
        self._sample = {}
        lots = (lot for number, source in sources for lot in self._lots(number, source))
        for _, place, position in heapq.nsmallest(self._size, lots) if self._size else ():
            self._sample.setdefault(place, set()).add(position)

    def wanted_in(self, number: int, source: Source) -> Wanted | None:
        """None if the source need not be read."""
        row, names = source.row, self._named.names
        if self._size:
            if not (positions := self._sample.get((number, row.line if row else 0))):
                return None
            return EVERY_THEOREM if row else Wanted(positions=frozenset(positions))
        if row and row.id:
            return EVERY_THEOREM if self._named.has(row.id, 0) else None
        last_parts = (it.rpartition(".")[2].partition(":")[0].strip("«»") for it in names)
        return self._named if not names or any(it in source.text for it in last_parts) else None

    def _lots(self, number: int, source: Source) -> Iterator[tuple[bytes, tuple[int, int], int]]:
        row, file = source.row, PurePath(source.file).name
        if row:
            found = [(row.id or next((it.name for it in outline(row.text)[-1:]), None) or str(row.line), 0)]
        else:
            theorems = [it for it in outline(source.text) if it.kind in ("theorem", "example")]
            examples = (f"example {it}" for it in range(len(theorems)))
            found = [(it.name or next(examples), position_of(it)) for it in theorems]
        for name, position in found:
            if self._named.has(name, position):
                lot = hashlib.sha256(f"{file} {name}".encode()).digest()
                yield lot, (number, row.line if row else 0), position
