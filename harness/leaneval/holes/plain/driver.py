"""The plain driver's two steps."""

import asyncio
from pathlib import Path

from harness.lean.holes_protocol import HoleCompared, HolesCompared, ModuleCompiled
from harness.lean.replay import ReplayError, kernel_objection
from harness.leaneval.holes.driver import Comparison, Wanted
from harness.leaneval.holes.plain.compare import Sides
from harness.leaneval.holes.plain.compiling import compile_module
from harness.leaneval.holes.plain.imported import ask_libraries
from harness.leaneval.holes.plain.olean import MalformedError
from harness.leaneval.holes.sources import BuildError, Source
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import Allowance, DriverName
from harness.toolchain import Lean

_REPLAYED = "DmiReplayed"


class PlainDriver:
    name: DriverName = "plain"

    def __init__(self, lean: Lean) -> None:
        self._lean = lean

    async def compile(
        self,
        source: Source,
        search_path: tuple[Path, ...],
        output: Path,
        wanted: Wanted,
        allowance: Allowance,
    ) -> ModuleCompiled:
        del wanted  # The .olean has them all.
        return await compile_module(self._lean, source, search_path, output, allowance)

    async def compare(self, comparison: Comparison, allowance: Allowance) -> HolesCompared:
        file = comparison.solution[-1].source.file
        try:
            return await self._compare(comparison, allowance)
        except MalformedError as fault:
            raise BuildError(file, f"Its declarations cannot be read: {fault}.") from None
        except ReplayError as fault:
            raise BuildError(file, str(fault)) from None

    async def close(self) -> None:
        pass

    async def _compare(self, comparison: Comparison, allowance: Allowance) -> HolesCompared:
        sides = await asyncio.to_thread(Sides, comparison)
        imported = await ask_libraries(
            self._lean, comparison, await asyncio.to_thread(sides.names), allowance
        )
        holes = await asyncio.to_thread(sides.holes, imported.axioms)

        async def replay(together: list[HoleCompared]) -> None:
            names = [it.name for it in together]
            module = await asyncio.to_thread(sides.as_module, names, imported.axioms, imported.empty_module)
            with scratch_folder() as folder:
                (folder / f"{_REPLAYED}.olean").write_bytes(module)
                objection = await kernel_objection(
                    self._lean,
                    [_REPLAYED],
                    [folder, *comparison.search_path],
                    seconds=allowance.seconds,
                    memory_mb=allowance.memory_mb,
                )
            if objection and (half := len(together) // 2):
                await replay(together[:half])
                await replay(together[half:])
            else:
                for hole in together:
                    hole.accepted, hole.kernel_objection = objection is None, objection

        faultless = [it for it in holes if not (it.difference or it.refused_axioms or it.kernel_objection)]
        if faultless:
            await replay(faultless)
        return HolesCompared(None, holes, await asyncio.to_thread(sides.uses, imported.axioms))
