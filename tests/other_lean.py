"""A stand-in for another version of Lean: the real one, which reports 4.36.0 and lacks the `Lean` library.

What works on it depends on no interface of that library. It shows nothing about changed messages or syntax.
"""

import shlex
import shutil
from pathlib import Path

from harness.toolchain import Lean, elan

VERSION = "4.36.0"
TOOLCHAIN = elan.toolchain_of(VERSION)
"""What a project's `lean-toolchain` says to pin it."""

_SCRIPT = """#!/bin/sh
case "$1" in
  --version|-v) echo "Lean (version {version}, stand-in, Release)" ;;
  --short-version|-V) echo {version} ;;
  *) exec {real} "$@" ;;
esac
"""


def make_other_lean(lean: Lean, prefix: Path, version=VERSION) -> Lean:
    """Make it in the new folder `prefix`, from links to the real `lean` and copies of its small programs."""
    real = lean.executable.resolve().parent.parent
    (programs := prefix / "bin").mkdir(parents=True)
    # A program takes the folder above its own for Lean's, so a link would lead back to the real library.
    for name, copy in (("lean", "lean-itself"), ("lake", "lake"), ("leanchecker", "leanchecker")):
        shutil.copy(real / "bin" / name, programs / copy)
    script = programs / "lean"
    script.write_text(_SCRIPT.format(version=version, real=shlex.quote(str(programs / "lean-itself"))))
    script.chmod(0o755)
    _link_all(real / "bin", programs)
    (prefix / "lib/lean").mkdir(parents=True)
    _link_all(real / "lib/lean", prefix / "lib/lean", leaving_out="Lean")
    _link_all(real / "lib", prefix / "lib")
    _link_all(real, prefix)
    return Lean(script, version, "elan")


def install_other_lean(lean: Lean, version=VERSION) -> Lean:
    """Put it among the toolchains of ELAN_HOME, which the `lean` fixture makes a temporary folder."""
    assert elan.elan_home() != Path.home() / ".elan"
    prefix = elan.elan_home() / "toolchains" / f"leanprover--lean4---v{version}"
    if prefix.exists():
        return Lean(prefix / "bin/lean", version, "elan")
    return make_other_lean(lean, prefix, version)


def _link_all(real: Path, folder: Path, leaving_out=None):
    for entry in real.iterdir():
        if entry.name.partition(".")[0] != leaving_out and not (folder / entry.name).exists():
            (folder / entry.name).symlink_to(entry)
