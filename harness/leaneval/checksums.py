"""The checksums in a workspace's README.md, by which a change to a trusted file is known."""

import hashlib
import re
from collections.abc import Mapping

TRUSTED_FILES = (
    *("Challenge.lean", "ChallengeDeps.lean", "Solution.lean", "WorkspaceTest.lean"),
    *("config.json", "holes.json", "lakefile.toml", "lean-toolchain"),
)
_HEADING = "\n## Checksums\n\n`dmi-lean holes` warns when one of these files has changed.\n\n"
_LINE = re.compile(r"^([0-9a-f]{64})  (\S+)$", re.M)


def with_checksums(files: Mapping[str, str]) -> dict[str, str]:
    lines = "".join(f"{_checksum(files[name])}  {name}\n" for name in TRUSTED_FILES if name in files)
    return {**files, "README.md": f"{files['README.md']}{_HEADING}```text\n{lines}```\n"}


def changed_since_written(files: Mapping[str, str]) -> list[str]:
    # The problem's own notes come earlier, and may hold any text.
    _, heading, listed = files.get("README.md", "").replace("\r\n", "\n").rpartition(_HEADING)
    return [
        name
        for checksum, name in _LINE.findall(listed if heading else "")
        if name in TRUSTED_FILES and checksum != _checksum(files.get(name, ""))
    ]


def _checksum(text: str) -> str:
    return hashlib.sha256(text.replace("\r\n", "\n").encode()).hexdigest()
