import asyncio

import pytest

from harness.attempts.additions import Additions
from harness.bench.plan import Plan
from harness.service.bench import BenchRequest, bench


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write_file


@pytest.fixture(scope="session")
def benched(lean):
    """benched(sources, tactics, ...) gives the report, and then each theorem's statuses by its id."""

    def run(sources, tactics, *, out=None, cluster=None, imports=(), **plan):
        plan["additions"] = Additions(imports=imports)
        report = asyncio.run(
            bench(BenchRequest(sources, Plan(tuple(tactics), **plan), out=out, cluster=cluster))
        )
        return report, {goal.id: [it.status for it in goal.results] for goal in report.goals}

    return run
