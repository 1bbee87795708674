"""Put confirmed proofs into the user's files, or show what that would change."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.attempts.edits import Proposal, edited, edits_for, unified_diff
from harness.attempts.sources import Origin, Text, as_lean_reads
from harness.errors import UserError
from harness.service.files import require_writable, write_whole
from harness.text.files import read_text
from harness.text.lines import Edit


@dataclass(frozen=True)
class FileChange:
    name: str
    path: Path | None
    """None for a text from memory."""
    saved: str
    edits: list[Edit]

    @classmethod
    def of(cls, origin: Origin, accepted: Sequence[Proposal]) -> "FileChange":
        """The proposals are for the one Lean text of `origin`, and have been confirmed together."""
        source = accepted[0].task.source
        assert isinstance(origin, Path | Text)
        path, saved = (origin, read_text(origin)) if isinstance(origin, Path) else (None, origin.text)
        if as_lean_reads(saved) != source.text:
            raise UserError(f"{source.file} has changed since it was read. No file was written.")
        return cls(source.file, path, saved, edits_for(accepted, saved))

    @property
    def diff(self) -> str:
        """For `git apply` or `patch -p1` in the current folder."""
        name = self.name
        if self.path and (real := Path(os.path.realpath(self.path))).is_relative_to(Path.cwd()):
            name = real.relative_to(Path.cwd()).as_posix()
        return unified_diff(name.lstrip("/"), self.saved, self.edits)


def write_all(changes: Sequence[FileChange]) -> None:
    """They were confirmed together, so none is written unless all can be."""
    files = [(it.path, it) for it in changes if it.path]
    for path, change in files:
        require_writable(path)
        if read_text(path) != change.saved:
            raise UserError(f"{path} has changed since it was read. No file was written.")
    for path, change in files:
        write_whole(path, edited(change.saved, change.edits).encode(), expected=change.saved.encode())
