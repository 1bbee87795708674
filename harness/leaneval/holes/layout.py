"""What a workspace's files say about it. Nothing here runs Lean or Lake."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from harness.errors import UserError
from harness.lean.readable import is_leans
from harness.leaneval.holes.lakefile import Lakefile, Manifest
from harness.leaneval.names import canonical
from harness.text.files import read_text
from harness.text.lexer import split_name
from harness.text.phrases import some_of

SUBMISSION = "Submission"
T = TypeVar("T")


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

    @property
    def theorems(self) -> list[str]:
        return list(map(canonical, self.theorem_names))


@dataclass(frozen=True)
class Workspace:
    root: Path
    trusted: Mapping[str, str]
    """The texts that are used in place of the files of these names."""
    config: Config
    lakefile: Lakefile
    packages: Mapping[str, Path]
    """Where each dependency is, or will be once it is fetched."""

    def file_of(self, module: str) -> str | None:
        """Its file within `root`, if the module is one of the workspace's own."""
        if (stem := stem_of(module)) is None or not self.lakefile.holds(module):
            return None
        file = f"{stem.as_posix()}.lean"
        return file if file in self.trusted or (self.root / file).is_file() else None

    def text_of(self, file: str) -> str:
        return self.trusted[file] if file in self.trusted else read_within(self.root / file)

    @property
    def has_submission(self) -> bool:
        """A bare comparator project has none, and its solver writes the solution itself."""
        signs = (self.root / it for it in (f"{SUBMISSION}.lean", "holes.json"))
        return self.lakefile.holds(SUBMISSION) or any(it.exists() for it in signs)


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


def read_workspace(root: Path, trusted: Mapping[str, str]) -> Workspace:
    config = read_data(root / "config.json", Config, trusted.get("config.json"))
    if not config.holes:
        raise UserError(f"{root / 'config.json'} names no hole.")
    lakefile = read_data(root / "lakefile.toml", Lakefile, trusted.get("lakefile.toml"))
    if keys := lakefile.keys_for_lake_alone:
        raise UserError(f"{root / 'lakefile.toml'} sets {some_of(keys)}, so only `lake test` can judge it.")
    manifest = root / "lake-manifest.json"
    fetched = read_data(manifest, Manifest) if manifest.is_file() else Manifest()
    required = {it.name.strip("«»") for it in lakefile.require}
    # The benchmark makes its own manifest, so an entry counts only if the lakefile leads to it.
    listed = [it for it in fetched.packages if it.inherited or it.name.strip("«»") in required]
    packages = {}
    for it in [*lakefile.require, *listed] if required else []:
        name = it.name.strip("«»")
        folder = it.dir or it.path or Path(fetched.packages_dir or ".lake/packages", name, it.sub_dir or "")
        packages[name] = (root / folder).resolve()
    return Workspace(root, trusted, config, lakefile, packages)


def read_within(file: Path) -> str:
    """Lean's messages quote its input, so a stranger's link must not lead it to a file of another kind."""
    if file.suffix == ".lean" and not is_leans(file):
        raise UserError(f"{file} is a link to something that is no Lean file.")
    return read_text(file)


def read_data(path: Path, shape: type[T], text: str | None = None) -> T:
    """A JSON or TOML file, or else `text` in its place."""
    text = (read_text(path) if text is None else text).removeprefix("\ufeff")
    try:
        if path.suffix == ".toml":
            return msgspec.convert(tomllib.loads(text), shape)
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not valid: {error}.") from None
