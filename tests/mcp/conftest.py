import pytest

from tests.mcp.agent import connected


@pytest.fixture(scope="package")
def agent(lean, tmp_path_factory):
    """One server, and so one warm Lean, for all these tests."""
    with connected(tmp_path_factory.mktemp("agent")) as shared:
        yield shared


@pytest.fixture
def problems(cases):
    return str(cases / "judge" / "problems.json")
