"""A workspace's files as Git has them from the commit that handed them out."""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness.errors import UserError
from harness.lean.access import Access
from harness.lean.one_shot import run_once
from harness.processes.scratch import scratch_folder
from harness.text.files import read_text
from harness.toolchain.programs import find_program

GENERATED = "generated"
"""The folder in which the benchmark's repository keeps its workspaces."""

_GIT_SECONDS = 120
_REMOTE_HEADS = ("upstream/HEAD", "upstream/main", "origin/HEAD", "origin/main")
# A commit that changes such a line brings a workspace, or a new revision of it. Others are the solver's.
_NEW_REVISION = '-GStatement revision|^[0-9a-f]{64}  |"body"|leanprover/lean4'
_REVISED_FILES = ("README.md", "holes.json", "lean-toolchain")


@dataclass(frozen=True)
class Copy:
    origin: str
    """Where it is from, in words for the user."""
    texts: Mapping[str, str]


async def committed_copy(root: Path, names: Collection[str], saved: Mapping[str, str]) -> Copy | None:
    """Those of the files `names` that were committed. `saved` has their texts on disk."""
    root = root.resolve()
    git = partial(_git, root)
    said = None
    for head in _REMOTE_HEADS if root.parent.name == GENERATED else ():
        said = said or await git("merge-base", "HEAD", head)
    quiet = ("--format=%H", "--no-patch", "--no-show-signature", "--no-textconv")
    said = said or await git("log", "-1", *quiet, _NEW_REVISION, "HEAD", "--", *_REVISED_FILES)
    commit = found[0] if (found := re.search(r"^[0-9a-f]{40,}$", said or "", re.M)) else "HEAD"
    texts = {}
    listed = await git("ls-tree", commit, "--", *names) or ""
    for blob, name in re.findall(r"^100\d+ blob (\w+)\t(.+)$", listed, re.M):
        if name in saved and blob == _blob_id(saved[name]):
            texts[name] = saved[name]
        elif (text := await git("cat-file", "blob", blob)) is not None:
            texts[name] = text
        else:
            raise UserError(
                f"{root / name} differs from commit {commit[:10]}, and Git cannot give that copy."
            )
    return Copy(f"commit {commit[:10]}", texts) if texts else None


async def has_edited_modules(package: Path) -> bool:
    """Whether the Lean files of a fetched package differ from its commit."""
    asking = (
        "--no-optional-locks",
        "status",
        "--porcelain",
        "--untracked-files=all",
        "--",
        "*.lean",
        ":!.lake",
    )
    status = await _git(package, *asking) if (package / ".git").exists() else None
    return re.search(r"^[ MADR?]{2} ", status or "", re.M) is not None


async def _git(folder: Path, *arguments: str) -> str | None:
    """None if it fails, as outside a repository. It is confined, since a repository can name programs."""
    if not (repository := tuple(_git_folders(folder))) or (program := find_program("git")) is None:
        return None
    with scratch_folder() as scratch:
        command, access = [str(program), *arguments], Access(repository, folder)
        finished = await run_once(command, scratch, access=access, seconds=_GIT_SECONDS)
    if finished.status is None:
        raise UserError(f"Git was stopped in {folder} for {finished.stopped_for}.")
    return finished.output if finished.status == 0 else None


def _git_folders(root: Path) -> Iterator[Path]:
    """In a linked work tree or a submodule, `.git` is a file that says where the rest is."""
    if entry := next(filter(Path.exists, (it / ".git" for it in (root, *root.parents))), None):
        yield entry
        with suppress(UserError):
            own = (entry.parent / read_text(entry).removeprefix("gitdir:").strip()).resolve()
            if (own / "HEAD").is_file():
                yield own
                if ((common := (own / read_text(own / "commondir").strip()).resolve()) / "HEAD").is_file():
                    yield common


def _blob_id(text: str) -> str:
    content = text.encode()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()
