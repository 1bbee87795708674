"""Workspaces of the multi layout, with a solver's work in them."""

import json
import shutil

from harness.leaneval.generator.manifests import lakefile
from tests.leaneval.project import CASES, write


def workspace(root, holes, submission, *, helpers="", deps=""):
    """`holes` are heads such as `theorem t : ∀ n, n = n`. `submission` goes inside `namespace Submission`."""
    named = [(head.split()[0], head.split()[1].partition(".{")[0], head) for head in holes]
    config = {
        "challenge_module": "Challenge",
        "solution_module": "Solution",
        "theorem_names": [name for kind, name, _ in named if kind == "theorem"],
        "permitted_axioms": ["propext", "Quot.sound", "Classical.choice"],
        "definition_names": [name for kind, name, _ in named if kind != "theorem"],
    }
    listed = [{"name": name, "basename": name, "body": f"{head} := sorry"} for _, name, head in named]
    delegations = "".join(
        f"{'' if kind == 'theorem' else '@[reducible] noncomputable '}{head} := Submission.{name}\n"
        for kind, name, head in named
    )
    imports = "import ChallengeDeps\n" if deps else ""
    files = {
        "lakefile.toml": lakefile(root.name, [], with_deps=bool(deps)),
        "config.json": json.dumps(config),
        "holes.json": json.dumps({"holes": listed}),
        "Challenge.lean": imports + "".join(f"{head} := sorry\n" for head in holes),
        "Solution.lean": f"{imports}import Submission\n{delegations}",
        "Submission.lean": f"{imports}import Submission.Helpers\nnamespace Submission\n{submission}\n",
        "Submission/Helpers.lean": helpers,
    }
    write(root, files | ({"ChallengeDeps.lean": deps} if deps else {}))
    return root


def bare_project(root, challenge, solution, theorems, definitions=()):
    """What comparator itself takes: the solver writes `Solution.lean`."""
    config = {
        "challenge_module": "Challenge",
        "solution_module": "Solution",
        "theorem_names": theorems,
        "definition_names": definitions,
        "permitted_axioms": ["propext", "Quot.sound", "Classical.choice"],
    }
    libraries = 'name = "bare"\nlean_lib = [{name = "Challenge"}, {name = "Solution"}]\n'
    files = {"Challenge.lean": challenge, "Solution.lean": solution, "lakefile.toml": libraries}
    write(root, files | {"config.json": json.dumps(config)})


def copy_of(case, folder):
    return shutil.copytree(CASES / case / "expected" / case, folder / case)


def edit(path, *pairs):
    text = path.read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")


def statuses(report):
    return {hole.name: hole.status for hole in report.holes}
