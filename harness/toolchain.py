"""The released path of `harness.lean.toolchain`."""

from harness.lean.toolchain import (
    ELAN_COMMAND,
    INSTALL_NOTICE,
    JUDGE_TOOLCHAIN,
    LEAN_SERIES,
    Lean,
    LeanNotFoundError,
    cache_folder,
    find_lean,
    install_lean,
    own_lean,
    own_prefix,
    server_command,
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
