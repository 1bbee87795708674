import json

import pytest
import pytest_asyncio

from harness.goals.selection import Selection
from harness.service.scorer import Scorer


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scorer(lean):
    """One warm worker for a whole module, so that a leak between submissions would show."""
    async with Scorer(lean) as shared:
        yield shared


@pytest.fixture
def six(cases):
    return Selection(problems=str(cases / "judge" / "problems.json"))


@pytest.fixture
def problems(tmp_path):
    """problems(sig, {...}, ...) writes a problems file, with ids g1, g2, ... unless they are given."""

    def write(*goals, name="problems.json"):
        rows = [
            {"id": f"g{n}", **({"sig": it} if isinstance(it, str) else it)} for n, it in enumerate(goals, 1)
        ]
        (tmp_path / name).write_text(json.dumps(rows))
        return Selection(problems=str(tmp_path / name))

    return write
