"""Installed outside the checkout, the package does its main job."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.e2e.proxy.raw_client import RawClient

pytestmark = pytest.mark.xdist_group("distribution")
CHECKOUT = Path(__file__).parents[2]
PACKAGE = "harness/lean/source"


def output(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a commit of the working tree would hold."""
    folder = tmp_path_factory.mktemp("checkout") / "repository"
    shutil.copytree(
        CHECKOUT,
        folder,
        ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", "dist", ".lake", ".*_cache"),
    )
    # An editor leaves this behind.
    (folder / PACKAGE / ".lake").mkdir()
    (folder / PACKAGE / ".lake/Built.olean").touch()
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Snapshot"]):
        output("git", *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    output(sys.executable, "-m", "build", cwd=repository)
    return next(repository.glob("dist/*.whl"))


@pytest.mark.slow
def test_a_git_url_gives_the_same_files_as_the_wheel(repository, wheel, tmp_path):
    output(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{repository.as_uri()}", cwd=tmp_path)
    with ZipFile(wheel) as built, ZipFile(tmp_path / wheel.name) as fetched:
        assert {it.filename: it.CRC for it in fetched.filelist} == {
            it.filename: it.CRC for it in built.filelist
        }


def test_the_wheel_has_the_whole_lean_package_and_no_build_of_it(repository, wheel):
    with ZipFile(wheel) as built:
        names = set(built.namelist())
    sources = {it.relative_to(repository).as_posix() for it in (repository / PACKAGE).rglob("*.lean")}
    assert names >= {f"{PACKAGE}/lakefile.toml", f"{PACKAGE}/Dmi/Core/Serve.lean", *sources}
    assert not [it for it in names if ".lake" in Path(it).parts]


def test_an_installed_copy_scores_serves_and_exports(lean, wheel, tmp_path):
    programs = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    output(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv"]
    output(*pip, "install", "--no-compile", wheel, cwd=tmp_path)

    output(programs / "dmi-lean", "init", "--from", "chain", cwd=tmp_path)
    report = json.loads(
        output(programs / "dmi-lean", "score", "tactic.lean", "--count", "6", "--json", cwd=tmp_path)
    )
    assert 0 < report["solved"] < report["total"]
    output(programs / "dmi-lean", "profile", "tactic.lean", "--count", "1", "--html", "p.html", cwd=tmp_path)
    assert "Permission is hereby granted" in (tmp_path / "p.html").read_text("utf-8")
    with RawClient([programs / "dmi-lean-lsp"], cwd=tmp_path) as client:
        client.initialize(tmp_path)
        uri = client.open(tmp_path / "tactic.lean", (tmp_path / "tactic.lean").read_text("utf-8"))
        assert client.command("dmi.score", uri=uri, count=6)["fingerprint"] == report["fingerprint"]
    output(programs / "dmi-lean", "export", "workspaces", "--count", "1", cwd=tmp_path)
    assert list(tmp_path.glob("workspaces/*/Challenge.lean"))
    assert "REQUEST" in output(programs / "lean-eval-generator", "--help", cwd=tmp_path)
