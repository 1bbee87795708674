import asyncio

import pytest

from harness.prove.plan import ProvePlan
from harness.service.prove import ProveRequest, prove
from harness.service.writing import write_all


@pytest.fixture
def proved(lean):
    """proved(paths, write=…, plan's fields…) gives the report."""

    def run(*sources, write=False, out=None, **plan):
        request = ProveRequest(sources, ProvePlan(**{"seconds": 30} | plan), out=out, for_editing=write)
        report, changed = asyncio.run(prove(request))
        write_all(changed if write else [])
        return report

    return run
