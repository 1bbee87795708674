from contextlib import ExitStack, contextmanager

import pytest

from tests.e2e.proxy.raw_client import PROXY, RawClient


@contextmanager
def _proxy(folder, arguments=(), *, env=None, cwd=None):
    """Fails the test if a feature raised, even though the editor would not notice."""
    log = folder / "proxy.log"
    with RawClient([*PROXY, *arguments], cwd=cwd, env={"DMI_LEAN_LOG": str(log), **(env or {})}) as client:
        yield client
    assert "Traceback" not in client.stderr
    for sign in (" ERROR lsp_proxy", " ERROR asyncio", "JsonRpcInternalError"):
        assert sign not in log.read_text(), log.read_text()


@pytest.fixture
def start(lean, tmp_path_factory):
    """start(*arguments) gives a client of a new `dmi-lean-lsp`, not yet initialized."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            _proxy(tmp_path_factory.mktemp("log"), arguments, **options)
        )


@pytest.fixture(scope="module")
def start_shared(lean, tmp_path_factory):
    """The same, for a server that a module's tests share."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(_proxy(tmp_path_factory.mktemp("log"), arguments))
