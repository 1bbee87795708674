"""Match a file against the user's globs."""

import logging
import os
from pathlib import PurePath

from wcmatch import glob

_log = logging.getLogger(__name__)


def matches(path: PurePath, pattern: str) -> bool:
    """A relative pattern may begin in any folder. A backslash is a separator or an escape."""
    pattern = os.path.expanduser(pattern)  # noqa: PTH111
    return any(_matches(path, reading) for reading in {pattern, pattern.replace("\\", "/")})


def _matches(path: PurePath, pattern: str) -> bool:
    if not type(path)(pattern).is_absolute():
        path, pattern = path.relative_to(path.anchor), f"**/{pattern.removeprefix('./')}"
    try:
        return glob.globmatch(path.as_posix(), pattern, flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB)
    except Exception:
        _log.warning("The submission pattern %s cannot be used", pattern)
        return False
