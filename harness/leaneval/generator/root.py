"""The consumer's project. Every file that a request makes us read is read here, and lies inside it."""

import os
from pathlib import Path

from harness.errors import UserError
from harness.leaneval.generator.contract import MAX_BYTES
from harness.leaneval.generator.errors import GeneratorError
from harness.text.files import read_text
from harness.text.lexer import split_name

METADATA_FOLDER = ".lake/build/lib/lean"


class ContextRoot:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        if "\0" in os.fspath(folder):
            raise GeneratorError("contextRoot contains a NUL character")
        self.folder = Path(folder).absolute()
        self._real_folder = os.path.realpath(self.folder)
        self._sources: dict[str, str | None] = {}

    def source_path(self, module: str) -> Path:
        return self.folder / f"{_relative(module)}.lean"

    def metadata_path(self, module: str) -> Path:
        return self.folder / METADATA_FOLDER / f"{_relative(module)}.ilean"

    def source(self, module: str) -> str | None:
        """The text of a local module; None for any other."""
        if module not in self._sources:
            self._sources[module] = self.read(self.source_path(module))
        return self._sources[module]

    def read(self, path: Path) -> str | None:
        """None if there is no such file."""
        try:
            if not path.is_file():
                return None
            if not Path(os.path.realpath(path)).is_relative_to(self._real_folder):
                raise GeneratorError(f"{path} is a link to a file outside contextRoot")
            return read_text(path, limit=MAX_BYTES)
        except (OSError, UserError) as error:
            raise GeneratorError(str(error)) from None


def _relative(module: str) -> str:
    components = split_name(module)
    if not components or any(part in ("", ".", "..") or set(part) & set("/\\:\0") for part in components):
        raise GeneratorError(f"The module name `{module}` does not name a file inside contextRoot")
    return "/".join(components)
