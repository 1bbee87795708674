"""What the tests of both editors share."""

import os
import sysconfig
import time
from pathlib import Path

import psutil

from harness.toolchain import cache_folder, conda
from tests.leaneval.solving import workspace

EDITORS = Path(__file__).parents[3] / "editors"
SCRIPTS = Path(sysconfig.get_path("scripts"))
SERVER = SCRIPTS / "dmi-lean-lsp"
PATIENCE_SECONDS = float(os.environ.get("DMI_LEAN_TEST_PATIENCE", "120"))

# Each family has its own count, so a score read off the screen cannot be another family's.
PROBLEMS = [
    {"id": "add_zero", "family": "arith", "sig": "(n : Nat) : n + 0 = n"},
    {"id": "swap", "family": "arith", "sig": "(a b : Nat) : a + b = b + a"},
    {"id": "parity", "family": "modular", "sig": "(n : Nat) (h : n % 4 = 1) : n % 2 = 1"},
    {
        "id": "twice_eq",
        "family": "recursive",
        "preamble": "def twice : Nat → Nat\n  | 0 => 0\n  | n + 1 => twice n + 2",
        "sig": "(n : Nat) : twice n = 2 * n",
    },
]


def tactic(*branches):
    return 'macro "dmi_auto" : tactic => `(tactic| first' + "".join(f"\n  | {b}" for b in branches) + ")\n"


# `finish` proves `swap` and `parity`, and gives up on the second case of `twice_eq`.
WITH_HELPER = """macro "finish" : tactic => `(tactic| first
  | contradiction
  | omega)
""" + tactic("rfl", "finish", "(cases ‹Nat›; rfl; finish)")

NOTES = "theorem swap (a b : Nat) : a + b = b + a := sorry\ntheorem wrong : 1 = 2 := sorry\n"


def two_holes(folder):
    """A LeanEval workspace whose second hole rests on a helper's `sorry`."""
    holes = ["theorem one : 1 = 1", "theorem two : 2 = 2"]
    proofs = "theorem one : 1 = 1 := rfl\ntheorem two : 2 = 2 := help"
    return workspace(folder, holes, proofs, helpers="theorem help : 2 = 2 := sorry\n")


def fetch(name, *specs):
    """The prefix of programs from conda-forge, which is kept between runs."""
    prefix = cache_folder() / "test-tools" / name
    conda.install(specs, prefix)
    return prefix


def editor_environment(home, *, server_on_path=True):
    """None of the user's own configuration, history or editor."""
    folders = os.environ["PATH"].split(os.pathsep)
    path = [p for p in folders if not any(Path(p, name).exists() for name in (SERVER.name, "lean"))]
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "VSCODE_", "NVIM", "VIM"))}
    return kept | {
        "HOME": str(home),
        "PATH": os.pathsep.join([str(SCRIPTS), *path] if server_on_path else path),
        "DMI_LEAN_CACHE": str(cache_folder()),
        "DMI_LEAN_DATA": str(home / "history"),
    }


def wait_for(condition, describe):
    """The first true value of `condition`. `describe` tells what was there instead."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain:\n{describe()}"
        time.sleep(0.1)
    return value


def descendants(pid, word):
    """The processes below `pid` that have `word` as an argument."""
    found = []
    for process in psutil.Process(pid).children(recursive=True):
        try:
            if any(Path(argument).name == word for argument in process.cmdline()):
                found.append(process)
        except psutil.NoSuchProcess:
            continue
    return found


def still_running(processes):
    def runs(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if runs(process)]


def wait_until_gone(processes):
    wait_for(lambda: not still_running(processes), lambda: f"still running: {still_running(processes)}")
