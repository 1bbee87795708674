"""The checksums in a workspace's README.md, by which a change to a trusted file is known."""

import hashlib
import re
from collections.abc import Mapping

TRUSTED_FILES = (
    *("Challenge.lean", "ChallengeDeps.lean", "Solution.lean", "WorkspaceTest.lean"),
    *("config.json", "holes.json", "lakefile.toml", "lean-toolchain"),
)
_HEADING = "\n## Checksums\n\n`dmi-lean holes` "
_LINE = re.compile(r"^([0-9a-f]{64})  (\S+)$", re.M)


def with_checksums(files: Mapping[str, str]) -> dict[str, str]:
    lines = "".join(f"{_checksum(files[name])}  {name}\n" for name in TRUSTED_FILES if name in files)
    section = f"{_HEADING}counts a proof only against these files as they are now.\n\n```text\n{lines}```\n"
    return {**files, "README.md": files["README.md"] + section}


def checksums_in(readme: str) -> dict[str, str]:
    # The problem's own notes come earlier, and may hold any text.
    _, heading, listed = readme.replace("\r\n", "\n").rpartition(_HEADING)
    lines = _LINE.findall(listed if heading else "")
    return {name: checksum for checksum, name in lines if name in TRUSTED_FILES}


def as_written(text: str, checksum: str) -> str | None:
    """The text with this checksum, if `text` differs from it only as saving it in an editor can."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    bare = text.rstrip("\n")
    return next((it for it in (text, bare, f"{bare}\n") if _checksum(it) == checksum), None)


def _checksum(text: str) -> str:
    return hashlib.sha256(text.replace("\r\n", "\n").encode()).hexdigest()
