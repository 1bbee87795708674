import os
import sys

import pytest

from harness.errors import UserError
from harness.service.files import require_writable, restore, write_replacing, write_whole


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_file_whole(tmp_path, failure):
    def pieces():
        yield "<html>" + "new" * 100_000
        raise failure

    (page := tmp_path / "page.html").write_bytes(b"<html>old")
    with pytest.raises((UserError, KeyboardInterrupt)):
        write_replacing(page, pieces(), "<html>")
    assert [(it, it.read_bytes()) for it in tmp_path.iterdir()] == [(page, b"<html>old")]


def test_a_file_that_has_changed_meanwhile_is_left_alone(tmp_path):
    (file := tmp_path / "A.lean").write_bytes(b"typed")
    with pytest.raises(UserError, match="has changed"):
        write_whole(file, b"ours", expected=b"read")
    assert file.read_bytes() == b"typed"
    write_whole(file, b"ours", expected=b"typed")
    assert file.read_bytes() == b"ours"


@pytest.mark.skipif(sys.platform == "win32", reason="modes and links are POSIX's")
def test_modes_links_and_devices_stay(tmp_path):
    (real := tmp_path / "real.lean").write_bytes(b"old")
    real.chmod(0o640)
    (link := tmp_path / "link.lean").symlink_to("real.lean")
    backup = restore(link, "new")
    assert (link.is_symlink(), real.read_bytes(), backup.read_bytes()) == (True, b"new", b"old")
    assert {it.stat().st_mode & 0o777 for it in (real, backup)} == {0o640}
    (null := tmp_path / "null").symlink_to(os.devnull)
    require_writable(null)
    write_whole(null, b"new")
    assert null.is_char_device()


def test_what_cannot_be_written_is_known_early(tmp_path):
    refused = {tmp_path: "it is a folder", tmp_path / "absent/page.html": "there is no folder"}
    if sys.platform == "linux":
        refused |= {tmp_path / ("x" * 300): "too long", type(tmp_path)("/proc/page.html"): "Cannot write"}
    for path, cause in refused.items():
        with pytest.raises(UserError, match=cause):
            require_writable(path)
    require_writable(tmp_path / "page.html")
    assert not any(tmp_path.iterdir())
