"""Where Lean cannot be confined, a problems file or a data set runs only once the user allows it."""

import hashlib
from pathlib import Path

from harness.errors import UserError
from harness.lean.confinement import confinement
from harness.shell import quoted
from harness.toolchain import data_folder

# It holds an empty file for each allowed content, named by its SHA-256.
_STORE = "allowed-v1"


def require_allowed(file: Path) -> None:
    """Call this before Lean gets any text of a problems file or a data set."""
    if not confinement().active and not _record_of(file).exists():
        raise UserError(
            f"{file} holds Lean text, which can run any program, and this system cannot confine Lean. "
            f"If you trust the file as it is now, allow it once: `dmi-lean setup --allow {quoted(file)}`."
        )


def allow(file: Path) -> None:
    """The permission is for the content, under any name."""
    record = _record_of(file)
    try:
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()
    except OSError as error:
        raise UserError(f"Cannot keep the permission in {record.parent}: {error.strerror}.") from error


def _record_of(file: Path) -> Path:
    try:
        if file.exists() and not file.is_file():
            raise UserError(f"{file} is not a plain file, and only those can be allowed to run unconfined.")
        with file.open("rb") as content:
            return data_folder() / _STORE / hashlib.file_digest(content, "sha256").hexdigest()
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from error
