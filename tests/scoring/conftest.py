import json

import pytest

from harness.goals.selection import Selection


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
