import os
import signal
from pathlib import Path

import pytest
import pytest_asyncio
from hypothesis import settings

from harness.goals.selection import Selection
from harness.scoring.scorer import Scorer
from harness.toolchain import elan, find_lean
from harness.toolchain.project import lean_for
from tests.oracle import reference

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--without-lean", action="store_true", help="leave out the tests that need Lean")
    parser.addoption(
        "--lean", help="run only the `any_lean` tests, on this toolchain of elan's or this `lean`"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "any_lean: it should pass on every Lean from 4.20 on; see --lean")
    config.addinivalue_line(
        "markers", "soundness: it guards against a false verdict, so CI runs it even if slow"
    )
    # A suite that is started in the background has SIGINT ignored, and would pass that on to our commands.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if config.getoption("--lean"):
            return item.get_closest_marker("any_lean")
        return not (config.getoption("--without-lean") and "lean" in item.fixturenames)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="session")
def lean(request, tmp_path_factory):
    """The real Lean 4.33, or that of `--lean`. Child processes and the oracle get the same one."""
    elan_home = tmp_path_factory.mktemp("elan")
    if named := request.config.getoption("--lean"):
        executable = elan.installed_lean(named) or Path(named).absolute()
        assert executable.is_file(), f"{named} is neither an installed toolchain nor a program"
        (elan_home / "toolchains").mkdir()
        (elan_home / "toolchains/tested").symlink_to(executable.parents[1])
        # This overrides the pin of every folder.
        os.environ.update(ELAN_HOME=str(elan_home), ELAN_TOOLCHAIN="tested")
        return lean_for(elan_home)
    found = find_lean()
    os.environ.update(ELAN_HOME=str(elan_home), DMI_LEAN_BIN=str(found.executable))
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
