"""What a check needs of Lean. `plain` and `worker` each provide it, and give the same answers."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from harness.lean.holes_protocol import HolesCompared, ModuleCompiled
from harness.leaneval.holes.layout import Config
from harness.leaneval.holes.sources import Source
from harness.profiles.leaneval import Allowance, DriverName

OLEAN_PARTS = (".olean", ".olean.server", ".olean.private")
"""The last two exist only for a file that begins with `module`."""
AS_COMPARATOR = (("LEAN_ABORT_ON_PANIC", "1"),)
"""The variables with which comparator builds."""


@dataclass(frozen=True)
class Wanted:
    """The declarations to bring back: those of `roots`, and all they use beyond the modules `trusted`."""

    roots: Sequence[str] = ()
    trusted: Sequence[str] = ()


@dataclass(frozen=True)
class Built:
    source: Source
    compiled: ModuleCompiled
    stem: Path
    """Its compiled files, without their suffixes."""


@dataclass(frozen=True)
class Comparison:
    config: Config
    challenge: Sequence[Built]
    solution: Sequence[Built]
    """Like `challenge`, it ends with that module, after those that it imports."""
    trusted: Mapping[str, Hashable]
    """The libraries that the challenge imports, each with a stamp that changes when it is built again."""
    also_imported: Sequence[str]
    """Those that the solution imports."""
    search_path: tuple[Path, ...]
    """Where the libraries are."""


class Driver(Protocol):
    @property
    def name(self) -> DriverName: ...

    async def compile(
        self,
        source: Source,
        search_path: tuple[Path, ...],
        output: Path,
        wanted: Wanted,
        allowance: Allowance,
    ) -> ModuleCompiled:
        """Write `module.olean` into `output`, even if the source has errors, or raise `BuildError`."""

    async def compare(self, comparison: Comparison, allowance: Allowance) -> HolesCompared:
        """None of the workspace's own code may run here."""

    async def close(self) -> None: ...
