"""Finding Lean with the real elan, in a folder of its own, with linked toolchains and no network."""

import io
import shutil
import socket
import subprocess
import sys

import pytest

from harness.cli.installing import offering_install, ready_lean
from harness.errors import UserError
from harness.service.scaffold import new_submission
from harness.toolchain import Lean, LeanNotFoundError, find_lean, toolchain_to_pin
from harness.toolchain.project import (
    ToolchainMissingError,
    lean_for,
    project_tools,
    same_lean_here,
    server_command,
)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="other versions are shell scripts")


class Machine:
    """elan as its installer leaves it, in `home`, before a new shell has put it on PATH."""

    def __init__(self, folder, real_lean):
        self.folder, self.real_lean = folder, real_lean
        self.bin = folder / "elan/bin"
        self.bin.mkdir(parents=True)
        assert shutil.which("elan"), "scripts/test installs elan"
        shutil.copy(shutil.which("elan"), self.bin / "elan")
        for shim in ("lean", "lake"):
            (self.bin / shim).hardlink_to(self.bin / "elan")

    def elan(self, *arguments, cwd=None):
        subprocess.run([self.bin / "elan", *arguments], cwd=cwd, check=True, capture_output=True)

    def link(self, name, version=None):
        """Link the real Lean, or else a script that claims this version."""
        prefix = self.real_lean.parents[1]
        if version:
            prefix = self.folder / version
            (prefix / "bin").mkdir(parents=True)
            for program in (prefix / "bin/lean", prefix / "bin/lake"):
                program.write_text(f'#!/bin/sh\necho "Lean (version {version}, Release)"\n')
                program.chmod(0o755)
        self.elan("toolchain", "link", name, prefix)

    def project(self, toolchain=None, lakefile=False):
        root = self.folder / f"project-{len(list(self.folder.iterdir()))}"
        root.mkdir()
        if toolchain:
            (root / "lean-toolchain").write_bytes(f"{toolchain}\r\n".encode())
        if lakefile:
            (root / "lakefile.toml").write_text('name = "project"\n')
        return root


@pytest.fixture
def machine(lean, tmp_path, monkeypatch):
    made = Machine(tmp_path, lean.executable.resolve())
    monkeypatch.delenv("DMI_LEAN_BIN")
    for name, folder in {"ELAN_HOME": "elan", "PATH": "bin", "DMI_LEAN_CACHE": "cache"}.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        yield made


def version_in(folder, command):
    return subprocess.run([command[0], "--version"], cwd=folder, capture_output=True, text=True).stdout


def test_a_linked_toolchain_is_found_off_path_and_behind_a_link_to_the_shim(machine, lean, monkeypatch):
    machine.link("a-default", "4.20.0")
    machine.elan("default", "a-default")
    with pytest.raises(LeanNotFoundError):
        find_lean()
    machine.link("mine")
    assert (find_lean().executable.resolve(), find_lean().origin) == (machine.real_lean, "elan")

    (machine.folder / "bin").mkdir()
    (machine.folder / "bin/lean").symlink_to(machine.bin / "lean")
    monkeypatch.chdir(machine.project("mine"))
    assert find_lean().executable.resolve() == machine.real_lean
    monkeypatch.setenv("DMI_LEAN_BIN", str(machine.folder / "bin/lean"))
    assert find_lean().executable.resolve() == machine.real_lean


def test_the_judges_release_comes_first_then_the_newest(machine):
    for version, best in [
        ("4.33.0-rc1", None),
        ("4.33.2", "4.33.2"),
        ("4.33.10", "4.33.10"),
        ("4.33.1", "4.33.1"),
    ]:
        machine.link(f"leanprover/lean4:v{version}", version)
        assert toolchain_to_pin() == f"leanprover/lean4:v{best or '4.33.1'}"
        assert best is None or find_lean().version == best


def test_a_new_submission_needs_no_second_lean(machine, lean, monkeypatch):
    monkeypatch.setenv("DMI_LEAN_BIN", str(lean.executable))
    new_submission(apart := machine.project())
    assert (apart / "lean-toolchain").read_text() == f"leanprover/lean4:v{lean.version}\n"
    assert server_command(apart) == [str(lean.executable), "--server"]
    assert lean_for(apart).executable == lean.executable
    assert server_command(machine.project("leanprover/lean4:v4.33.9"))[0] == str(machine.bin / "lean")

    machine.link("mine")
    new_submission(linked := machine.project())
    assert lean.version in version_in(linked, [machine.bin / "lean"])


def test_the_editor_gets_the_pinned_lean_and_without_a_pin_the_scoring_one(machine, lean):
    with pytest.raises(LeanNotFoundError):
        server_command(machine.project())
    machine.link("old", "4.20.0")
    machine.elan("default", "old")
    machine.link("mine")
    bare, pinned, overridden = machine.project(), machine.project("old"), machine.project()
    machine.elan("override", "set", "old", cwd=overridden)
    (pinned / "inside").mkdir()
    for folder, version in [(bare, lean.version), (pinned / "inside", "4.20.0"), (overridden, "4.20.0")]:
        assert version in version_in(folder, server_command(folder))
    to_download = machine.project("leanprover/lean4:v4.33.9", lakefile=True)
    assert server_command(to_download) == [str(machine.bin / "lake"), "serve", "--"]


def test_a_projects_tools_are_the_real_programs_or_an_error(machine):
    machine.link("leanprover/lean4:v4.20.0", "4.20.0")
    machine.link("mine")
    old = project_tools(machine.project("v4.20.0", lakefile=True))
    assert (old.lean.version, old.lake) == ("4.20.0", machine.folder / "4.20.0/bin/lake")
    for toolchain in (None, "mine", "leanprover/lean4:v4.33.0-rc1"):
        tools = project_tools(machine.project(toolchain, lakefile=True))
        assert tools.lake == machine.real_lean.with_name("lake")
    with pytest.raises(UserError, match=r"elan toolchain install leanprover/lean4:v4\.21\.0"):
        project_tools(machine.project("leanprover/lean4:v4.21.0", lakefile=True))


def test_an_older_patch_never_stands_in_and_an_old_series_is_refused(machine, monkeypatch):
    machine.link("first", "4.33.0")
    with pytest.raises(ToolchainMissingError):
        lean_for(machine.project("v4.33.1"))
    monkeypatch.setenv("PATH", str(machine.folder / "4.33.0/bin"))
    machine.link("leanprover/lean4:v4.33.2", "4.33.2")
    assert find_lean().version == lean_for(machine.project("v4.33.1")).version == "4.33.2"
    assert lean_for(machine.project("v4.33.0")).version == "4.33.0"
    assert same_lean_here(Lean(machine.folder / "absent", "4.33.2", "elan")).executable.exists()
    with pytest.raises(UserError, match=r"has no Lean 4\.33\.1"):
        same_lean_here(Lean(machine.folder / "absent", "4.33.1", "elan"))

    machine.link("old", "4.9.0")
    for pin in ("old", "leanprover/lean4:v4.19.0", "leanprover-community/lean:3.51.1"):
        with pytest.raises(UserError, match=r"needs Lean 4\.20 or later"):
            lean_for(machine.project(pin))


def test_a_linked_pin_is_followed_but_shows_no_secret(machine):
    (target := machine.folder / "token").write_text("hidden")
    ((root := machine.project()) / "lean-toolchain").symlink_to(target)
    with pytest.raises(UserError, match="is a link") as refusal:
        lean_for(root)
    assert "hidden" not in str(refusal.value)
    machine.link("mine")
    target.write_text("mine")
    assert lean_for(root).origin == "elan"


def test_any_later_lean_is_found_by_its_pin_or_as_the_default(machine):
    for version in ("4.20.0-rc2", "4.35.0", "4.100.0", "5.0.0-rc1"):
        machine.link(f"leanprover/lean4:v{version}", version)
        assert lean_for(machine.project(f"leanprover/lean4:v{version}")).version == version
    assert [lean_for(machine.project(it)).version for it in ("stable", "beta")] == ["4.100.0", "5.0.0-rc1"]
    machine.link("usual", "4.36.0")
    machine.elan("default", "usual")
    assert lean_for(machine.project()).version == "4.36.0"
    machine.link("scoring", "4.33.1")
    assert [lean_for(machine.project(lakefile=it)).version for it in (False, True)] == ["4.33.1", "4.36.0"]


@pytest.mark.parametrize(
    ("pin", "answer", "installs"),
    [
        ("v4.35.0", "y", True),
        ("v4.35.0", "n", False),
        ("v4.35.0", None, False),
        ("some/one:v4.35.0", "y", False),
    ],
)
def test_a_missing_pin_is_offered_in_a_terminal(machine, monkeypatch, pin, answer, installs):
    (machine.folder / "bin").mkdir()
    link = f"exec '{machine.bin}/elan' toolchain link leanprover/lean4:$3 '{machine.real_lean.parents[1]}'"
    (machine.folder / "bin/elan").write_text(f"#!/bin/sh\n{link}\n")
    (machine.folder / "bin/elan").chmod(0o755)
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{answer}\n"))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: answer is not None)
    root = machine.project(pin)
    if installs:
        assert offering_install(lambda: lean_for(root)).origin == "elan"
    else:
        with pytest.raises(UserError, match=f"`elan toolchain install {pin}`"):
            offering_install(lambda: lean_for(root))


def test_with_elan_the_install_goes_through_it(machine, capsys):
    """Only the download is replaced, by a link to the Lean at hand."""
    (machine.folder / "bin").mkdir()
    link = f"exec '{machine.bin}/elan' toolchain link $3 '{machine.real_lean.parents[1]}'"
    (machine.folder / "bin/elan").write_text(f'#!/bin/sh\n[ "$1 $2" = "toolchain install" ] && {link}\n')
    (machine.folder / "bin/elan").chmod(0o755)
    assert ready_lean().origin == "elan"
    assert "elan will download leanprover/lean4:v4.33.1" in capsys.readouterr().err
    assert not (machine.folder / "cache").exists()
