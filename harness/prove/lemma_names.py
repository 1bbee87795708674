"""The names that a new lemma must avoid. They are a guess, and Lean compiles the result."""

import re

from harness.attempts.dependants import ImportGraph
from harness.attempts.run import Task
from harness.attempts.sources import read_lean

_DECLARED = re.compile(r"\b(?:theorem|lemma|def|abbrev|instance|opaque|axiom)\s+([^\s:({\[]+)")


def reserved_names(task: Task) -> list[str] | None:
    """None if no lemma may be declared, as too many modules would have to be checked for a clash."""
    names, setup = _DECLARED.findall(task.extended.text), task.setup
    if setup.root and setup.file:
        graph = ImportGraph(setup)
        if graph.has_too_many_dependants(setup.module):
            return None
        for module in sorted(graph.met_by(setup.module) - setup.artifacts.keys()):
            names += _DECLARED.findall(read_lean(graph.files[module]))
    return names
