"""A confined process that we talk to through its standard streams. All that it starts ends with it."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from harness.errors import UserError
from harness.lean.access import Access
from harness.lean.confinement import confined, confined_variables
from harness.processes.group import ProcessGroup
from harness.processes.memory import until_over

Stream = int | IO[bytes]
_LONGEST_LINE = 256 << 20


class _Streams(asyncio.subprocess.SubprocessStreamProtocol):
    def __init__(self, group: ProcessGroup) -> None:
        super().__init__(_LONGEST_LINE, asyncio.get_running_loop())
        self._group = group

    def process_exited(self) -> None:
        # A program that it left behind would also keep its streams open.
        self._group.kill()
        super().process_exited()


class ConfinedProcess:
    def __init__(self, process: asyncio.subprocess.Process, group: ProcessGroup) -> None:
        self._process, self._group = process, group

    @classmethod
    async def start(
        cls,
        command: Sequence[str],
        folder: Path,
        access: Access,
        stderr: Stream = asyncio.subprocess.STDOUT,
        *,
        stdin: Stream = asyncio.subprocess.PIPE,
        stdout: Stream = asyncio.subprocess.PIPE,
    ) -> "ConfinedProcess":
        """`folder` is its temporary folder, where it can write."""
        variables = access.environment(folder)
        line = confined(command, access.files(command[0], variables), [folder, *access.writable])
        loop, group = asyncio.get_running_loop(), ProcessGroup()
        try:
            transport, streams = await loop.subprocess_exec(
                lambda: _Streams(group),
                *line,
                cwd=access.working_folder or folder,
                env=confined_variables() | variables,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                **group.start_options,
            )
            group.admit(transport.get_pid())
        except BaseException as error:
            group.kill()
            if isinstance(error, OSError):
                raise UserError(f"Cannot start {command[0]}: {error.strerror}.") from error
            raise
        return cls(asyncio.subprocess.Process(transport, streams, loop), group)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def stdin(self) -> asyncio.StreamWriter:
        assert self._process.stdin
        return self._process.stdin

    @property
    def stdout(self) -> asyncio.StreamReader:
        assert self._process.stdout
        return self._process.stdout

    async def wait(self) -> int:
        return await self._process.wait()

    async def until_over(self, megabytes: int) -> None:
        """The memory of the programs that it has started counts too."""
        await until_over(self._group, megabytes)

    def kill(self) -> None:
        self._group.kill()
