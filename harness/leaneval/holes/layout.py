"""What a workspace's files say about it. Nothing here runs Lean or Lake."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from harness.errors import UserError
from harness.leaneval.names import canonical
from harness.text.lexer import split_name

SUBMISSION = "Submission"
_MOST_MB = 16
T = TypeVar("T")
Options = dict[str, bool | int | str]


class Config(msgspec.Struct, frozen=True):
    """comparator's `config.json`."""

    challenge_module: str
    solution_module: str
    theorem_names: list[str]
    permitted_axioms: list[str]
    definition_names: list[str] | None = None

    @property
    def holes(self) -> list[str]:
        return list(dict.fromkeys(map(canonical, [*(self.definition_names or []), *self.theorem_names])))


class _Package(msgspec.Struct, rename="camel"):
    """An entry of the lakefile's `require`, or of the manifest's `packages`."""

    name: str
    path: str | None = None
    dir: str | None = None
    sub_dir: str | None = None


class _Library(msgspec.Struct):
    name: str


class _Lakefile(msgspec.Struct):
    require: list[_Package] = []
    lean_lib: list[_Library] = []
    lean_options: dict[str, Any] = msgspec.field(name="leanOptions", default_factory=dict)


class _Manifest(msgspec.Struct, rename="camel"):
    packages: list[_Package] = []
    packages_dir: str | None = None


@dataclass(frozen=True)
class Workspace:
    root: Path
    config: Config
    libraries: frozenset[str]
    """The first components of its own modules' names."""
    options: Options
    packages: Mapping[str, Path]
    """Where each dependency is, or will be once it is fetched."""

    def source_of(self, module: str) -> Path | None:
        """The file, if the module is one of the workspace's own."""
        stem = stem_of(module)
        if stem is None or stem.parts[0] not in self.libraries:
            return None
        return path if (path := self.root / f"{stem}.lean").is_file() else None


def stem_of(module: str) -> Path | None:
    """The module's path without a suffix, unless its name would lead out of a folder."""
    parts = split_name(module)
    plain = all(part not in ("", ".", "..") and not set(part) & set("/\\:\0") for part in parts)
    return Path(*parts) if plain else None


def is_solvers(module: str) -> bool:
    return split_name(module)[0] == SUBMISSION


def is_workspace(folder: Path) -> bool:
    """One that has lost a file still counts, or its folder would be called complete without it."""
    signs = ("config.json", "Challenge.lean", "Solution.lean", "holes.json")
    return sum((folder / name).is_file() for name in signs) > 1


def workspace_of(file: Path) -> Path | None:
    """The workspace in which `file` is `Submission.lean` or one of its helpers."""
    if file.suffix != ".lean":
        return None
    above = (it.parent for it in (file.with_suffix(""), *file.parents) if it.name == SUBMISSION)
    try:
        return next(filter(is_workspace, above), None)
    except OSError:
        return None


def read_workspace(root: Path) -> Workspace:
    config = read_data(root / "config.json", Config)
    if not config.holes:
        raise UserError(f"{root / 'config.json'} names no hole.")
    lakefile = read_data(root / "lakefile.toml", _Lakefile)
    manifest = root / "lake-manifest.json"
    fetched = read_data(manifest, _Manifest) if manifest.is_file() else _Manifest()
    packages = {}
    for it in [*lakefile.require, *fetched.packages]:
        name = it.name.strip("«»")
        folder = it.dir or it.path or Path(fetched.packages_dir or ".lake/packages", name, it.sub_dir or "")
        packages[name] = (root / folder).resolve()
    libraries = frozenset(split_name(it.name)[0] for it in lakefile.lean_lib)
    return Workspace(root, config, libraries, dict(_flattened(lakefile.lean_options)), packages)


def options_of(package: Path) -> Options:
    """A `lakefile.lean` is a program, and is not run."""
    lakefile = package / "lakefile.toml"
    return dict(_flattened(read_data(lakefile, _Lakefile).lean_options)) if lakefile.is_file() else {}


def read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise UserError(f"{path} is missing.")
        if path.stat().st_size > _MOST_MB << 20:
            raise UserError(f"{path} is larger than {_MOST_MB} MiB, which is the most that can be checked.")
        return path.read_bytes().decode()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8, which Lean needs. Save it as UTF-8.") from None


def read_data(path: Path, shape: type[T]) -> T:
    text = read_text(path).removeprefix("\ufeff")
    try:
        if path.suffix == ".toml":
            return msgspec.convert(tomllib.loads(text), shape)
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not valid: {error}.") from None


def _flattened(options: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, bool | int | str]]:
    """TOML reads `pp.all = true` as a table within a table."""
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, bool | int | str):
            # `weak.` only excuses an unknown option.
            yield (prefix + name).removeprefix("weak."), value
