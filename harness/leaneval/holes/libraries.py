"""The compiled modules that a workspace takes on trust: Lean's own, and those of its dependencies."""

from pathlib import Path

from harness.errors import UserError
from harness.lean.toolchain import Lean
from harness.leaneval.holes.layout import Workspace, stem_of
from harness.text.phrases import some_of

_BUILT = ".lake/build/lib/lean"


class Libraries:
    def __init__(self, lean: Lean, workspace: Workspace) -> None:
        self._workspace = workspace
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

    def refuse_if_unbuilt(self, module: str) -> None:
        """For a module with no stamp: if a dependency may have it, the fault is not the importer's."""
        root, packages = self._workspace.root, self._workspace.packages
        for name, folder in packages.items():
            if (stem := stem_of(module)) and (folder / f"{stem}.lean").is_file():
                raise UserError(
                    f"{root} imports {module}, of the package {name}, which is not built. "
                    f"Run `lake build {module}` there (for Mathlib, `lake exe cache get`)."
                )
        if absent := [name for name, folder in packages.items() if not folder.is_dir()]:
            raise UserError(
                f"{root} imports {module}, and its dependencies are not fetched: {some_of(absent)}. "
                "Nothing was downloaded. Run `lake update` and `lake build Challenge` there."
            )
