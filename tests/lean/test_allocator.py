import sys
from pathlib import Path

import pytest

from harness.lean.environment import Environment
from harness.lean.worker import Worker
from harness.toolchain import Lean
from harness.toolchain.allocator import CONDA_PACKAGES, allocator_variables
from tests.scoring.support import workers

pytestmark = pytest.mark.skipif(not CONDA_PACKAGES, reason="jemalloc is for Linux on x86-64")


@pytest.mark.parametrize(
    ("folder", "has_it", "is_used"),
    [("plain", True, True), ("plain", False, False), ("my cache", True, False), ("a:b", True, False)],
)
def test_only_a_library_that_the_loader_can_find_is_preloaded(tmp_path, folder, has_it, is_used):
    (tmp_path / folder / "lib").mkdir(parents=True)
    if has_it:
        (tmp_path / folder / "lib" / "libjemalloc.so.2").touch()
    variables = allocator_variables(Lean(tmp_path / folder / "bin" / "lean", "4.33.0", "a test"))
    assert list(variables) == ["LD_PRELOAD" if is_used else "GLIBC_TUNABLES"]


async def test_the_confined_worker_loads_it(lean, monkeypatch):
    if "LD_PRELOAD" not in allocator_variables(lean):
        pytest.skip("this Lean has no jemalloc beside it")
    monkeypatch.delenv("LD_PRELOAD", raising=False)
    others = workers()
    worker = await Worker.start(Environment(lean), 2)
    try:
        await worker.imports()
        [process] = set(workers()) - set(others)
        assert Path(process.exe()) != Path(sys.executable).resolve()
        assert any("libjemalloc" in it.path for it in process.memory_maps())
    finally:
        await worker.stop()
