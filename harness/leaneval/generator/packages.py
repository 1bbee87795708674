"""Which Lake packages a workspace requires."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

import msgspec

from harness.leaneval.generator.contract import NonEmpty, Pin
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.root import ContextRoot
from harness.leaneval.names import lies_under
from harness.text.lexer import split_name

_SOLUTION_FILE = "solution-dependencies.json"


class SolutionOnly(msgspec.Struct, frozen=True, rename="camel"):
    """A package that every workspace requires, and that no statement may import."""

    name: NonEmpty
    module_roots: tuple[Annotated[str, msgspec.Meta(pattern="[^.]")], ...]


@dataclass(frozen=True)
class Require:
    """A `[[require]]` table, of any form."""

    name: str
    fields: Mapping[str, object]

    def pin(self) -> Pin:
        """The require as a workspace can have it: a git URL and a revision, and nothing else."""
        faults = []
        if extra := [f"`{key}`" for key in self.fields if key not in ("name", "git", "rev")]:
            faults.append(f"it has {', '.join(extra)}")
        values = {}
        for key in ("git", "rev"):
            value = self.fields.get(key, "")
            if not isinstance(value, str):
                faults.append(f"its `{key}` is {'a table' if isinstance(value, dict) else 'not a string'}")
            elif not value.strip():
                faults.append(f"its `{key}` is missing or empty")
            else:
                values[key] = value.strip()
        if faults:
            raise GeneratorError(f"package `{self.name}` is not a plain git require: {'; '.join(faults)}")
        return Pin(self.name, **values)


@dataclass(frozen=True)
class RootDependencies:
    mathlib: Pin | None
    """None for workspaces that need core Lean only."""
    others: tuple[Pin | Require, ...] = ()
    solution_only: tuple[SolutionOnly, ...] = ()

    def __post_init__(self) -> None:
        pinned = {package.name for package in self.others}
        for package in self.solution_only:
            if package.name not in pinned:
                raise GeneratorError(
                    f"{_SOLUTION_FILE} lists the solution-only package `{package.name}`, which is not pinned"
                )

    def select(self, modules: Iterable[str]) -> list[Pin]:
        """The packages for a workspace that imports `modules`, in the root's order and with Mathlib last."""
        wanted = {package.name for package in self.solution_only}
        for module in modules:
            wanted.update(split_name(module)[:1])
            for package in self.solution_only:
                if any(lies_under(module, root) for root in package.module_roots):
                    raise GeneratorError(
                        f"a statement may not import {module}, of the solution-only package `{package.name}`"
                    )
        pins = []
        for candidate in self.others:
            if candidate.name in wanted:
                wanted.remove(candidate.name)
                pins.append(candidate.pin() if isinstance(candidate, Require) else candidate)
        return [*pins, self.mathlib] if self.mathlib else pins


def load_root_dependencies(root: str | os.PathLike[str]) -> RootDependencies:
    """From `root/lakefile.toml`. A require other than Mathlib's is checked only when it is selected."""
    context = ContextRoot(root)
    requires = _requires(context)
    mathlib = [require for require in requires if require.name == "mathlib"]
    if len(mathlib) != 1:
        raise GeneratorError(f"lakefile.toml must require `mathlib` exactly once, not {len(mathlib)} times")
    others = tuple(require for require in requires if require.name != "mathlib")
    return RootDependencies(mathlib[0].pin(), others, load_solution_only(context))


def load_solution_only(root: ContextRoot) -> tuple[SolutionOnly, ...]:
    path = root.folder / _SOLUTION_FILE
    text = root.read(path)
    if text is None:
        return ()
    try:
        return msgspec.json.decode(text.removeprefix("\ufeff"), type=tuple[SolutionOnly, ...])
    except (msgspec.DecodeError, RecursionError) as error:
        raise GeneratorError(
            f"{path} must be an array of objects with name and moduleRoots: {error}"
        ) from None


def _requires(root: ContextRoot) -> list[Require]:
    path = root.folder / "lakefile.toml"
    text = root.read(path)
    if text is None:
        raise GeneratorError(f"{path} does not exist")
    try:
        tables = tomllib.loads(text.removeprefix("\ufeff")).get("require", [])
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GeneratorError(f"{path} is not valid TOML: {error}") from None
    if not isinstance(tables, list):
        raise GeneratorError(f"{path} must write each require as a [[require]] table")
    requires = []
    for table in tables:
        name = table.get("name") if isinstance(table, dict) else None
        if not isinstance(name, str) or not name.strip():
            raise GeneratorError(f"{path} has a require without a name")
        requires.append(Require(name.strip(), table))
    return requires
