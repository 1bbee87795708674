"""What Lean text is read in."""

from dataclasses import dataclass
from pathlib import Path

from harness.lean.access import NO_ACCESS, Access
from harness.toolchain import Lean


@dataclass(frozen=True)
class Environment:
    """A worker lives in one, and keeps the commands that it has read on top of it."""

    lean: Lean
    search_path: tuple[Path, ...] = ()
    """The folders of compiled modules, beyond Lean's own."""
    header: str | None = ""
    """A file's imports, which the worker loads as it starts. An empty header gives `Init`; None, nothing."""
    program: str = "Challenge"
    """The folder of our Lean package whose `Serve` module the worker runs."""
    arguments: tuple[str, ...] = ()
    """More for Lean's command line."""
    access: Access = NO_ACCESS
