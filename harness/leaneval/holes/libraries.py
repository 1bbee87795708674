"""The modules that a workspace takes on trust: Lean's own, and those of its dependencies."""

from pathlib import Path

from harness.errors import UserError
from harness.leaneval.holes.layout import Workspace, stem_of
from harness.text.phrases import some_of
from harness.toolchain import Lean

_BUILT = ".lake/build/lib/lean"
# Each takes a Lean of its own at every run. Lake keeps what it builds, and Mathlib has a cache.
_MOST_BUILT_HERE = 30


class Libraries:
    def __init__(self, lean: Lean, workspace: Workspace) -> None:
        self._workspace = workspace
        self._built_here: set[str] = set()
        built = [
            folder / _BUILT for folder in workspace.packages.values() if folder != workspace.root.resolve()
        ]
        # Lean's own come first, so that no package can stand in for `Init`.
        self.search_path = (lean.executable.resolve().parent.parent / "lib/lean", *filter(Path.is_dir, built))

    def stamp(self, module: str) -> tuple[int, int] | None:
        """It changes when the module is built again. None if there is no such compiled module."""
        if stem := stem_of(module):
            for folder in self.search_path:
                if (compiled := folder / f"{stem}.olean").is_file():
                    return (status := compiled.stat()).st_mtime_ns, status.st_size
        return None

    def package_to_build(self, module: str) -> Path | None:
        """For a module with no stamp: the dependency that has its source, if any may have it."""
        root, packages = self._workspace.root, self._workspace.packages
        if (stem := stem_of(module)) is None:
            return None
        for name, folder in packages.items():
            if (folder / f"{stem}.lean").is_file():
                self._built_here.add(module)
                # Lean takes all of a library from one folder, so ours cannot add to one that Lake has begun.
                begun = any((folder / _BUILT / f"{stem.parts[0]}{end}").exists() for end in ("", ".olean"))
                if begun or len(self._built_here) > _MOST_BUILT_HERE:
                    raise UserError(
                        f"{root} needs {module}, of the package {name}, which is not built. "
                        "Run `lake build` there (for Mathlib, `lake exe cache get`)."
                    )
                return folder
        if absent := [name for name, folder in packages.items() if not folder.is_dir()]:
            raise UserError(
                f"{root} imports {module}, and its dependencies are not fetched: {some_of(absent)}. "
                "Nothing was downloaded. Run `lake update` and `lake build Challenge` there."
            )
        return None
