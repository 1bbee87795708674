"""What Lean and Lake need in order to work in a Lake project."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.lean.access import Access
from harness.lean.readable import is_leans, program_files
from harness.toolchain import Lean, elan

_FOLDER_SETTING = re.compile(r'\b(srcDir|buildDir)\s*:?=\s*"([^"\n]+)"')


def project_access(root: Path, lean: Lean) -> Access:
    """To work in `root`, with its dependencies wherever they are, Lake's artifact cache, and Git.

    It walks through the project's folders, so keep the result.
    """
    root = root.resolve()
    variables = _set_by_elan(lean)
    files = [file for package in _packages(root) for file in _package_files(package)]
    files += [*_lakes_own_files(root), *program_files(Path("git")), *program_files(lean.executable)]
    real = dict.fromkeys(Path(os.path.realpath(it)) for it in files if os.path.exists(it))  # noqa: PTH110
    outermost = [it for it in real if not any(above in real for above in it.parents)]
    return Access(tuple(outermost), root, tuple(variables.items()))


def _packages(root: Path) -> Iterator[Path]:
    """The root's manifest also lists the dependencies of its dependencies."""
    yield root
    fetched = root / ".lake/packages"
    for listing in (root / "lake-manifest.json", root / ".lake/package-overrides.json"):
        # Lake will say what is wrong with a manifest.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            manifest = json.loads(listing.read_bytes()) if listing.is_file() else {}
            fetched = root / manifest["packagesDir"] if manifest.get("packagesDir") else fetched
            for entry in manifest["packages"]:
                clone = fetched / re.sub("[«»]", "", entry["name"])
                named = (
                    [root / entry["dir"]] if "dir" in entry else [clone, clone / (entry.get("subDir") or "")]
                )
                if any(it.is_file() for it in named[-1].glob("lakefile.*")) and _holds(named[0], named[-1]):
                    yield from dict.fromkeys(named)


def _package_files(package: Path) -> Iterator[Path]:
    yield package
    settings = []
    for lakefile in filter(Path.is_file, (package / "lakefile.toml", package / "lakefile.lean")):
        with suppress(OSError):
            settings += _FOLDER_SETTING.findall(lakefile.read_text("utf-8", "replace"))
    for build in (".lake/build", *(folder for setting, folder in settings if setting == "buildDir")):
        if _holds(package / build, package / build / "lib/lean"):
            yield package / build
    if _holds(package / ".lake", package / ".lake/build/lib/lean"):
        yield package / ".lake"
    sources = [package / folder for setting, folder in settings if setting == "srcDir"]
    compiled_lakefile = [package / ".lake/config", *package.glob(".lake/lakefile.*")]
    yield from filter(is_leans, [*sources, *compiled_lakefile, *_links_in(package)])


def _holds(folder: Path, part: Path) -> bool:
    return part.is_dir() and part.resolve().is_relative_to(folder.resolve())


def _links_in(folder: Path) -> Iterator[Path]:
    waiting = [str(folder)]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.is_symlink():
                    yield Path(entry)
                elif entry.is_dir() and not entry.name.startswith("."):
                    waiting.append(entry.path)


def _set_by_elan(lean: Lean) -> dict[str, str]:
    """The user's `lake` gets these from elan, and finds its artifact cache by them."""
    names = [name for name, it in elan.installed_toolchains().items() if it == lean.executable]
    return {"ELAN_HOME": str(elan.elan_home()), "ELAN_TOOLCHAIN": names[0]} if names else {}


def _lakes_own_files(root: Path) -> Iterator[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111
    yield root / (os.environ.get("LAKE_CONFIG") or home / ".lake/config.toml")
    yield root / (os.environ.get("LAKE_CACHE_DIR") or ".")
    yield Path(os.environ.get("XDG_CACHE_HOME") or home / ".cache") / "lake"
    yield from elan.elan_home().glob("toolchains/*/lake/cache")
