import hashlib

import pytest

from harness.errors import UserError
from harness.lean import allowed
from harness.lean.confinement import Confinement


def test_without_confinement_a_file_runs_only_as_it_was_allowed(tmp_path, monkeypatch):
    monkeypatch.setenv("DMI_LEAN_DATA", str(tmp_path / "data"))
    (rows := tmp_path / "rows.jsonl").write_bytes(b"first")
    monkeypatch.setattr(allowed, "confinement", lambda: Confinement(True, ""))
    allowed.require_allowed(rows)

    monkeypatch.setattr(allowed, "confinement", lambda: Confinement(False, ""))
    with pytest.raises(UserError, match=r"dmi-lean setup --allow .*rows\.jsonl"):
        allowed.require_allowed(rows)
    allowed.allow(rows)
    allowed.require_allowed(rows)
    assert (tmp_path / "data/allowed-v1" / hashlib.sha256(b"first").hexdigest()).is_file()

    rows.write_bytes(b"second")
    for file, cause in (
        (rows, "--allow"),
        (tmp_path, "not a plain file"),
        (tmp_path / "absent", "Cannot read"),
    ):
        with pytest.raises(UserError, match=cause):
            allowed.require_allowed(file)
