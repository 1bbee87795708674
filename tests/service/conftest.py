import pytest


@pytest.fixture
def submission(tmp_path, monkeypatch):
    monkeypatch.setenv("DMI_LEAN_DATA", str(tmp_path / "data"))
    return tmp_path / "tactic.lean"
