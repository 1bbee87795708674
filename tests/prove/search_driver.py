"""Runs the Lean proof search by itself, and checks what it writes in plain Lean."""

import json
import re
import subprocess
import textwrap
from contextlib import contextmanager
from pathlib import Path

from tests.prove.tester_driver import environment, messages

DRIVER = Path(__file__).with_name("SearchDriver.lean")
DEFAULTS = {
    "milliseconds": 20_000,
    "tactics": [],
    "avoid": [],
    "reserved": [],
    "lemmas": True,
    "verbose": False,
}
SORRY = re.compile(r"^( *)sorry$", re.MULTILINE)


@contextmanager
def searcher(lean):
    """Gives search(above, declaration, **config). The declaration has a `sorry` on a line of its own."""
    command = [lean.executable, "--run", DRIVER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment(lean, "Dmi.Prove.Search"), **pipes) as driver:

        def search(above, declaration, **config):
            request = DEFAULTS | config | {"above": above, "declaration": declaration}
            print(json.dumps(request), file=driver.stdin, flush=True)
            line = driver.stdout.readline()
            assert line.startswith("{"), line + driver.stdout.read()
            return json.loads(line)

        yield search


def written(declaration, result):
    """The lemmas, and the declaration with the proof in place of its `sorry`."""
    proved = SORRY.sub(lambda found: textwrap.indent(result["proof"], found[1]), declaration)
    return "\n\n".join([*result["lemmas"], proved]) + "\n"


def complaints(lean, text):
    """All that plain Lean says of the text, warnings included, as (line, message)."""
    return [(it["pos"]["line"], it["data"]) for it in messages(lean, text)]
