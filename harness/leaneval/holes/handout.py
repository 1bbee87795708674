"""The workspace that the benchmark would judge: the files that it handed out, and the solver's beside."""

import asyncio
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UserError
from harness.leaneval.checksums import TRUSTED_FILES, as_written, checksums_in
from harness.leaneval.holes.committed import GENERATED, Copy, committed_copy, has_edited_modules
from harness.leaneval.holes.lakefile import Lakefile
from harness.leaneval.holes.layout import (
    SUBMISSION,
    Workspace,
    is_workspace,
    read_data,
    read_within,
    read_workspace,
)
from harness.leaneval.holes.report import FILE_START, FileFinding
from harness.leaneval.holes.signs import edited_lakefile, edited_statements

_README = "README.md"
_FILES = (*TRUSTED_FILES, _README)


@dataclass(frozen=True)
class Handout:
    workspace: Workspace
    replaced: Mapping[str, str]
    """The trusted files that were changed, each with where the copy that is used comes from."""
    lost: Mapping[str, str]
    """Those that were changed and of which there is no copy, each with how that is known."""

    @property
    def findings(self) -> Iterator[FileFinding]:
        for file, sign in self.lost.items():
            message = f"{file} {sign}. The benchmark uses its own copy, so put that back."
            yield FileFinding.within(file, FILE_START, "trusted-file-changed", "error", message)
        for file in sorted(self.replaced.keys() - self.lost.keys()):
            message = f"{file} was changed, so the copy from {self.replaced[file]} was checked in its place."
            yield FileFinding.within(file, FILE_START, "trusted-file-changed", "warning", message)


async def handout_of(root: Path) -> Handout:
    saved = _saved(root)
    committed = await committed_copy(root, _FILES, saved.texts)
    own = [it for it in (committed, saved) if it]
    original = await _benchmarks_copy(root)
    copies = [original, *own] if original else own
    checksums = next(filter(None, (checksums_in(it.texts.get(_README, "")) for it in own)), {})
    if original and not checksums:
        # A trusted file that the benchmark does not have is the solver's invention.
        copies = [original]
    has_submission = any((root / it).exists() for it in (f"{SUBMISSION}.lean", "holes.json"))
    texts, replaced, lost = {}, {}, {}
    for name in TRUSTED_FILES:
        candidates = copies if has_submission or name != "Solution.lean" else [saved]
        if chosen := next(_versions(name, candidates, checksums.get(name)), None):
            texts[name], origin = chosen
            if _plain(texts[name]) != _plain(saved.texts.get(name, "")):
                replaced[name] = origin
        elif name in checksums:
            lost[name] = "has changed since the workspace was written"
    workspace = read_workspace(root, texts)
    if not (original or checksums) and workspace.has_submission:
        # A commit may have been made after an edit, so even its copy is read for signs of one.
        lost = dict([*edited_statements(workspace), *([] if committed else edited_lakefile(workspace))])
    fetched = [it for it in workspace.packages.values() if ".lake" in it.parts]
    for package, is_edited in zip(
        fetched, await asyncio.gather(*map(has_edited_modules, fetched)), strict=True
    ):
        if is_edited:
            lost[os.path.relpath(package, root.resolve())] = "has Lean files that are not in its commit"
    return Handout(workspace, replaced, lost)


def files_that_count(root: Path) -> list[Path]:
    """The files and folders of a workspace on which its verdicts rest. Some may not exist."""
    return [root / it for it in (*_FILES, "lake-manifest.json", f"{SUBMISSION}.lean", SUBMISSION)]


def _versions(name: str, copies: list[Copy], checksum: str | None) -> Iterator[tuple[str, str]]:
    for copy in copies:
        text = copy.texts.get(name)
        if text is not None and (text := as_written(text, checksum) if checksum else text) is not None:
            yield text, copy.origin


def _plain(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip("\n")


def _saved(root: Path) -> Copy:
    """A file that cannot be read is left out, and gives its error when it is needed."""
    texts = {}
    for file in filter(Path.is_file, (root / it for it in _FILES)):
        with suppress(UserError):
            texts[file.name] = read_within(file)
    return Copy(str(root), texts)


async def _benchmarks_copy(root: Path) -> Copy | None:
    """`start-problem` copies `generated/ID` to `workspaces/ID`, and the lakefile is named ID too."""
    root, names = root.resolve(), [root.resolve().name]
    with suppress(UserError):
        names.insert(0, Path(read_data(root / "lakefile.toml", Lakefile).name).name)
    folders = (above / GENERATED / name for above in root.parents for name in names if name)
    with suppress(OSError):
        if (folder := next(filter(is_workspace, folders), root)).resolve() != root:
            saved = _saved(folder)
            committed = await committed_copy(folder, _FILES, saved.texts)
            return Copy(str(folder), {**saved.texts, **(committed.texts if committed else {})})
    return None
