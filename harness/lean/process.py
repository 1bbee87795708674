"""A confined process that we talk to through its standard streams."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UserError
from harness.lean.confinement import confined
from harness.processes.memory import until_over

_LONGEST_LINE = 256 << 20


@dataclass(frozen=True)
class Access:
    """What a confined process gets beyond its toolchain, its search path and its temporary folder."""

    readable: tuple[Path, ...] = ()
    working_folder: Path | None = None
    """By default, the temporary one."""
    variables: tuple[tuple[str, str], ...] = ()


NO_ACCESS = Access()


class ConfinedProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self.stdin, self.stdout = process, process.stdin, process.stdout

    @classmethod
    async def start(
        cls, command: Sequence[str], folder: Path, access: Access, stderr: int = asyncio.subprocess.STDOUT
    ) -> "ConfinedProcess":
        """`folder` is its temporary folder, and the one place where it can write."""
        temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))
        try:
            process = await asyncio.create_subprocess_exec(
                *confined(command, [folder]),
                cwd=access.working_folder or folder,
                env={**os.environ, **dict(access.variables), **temporary},
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=stderr,
                limit=_LONGEST_LINE,
                # Ctrl-C is for us: a Lean that died of it would look like a crash.
                start_new_session=True,
            )
        except OSError as error:
            raise UserError(f"Cannot start {command[0]}: {error.strerror}.") from error
        return cls(process)

    @property
    def pid(self) -> int:
        return self._process.pid

    async def wait(self) -> int:
        return await self._process.wait()

    async def until_over(self, megabytes: int) -> None:
        await until_over(self.pid, megabytes)

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                # The group holds any process that Lean text has started.
                os.killpg(self.pid, signal.SIGKILL)
