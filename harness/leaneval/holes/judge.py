"""The Lean that compares a solution with its challenge. None of a workspace's own code runs in it."""

import asyncio
from collections.abc import Hashable, Mapping

from harness.errors import UserError
from harness.lean.environment import Environment
from harness.lean.holes_protocol import CompareHoles, HolesCompared, ListImports
from harness.lean.pool import Pool
from harness.lean.protocol import ImportHeader
from harness.lean.worker import WorkerLostError
from harness.leaneval.holes.building import Built
from harness.leaneval.holes.layout import Config
from harness.leaneval.holes.sources import BuildError
from harness.profiles.leaneval import Allowance, permitted

_IDLE_SECONDS = 600


class Judge:
    def __init__(self, environment: Environment) -> None:
        self.pool = Pool(environment, _IDLE_SECONDS)
        self._imported: Hashable = None

    async def imports_in(self, text: str) -> list[str]:
        return await (await self.pool.supervisor.worker()).ask(ListImports(text))

    async def compare(
        self,
        trusted: Mapping[str, Hashable],
        config: Config,
        challenge: Built,
        solution: Built,
        allowance: Allowance,
    ) -> HolesCompared:
        """`trusted` has the stamp of each module that the challenge imports."""
        identity, file = tuple(trusted.items()), solution.source.file
        if self._imported not in (None, identity):
            # Lean never frees what it has imported, and holds a library that it imports twice as a copy.
            await (await self.pool.supervisor.worker()).stop()
        self._imported = identity
        worker = await self.pool.supervisor.worker()

        async def load(key: int) -> int:
            header = "".join(f"import {module}\n" for module in trusted)
            if errors := (await worker.ask(ImportHeader(key, header))).errors:
                raise UserError(f"Lean cannot load the challenge's imports: {errors[0].text}")
            return key

        asked, given = (it.compiled.declarations or "" for it in (challenge, solution))
        try:
            with worker.memory_limit(allowance.memory_mb):
                async with asyncio.timeout(allowance.seconds):
                    imports = await worker.keep(identity, load)
                    compared = await worker.ask(
                        CompareHoles(imports, asked, given, config.holes, permitted(config.permitted_axioms))
                    )
        except (TimeoutError, asyncio.CancelledError) as stop:
            await worker.stop()
            if isinstance(stop, asyncio.CancelledError):
                raise
            raise BuildError(
                file, f"The kernel was still checking it after {allowance.seconds:g} s."
            ) from None
        except WorkerLostError as loss:
            raise BuildError(file, f"{loss} while the kernel checked it.") from None
        if compared.unreadable:
            raise BuildError(file, f"Its declarations cannot be read: {compared.unreadable}.")
        return compared
