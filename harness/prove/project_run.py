"""Settle many sources. In a project, a lemma proved in one module serves those that import it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path

from harness.attempts.confirming import module_on_disk
from harness.attempts.dependants import ImportGraph
from harness.attempts.lake import Project
from harness.attempts.overlay import Overlay
from harness.attempts.run import Task
from harness.processes.scratch import scratch_folder
from harness.processes.tasks import gather_or_cancel
from harness.prove.source_run import Settled
from harness.text.lines import replaced


async def settle_all(
    tasks: Sequence[Task], settle: Callable[[int, Task], Awaitable[Settled]], width: int, *, builds: bool
) -> list[Settled]:
    """`settle` gets each task with its number. `builds` lets it import the others as they now are."""
    settled: dict[int, Settled] = {}
    # A module leads to more modules than any that it imports.
    remaining = iter(
        sorted(enumerate(tasks), key=lambda it: len(it[1].setup.artifacts) if it[1].setup.file else 0)
    )
    with scratch_folder() as folder:
        roots = {it.setup.root for it in tasks if builds and it.setup.root and it.setup.file}
        projects = {it: _Rebuilt(it, folder / str(number), tasks) for number, it in enumerate(roots)}

        async def take_tasks() -> None:
            for number, task in remaining:
                project = projects.get(task.setup.root) if task.setup.root and task.setup.file else None
                result = await settle(number, await project.prepared(task) if project else task)
                settled[number] = replace(result, task=replace(result.task, setup=task.setup))
                if project:
                    project.finished(settled[number])

        await gather_or_cancel(take_tasks() for _ in range(width))
    return [settled[it] for it in range(len(tasks))]


class _Rebuilt:
    def __init__(self, root: Path, folder: Path, tasks: Sequence[Task]) -> None:
        folder.mkdir()
        self._root, self._overlay = root, Overlay(folder, tasks[0].budget.memory_mb)
        self._finished = {
            it.setup.module: asyncio.Event() for it in tasks if it.setup.root == root and it.setup.file
        }
        self._changed: dict[str, Settled] = {}
        self._compiled: set[str] = set()
        self._compiling = asyncio.Lock()

    def finished(self, settled: Settled) -> None:
        if settled.proposals():
            self._changed[settled.task.setup.module] = settled
        self._finished[settled.task.setup.module].set()

    async def prepared(self, task: Task) -> Task:
        imported = task.setup.artifacts.keys()
        for module in imported & self._finished.keys():
            await self._finished[module].wait()
        if not (changed := imported & self._changed.keys()):
            return task
        async with self._compiling:
            graph = ImportGraph(task.setup)
            for module in graph.in_order((changed | graph.dependants(changed)) & imported - self._compiled):
                if settled := self._changed.get(module):
                    replacements = {each for it in settled.proposals() for each in it.replacements}
                    await self._overlay.compile(
                        replaced(settled.task.source.text, replacements), settled.task.setup
                    )
                else:
                    between = await module_on_disk(
                        Project(self._root), module, graph.files[module], task.setup
                    )
                    await self._overlay.compile(between.text, between.setup)
                self._compiled.add(module)
        return replace(task, setup=self._overlay.under(task.setup))
