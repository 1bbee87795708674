"""The driver that runs `Dmi.Holes`: a Lean for each module, and a warm one that compares."""

import asyncio
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.lean.access import Access
from harness.lean.environment import Environment
from harness.lean.holes_protocol import CompareHoles, CompileModule, HolesCompared, ModuleCompiled
from harness.lean.pool import Pool
from harness.lean.protocol import ImportHeader
from harness.lean.worker import Worker, WorkerLostError
from harness.leaneval.holes.driver import AS_COMPARATOR, Comparison, Wanted
from harness.leaneval.holes.layout import stem_of
from harness.leaneval.holes.sources import BuildError, Source
from harness.profiles.leaneval import Allowance, DriverName, permitted
from harness.toolchain import Lean

_IDLE_SECONDS = 600


class WorkerDriver:
    name: DriverName = "worker"

    def __init__(self, lean: Lean) -> None:
        self._lean = lean
        self._judge: tuple[Hashable, Pool] | None = None

    async def compile(
        self,
        source: Source,
        search_path: tuple[Path, ...],
        output: Path,
        wanted: Wanted,
        allowance: Allowance,
    ) -> ModuleCompiled:
        environment = self._environment(search_path)
        access = replace(environment.access, variables=AS_COMPARATOR, writable=(output,))
        worker = await Worker.start(replace(environment, access=access), allowance.threads)
        request = CompileModule(
            name=source.module,
            path=str(worker.folder / f"{stem_of(source.module)}.lean"),
            text=source.text,
            # `weak.` only excuses an unknown option.
            options={name.removeprefix("weak."): it for name, it in source.settings.options.items()},
            # The challenge and the solution are wanted as text, and no module imports them.
            olean=None if wanted.roots else str(output / "module.olean"),
            roots=list(wanted.roots),
            trusted=list(wanted.trusted),
        )
        try:
            with worker.memory_limit(allowance.memory_mb):
                async with asyncio.timeout(allowance.seconds):
                    compiled = await worker.ask(request)
        except TimeoutError:
            raise BuildError(
                source.file, f"Lean was stopped for running for {allowance.seconds:g} s."
            ) from None
        except (WorkerLostError, RuntimeError, OSError, msgspec.DecodeError) as fault:
            raise BuildError(source.file, f"Compiling it failed: {fault}.") from None
        finally:
            await worker.stop()
        if compiled.declarations is None:
            reason = compiled.errors[0].text if compiled.errors else ""
            raise BuildError(source.file, f"Lean cannot load its imports: {reason}")
        return compiled

    async def compare(self, comparison: Comparison, allowance: Allowance) -> HolesCompared:
        identity = comparison.search_path, tuple(comparison.trusted.items())
        if self._judge is None or self._judge[0] != identity:
            # Lean never frees what it has imported, and holds a library that it imports twice as a copy.
            await self.close()
            self._judge = identity, Pool(self._environment(comparison.search_path), _IDLE_SECONDS)
        file, pool = comparison.solution[-1].source.file, self._judge[1]
        async with pool.turn():
            worker = await pool.supervisor.worker()
            try:
                with worker.memory_limit(allowance.memory_mb):
                    async with asyncio.timeout(allowance.seconds):
                        compared = await _ask(worker, comparison)
            except (TimeoutError, asyncio.CancelledError) as stop:
                await worker.stop()
                if isinstance(stop, asyncio.CancelledError):
                    raise
                message = f"The kernel's check was stopped for running for {allowance.seconds:g} s."
                raise BuildError(file, message) from None
            except WorkerLostError as loss:
                raise BuildError(file, f"{loss} while the kernel checked it.") from None
        if compared.unreadable:
            raise BuildError(file, f"Its declarations cannot be read: {compared.unreadable}.")
        return compared

    async def close(self) -> None:
        if self._judge:
            await self._judge[1].close()

    def _environment(self, search_path: tuple[Path, ...]) -> Environment:
        return Environment(self._lean, search_path, header=None, program="Holes", access=Access(search_path))


async def _ask(worker: Worker, comparison: Comparison) -> HolesCompared:
    async def load(key: int) -> int:
        header = "".join(f"import {module}\n" for module in comparison.trusted)
        if errors := (await worker.ask(ImportHeader(key, header))).errors:
            raise UserError(f"Lean cannot load the challenge's imports: {errors[0].text}")
        return key

    config, imports = comparison.config, await worker.keep("imports", load)
    asked, given = (it[-1].compiled.declarations or "" for it in (comparison.challenge, comparison.solution))
    axioms = permitted(config.permitted_axioms)
    return await worker.ask(CompareHoles(imports, asked, given, config.holes, config.theorems, axioms))
