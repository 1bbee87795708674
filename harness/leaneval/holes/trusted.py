"""Whether the files that a solver may not change are as they were handed out, as far as that can be known."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.lean.one_shot import run_once
from harness.leaneval.checksums import TRUSTED_FILES, changed_since_written
from harness.leaneval.holes.layout import Workspace, read_data, read_text
from harness.leaneval.holes.report import FILE_START, FileFinding
from harness.leaneval.names import basename, canonical
from harness.leaneval.signature import body_marker
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import USUAL_AXIOMS
from harness.text.phrases import some_of
from harness.toolchain.programs import find_program

_GIT_SECONDS = 10


class _ListedHole(msgspec.Struct):
    name: str
    basename: str
    body: str


class _Listing(msgspec.Struct):
    holes: list[_ListedHole]


def restated_holes(workspace: Workspace) -> list[str]:
    """Those whose statement was edited in the challenge. Its text is believed only if its checksum agrees."""
    texts = _trusted_texts(workspace)
    if "Challenge.lean" not in changed_since_written(texts):
        return []
    edited = [it.name for it in _listed_holes(workspace) if _lacks(texts.get("Challenge.lean", ""), it)]
    # A workspace with one theorem names it without its namespace.
    names = {*map(canonical, edited), *map(basename, edited)}
    return [hole for hole in workspace.config.holes if hole in names]


async def changed_files(workspace: Workspace) -> list[FileFinding]:
    texts = _trusted_texts(workspace)
    signs = [
        *_against_listing(workspace, texts),
        *await _against_git(workspace.root, texts),
        *((file, "has changed since the workspace was written") for file in changed_since_written(texts)),
    ]
    return [
        FileFinding.within(
            file,
            FILE_START,
            "trusted-file-changed",
            "warning",
            f"{file} {sign}. The benchmark will use its own copy, but this check used yours.",
        )
        for file, sign in dict(signs).items()
    ]


def _trusted_texts(workspace: Workspace) -> dict[str, str]:
    texts = {}
    for name in (*TRUSTED_FILES, "README.md"):
        with suppress(UserError):
            texts[name] = read_text(workspace.root / name)
    return texts


async def _against_git(root: Path, texts: Mapping[str, str]) -> list[tuple[str, str]]:
    """`ls-tree` reads only what is committed, so it starts no program that a repository names."""
    root = root.resolve()
    git = find_program("git") if any((it / ".git").exists() for it in (root, *root.parents)) else None
    if git is None:
        return []
    with scratch_folder() as scratch:
        command = [str(git), "ls-tree", "HEAD", "--", *TRUSTED_FILES]
        listed = await run_once(command, scratch, cwd=root, seconds=_GIT_SECONDS)
    return [
        (file, "differs from the last commit")
        for blob, file in re.findall(r"^100\d+ blob (\w{40})\t(.+)$", listed.output, re.M)
        if blob not in {_blob_id(text := texts.get(file, "")), _blob_id(text.replace("\r\n", "\n"))}
    ]


def _blob_id(text: str) -> str:
    content = text.encode()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def _against_listing(workspace: Workspace, texts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    listed = _listed_holes(workspace)
    if listed and (unusual := sorted(set(workspace.config.permitted_axioms) - USUAL_AXIOMS)):
        yield "config.json", f"permits {some_of(unusual)}, which no generated workspace does"
    checked = set(map(basename, workspace.config.holes))
    for hole in listed:
        if basename(hole.name) not in checked:
            yield "config.json", f"leaves out `{hole.name}`, which holes.json lists"
        for file in ("Challenge.lean", "Solution.lean"):
            if _lacks(texts.get(file, ""), hole):
                yield file, f"does not state `{hole.name}` as holes.json does"


def _listed_holes(workspace: Workspace) -> list[_ListedHole]:
    """holes.json has each hole as the benchmark states it."""
    with suppress(UserError):
        return read_data(workspace.root / "holes.json", _Listing).holes
    return []


def _lacks(text: str, hole: _ListedHole) -> bool:
    marker = body_marker(hole.body)
    named = re.search(rf"\b(?:theorem|def|instance|abbrev)\s+{re.escape(hole.basename)}(?![\w'])", hole.body)
    if not (marker and named):
        return False
    return "".join(hole.body[named.start() : marker.position].split()) + ":=" not in "".join(text.split())
