"""Programs that follow a released manual keep working.

`interface.txt` lists each name that a manual has shown, with its parameters. A `*` marks one that is given by
keyword, and `=` one that has a default.
"""

import inspect
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from harness import Scorer, UserError
from harness.goals.selection import Selection
from harness.rules import check
from harness.service.history import runs_of
from harness.service.part import Part
from harness.service.tactic_profile import profile
from harness.tactics import shipped_tactic
from harness.toolchain import find_lean

INTERFACE = Path(__file__).with_name("interface.txt").read_text().splitlines()
MANUAL = (Path(__file__).parents[2] / "docs" / "scripting.md").read_text("utf-8")
EXAMPLES = re.findall(r"^```python\n(.*?)^```\s+```text\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
CHAIN = shipped_tactic("chain")


def test_each_name_is_at_its_old_path_and_takes_its_old_arguments():
    for entry in INTERFACE:
        name, is_callable, listed = entry.removesuffix(")").partition("(")
        found = pkgutil.resolve_name(name)
        if is_callable:
            signature, old = inspect.signature(found), listed.split(", ") if listed else []
            by_place = [it.rstrip("=") for it in old if not it.startswith("*")]
            assert list(signature.parameters)[: len(by_place)] == by_place, name
            signature.bind(*by_place, **{it.strip("*="): 0 for it in old if it.startswith("*")})
            signature.bind(**{it.strip("*"): 0 for it in old if not it.endswith("=")})


def test_every_python_example_of_the_manual_shows_its_output():
    assert len(EXAMPLES) == MANUAL.count("```python") > 0


@pytest.mark.parametrize(("script", "output"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_of_the_manual_prints_what_it_shows(lean, tmp_path, script, output):
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (ran.stderr, ran.stdout) == ("", output)


def test_the_package_loads_nothing_until_it_is_asked():
    script = "import sys, harness; print(*sorted(it for it in sys.modules if it.startswith('harness')))"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"harness", b"harness.errors"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", harness.__version__)


async def test_a_script_with_the_long_imports_scores_explains_and_verifies(lean):
    two = Selection(count=2)
    async with Scorer(find_lean()) as scorer:
        report = await scorer.score(CHAIN, Selection(seeds=(1, 2), count=2))
        part = await scorer.score(CHAIN, two, part=Part([report.goals[0].id], [], False))
        judged, explanation = await scorer.score_as_judge(CHAIN, two), await scorer.explain(CHAIN, two)
        measured, verified = await profile(scorer, CHAIN, two), await scorer.verify(two)
    assert (report.headline, report.goal_set) == (f"{report.solved}/4 closed", "seeds 1-2, 2 goals")
    assert report.estimate.mean_unsolved == report.unsolved / 2
    assert (part.total, judged.as_judge.agrees, verified.solved) == (1, True, 2)
    assert len(explanation.branches) == len(measured.nodes) == 4
    assert check(CHAIN).valid and not check("").valid


async def test_a_submission_and_its_goals_may_be_paths(lean, tmp_path, monkeypatch):
    # Task folders share a history.
    monkeypatch.setenv("DMI_LEAN_DATA", str(tmp_path / "data"))
    (file := tmp_path / "tactic.lean").write_bytes(CHAIN.encode())
    (tmp_path / "public-problems.json").write_text('[{"id": "a", "sig": ": 1 = 1"}]')
    async with Scorer() as scorer:
        assert (await scorer.score(file, problems=tmp_path, goal_timeout=60)).closed == ["a"]
    assert len(runs_of(file)) == 1


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        *(([it], {}) for it in ("", None, b"", Path("absent.lean"))),
        ([CHAIN, range(3)], {}),
        ([CHAIN, Selection()], {"seed": 2}),
        *(([CHAIN], it) for it in ({"sead": 1}, {"goal_timeout": "1"}, {"limits": 3}, {"submission": 3})),
        *(([CHAIN], it) for it in ({"problems": Path("absent.json")}, {"part": ["a"]}, {"on_progress": 3})),
    ],
)
async def test_a_bad_argument_raises_a_user_error(lean, arguments, options):
    async with Scorer() as scorer:
        with pytest.raises(UserError):
            await scorer.score(*arguments, **options)
