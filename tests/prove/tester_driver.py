"""Runs the Lean tester by itself, on the `sorry`s of a file that imports only `Init`."""

import asyncio
import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from harness.lean.build import library_of

DRIVER = Path(__file__).with_name("TesterDriver.lean")
CASES = Path(__file__).with_name("tester")


def environment(lean, *modules):
    """The variables with which Lean can import these modules of the package."""
    library = asyncio.run(library_of(lean, *modules))
    return os.environ | {"LEAN_PATH": str(library), "LEAN_SYSROOT": str(lean.executable.resolve().parents[1])}


@contextmanager
def driver(lean):
    """Gives ask(job, text, milliseconds), which has a `name`, a `result` and `ms` for each goal."""
    variables = environment(lean, "Dmi.Prove.Explore", "Dmi.Prove.Refute")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([lean.executable, "--run", DRIVER], env=variables, **pipes) as process:

        def ask(job, text, milliseconds=120_000):
            request = {"job": job, "text": text, "milliseconds": milliseconds}
            print(json.dumps(request), file=process.stdin, flush=True)
            line = process.stdout.readline()
            assert line.startswith("["), line
            return json.loads(line)

        yield ask


def results(answers):
    return {answer["name"]: answer["result"] for answer in answers}


def case(name):
    return (CASES / f"{name}.lean").read_text(encoding="utf-8")


def messages(lean, text, variables=None):
    command = [lean.executable, "--stdin", "--json"]
    output = subprocess.run(command, input=text, env=variables, capture_output=True, encoding="utf-8").stdout
    return map(json.loads, output.splitlines())


def plain_lean(lean, text, variables=None):
    """The errors of plain Lean on the text."""
    return [it["data"] for it in messages(lean, text, variables) if it["severity"] == "error"]
