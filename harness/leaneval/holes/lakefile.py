"""What a `lakefile.toml` and its manifest say about a build. Lake is not run, as it would fetch packages."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from harness.leaneval.names import lies_under

Options = dict[str, bool | int | str]


class Settings(NamedTuple):
    """What Lake passes to Lean for a module."""

    options: Options
    arguments: list[str]


class Package(msgspec.Struct, rename="camel"):
    """An entry of the lakefile's `require`, or of the manifest's `packages`."""

    name: str
    path: str | None = None
    dir: str | None = None
    sub_dir: str | None = None
    inherited: bool = False


class Manifest(msgspec.Struct, rename="camel"):
    packages: list[Package] = []
    packages_dir: str | None = None


class _Option(msgspec.Struct):
    name: str
    value: bool | int | str


class _Configured(msgspec.Struct, rename="camel"):
    """The keys that a package and a library both have."""

    name: str = ""
    lean_options: dict[str, Any] | list[_Option] = {}
    more_lean_args: list[str] = []
    weak_lean_args: list[str] = []
    build_type: str = "release"
    src_dir: str = "."
    plugins: list[Any] = []
    dynlibs: list[Any] = []

    @property
    def options(self) -> Options:
        listed = self.lean_options
        own = {it.name: it.value for it in listed} if isinstance(listed, list) else dict(_flattened(listed))
        return {"debugAssertions": True, **own} if self.build_type == "debug" else own


class _Library(_Configured):
    roots: list[str] | None = None

    def holds(self, module: str) -> bool:
        return any(lies_under(module, root) for root in self.roots or [self.name])


class Lakefile(_Configured):
    require: list[Package] = []
    libraries: list[_Library] = msgspec.field(name="lean_lib", default_factory=list)
    test_driver: str = ""

    def holds(self, module: str) -> bool:
        return any(it.holds(module) for it in self.libraries)

    def settings(self, module: str) -> Settings:
        levels = [self, *[it for it in self.libraries if it.holds(module)][-1:]]
        weak = [word for it in levels for word in it.weak_lean_args]
        return Settings(
            {name: value for it in levels for name, value in it.options.items()},
            weak + [word for it in levels for word in it.more_lean_args],
        )

    @property
    def keys_for_lake_alone(self) -> list[str]:
        """The keys in use that change a build in a way that only Lake can follow."""
        levels = [self, *self.libraries]
        used = {
            "srcDir": any(it.src_dir.strip("/") not in (".", "") for it in levels),
            "plugins": any(it.plugins for it in levels),
            "dynlibs": any(it.dynlibs for it in levels),
        }
        return [key for key in used if used[key]]


def _flattened(options: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, bool | int | str]]:
    """TOML reads `pp.all = true` as a table within a table."""
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, bool | int | str):
            yield prefix + name, value
