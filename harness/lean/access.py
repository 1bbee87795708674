"""The files and variables that a confined process gets."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.lean.readable import is_empty, is_leans, program_files, without_secrets

_PASSED_ON = (
    "PATH HOME LANG LC_ALL LC_CTYPE TZ TZDIR XDG_CACHE_HOME LD_LIBRARY_PATH DYLD_LIBRARY_PATH",
    "SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT HOMEDRIVE HOMEPATH USERPROFILE NUMBER_OF_PROCESSORS",
    "LEAN_PATH LEAN_SRC_PATH LEAN_SYSROOT LEAN_GITHASH LEAN_NUM_THREADS LEAN_STACK_SIZE_KB",
    "LEAN_CC LEAN_AR CC AR MACOSX_DEPLOYMENT_TARGET ELAN_HOME ELAN_TOOLCHAIN",
    # Lake's other variables are about its downloads, and can hold a key.
    "LAKE_ARTIFACT_CACHE LAKE_CACHE_DIR LAKE_CONFIG LAKE_NO_CACHE LAKE_RESTORE_ARTIFACTS",
)


@dataclass(frozen=True)
class Access:
    """What a confined process gets beyond its toolchain, its search path and its temporary folder."""

    readable: tuple[Path, ...] = ()
    """A link among them counts only if it leads to Lean's files, or to a Git repository's."""
    working_folder: Path | None = None
    """It is readable too. By default, the temporary one."""
    variables: tuple[tuple[str, str], ...] = ()
    writable: tuple[Path, ...] = ()
    """Folders, which must exist."""

    def environment(self, folder: Path) -> dict[str, str]:
        """All the variables of a process whose temporary folder is `folder`."""
        names = " ".join([*_PASSED_ON, os.environ.get("DMI_LEAN_VARIABLES", "")]).replace(",", " ").split()
        temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder.absolute()))
        return {it: os.environ[it] for it in names if it in os.environ} | temporary | dict(self.variables)

    def files(self, program: str, variables: Mapping[str, str]) -> list[Path]:
        """All that `program` may read when it has these variables, apart from the system's own files."""
        here = [self.working_folder] if self.working_folder else []
        searched = [Path(*here, it) for it in _paths(variables, "LEAN_PATH", "LEAN_SRC_PATH")]
        programs = [Path(program), *_paths(variables, "DMI_LEAN_BIN")]
        wanted = [
            *here,
            *(it for it in self.readable if not it.is_symlink() or is_leans(it) or (it / "HEAD").is_file()),
            *(file for it in programs for file in program_files(it)),
            *(it for it in searched if is_leans(it) or is_empty(it)),
            *filter(Path.is_absolute, _paths(os.environ, "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")),
        ]
        return [part for it in wanted for part in without_secrets(it)] + _paths(
            os.environ, "DMI_LEAN_READABLE"
        )


NO_ACCESS = Access()


def _paths(variables: Mapping[str, str], *names: str) -> list[Path]:
    return [Path(it) for name in names for it in variables.get(name, "").split(os.pathsep) if it]
