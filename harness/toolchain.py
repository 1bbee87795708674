"""The released path for finding and installing Lean."""

from harness.lean.install import INSTALL_NOTICE, install_lean
from harness.lean.project import server_command
from harness.lean.toolchain import (
    ELAN_COMMAND,
    JUDGE_TOOLCHAIN,
    LEAN_SERIES,
    Lean,
    LeanNotFoundError,
    cache_folder,
    find_lean,
    own_lean,
    own_prefix,
)

__all__ = [
    "ELAN_COMMAND",
    "INSTALL_NOTICE",
    "JUDGE_TOOLCHAIN",
    "LEAN_SERIES",
    "Lean",
    "LeanNotFoundError",
    "cache_folder",
    "find_lean",
    "install_lean",
    "own_lean",
    "own_prefix",
    "server_command",
]
