import pytest
import pytest_asyncio

from harness.goals.selection import Selection
from harness.service.scorer import Scorer


@pytest.fixture
def submission(tmp_path, monkeypatch):
    monkeypatch.setenv("DMI_LEAN_DATA", str(tmp_path / "data"))
    return tmp_path / "tactic.lean"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scorer(lean):
    async with Scorer(lean) as shared:
        yield shared


@pytest.fixture
def six(cases):
    return Selection(problems=str(cases / "judge" / "problems.json"))
