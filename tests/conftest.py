import os
from pathlib import Path

import pytest
import pytest_asyncio
from hypothesis import settings

from harness.goals.selection import Selection
from harness.scoring.scorer import Scorer
from harness.toolchain import find_lean
from tests.oracle import reference

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--without-lean", action="store_true", help="leave out the tests that need Lean")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--without-lean"):
        config.hook.pytest_deselected(items=[item for item in items if "lean" in item.fixturenames])
        items[:] = [item for item in items if "lean" not in item.fixturenames]


@pytest.fixture(scope="session")
def lean(tmp_path_factory):
    """The real Lean 4.33; child processes and the oracle get the same one."""
    found = find_lean()
    os.environ["DMI_LEAN_BIN"] = str(found.executable)
    os.environ["ELAN_HOME"] = str(tmp_path_factory.mktemp("elan"))
    return found


@pytest.fixture(autouse=True, scope="session")
def private_history(tmp_path_factory):
    os.environ["DMI_LEAN_DATA"] = str(tmp_path_factory.mktemp("history"))


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scorer(lean):
    """One warm worker for a whole module, so that a leak between submissions would show."""
    async with Scorer(lean) as shared:
        yield shared


@pytest.fixture
def six(cases):
    return Selection(problems=str(cases / "judge" / "problems.json"))


@pytest.fixture(scope="session")
def judge(lean):
    """Run the oracle: judge(tactic_text, goals) gives `counted`, `fingerprint` and `wallMs`."""

    def run(tactic, goals):
        return reference.judge(tactic, [{"id": g.id, "sig": g.sig, "preamble": g.preamble} for g in goals])

    return run
