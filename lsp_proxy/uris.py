"""Paths from the URIs that editors send."""

from pathlib import Path
from typing import Any

from pygls.uris import to_fs_path

from lsp_proxy.relay import wire


def path_of(uri: Any) -> Path | None:
    """None for a buffer that is not a file."""
    if not isinstance(uri, str) or not uri.startswith("file:"):
        return None
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(path) if path and "\0" not in path else None


def workspace_root(initialize_params: Any) -> Path | None:
    folders = wire.field(initialize_params, "workspaceFolders")
    first = wire.field(folders[0], "uri") if isinstance(folders, list) and folders else None
    plain = wire.field(initialize_params, "rootPath")
    named = path_of(wire.field(initialize_params, "rootUri")) or path_of(first)
    return named or (Path(plain) if isinstance(plain, str) and plain else None)
