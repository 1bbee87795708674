"""The manual's recipe, run as written on this machine's own address."""

import asyncio
import contextlib
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import dask
import distributed  # noqa: F401  It brings its default settings.
import psutil
import pytest

from harness.errors import UserError
from harness.lean.one_shot import run_once
from harness.processes.tether import tethered
from harness.service.cluster import connect
from tests.scoring.support import is_gone, until

MANUAL = Path(__file__).parents[2] / "docs/cluster.md"


def holding(key, scheduler_key):
    files = {"client.cert": key, "ca-file": scheduler_key}
    return dask.config.set({f"distributed.comm.tls.{use}": str(file) for use, file in files.items()})


@pytest.fixture
def recipe(tmp_path):
    """Gives the scheduler's address, and the scheduler's and the worker's processes."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    text = re.sub(r"\b(HOST|SELF)\b", "127.0.0.1", MANUAL.read_text("utf-8")).replace("8786", str(port))
    make_key, name_key, servers, _ = re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
    for folder in (tmp_path, tmp_path / "stranger"):
        folder.mkdir(exist_ok=True)
        subprocess.run(["sh", "-ec", make_key], cwd=folder, check=True, capture_output=True)
    variables = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    variables |= {"TMPDIR": str(tmp_path), "PYTHONPATH": str(MANUAL.parents[1])}
    with contextlib.ExitStack() as cleanup:
        started = []
        for line in servers.replace("dask ", "python -m dask ").splitlines():
            command = tethered(["sh", "-ec", name_key + line])
            process = subprocess.Popen(command, cwd=tmp_path, env=variables, stdin=subprocess.PIPE)
            started.append(psutil.Process(cleanup.enter_context(process).pid))
        yield f"tls://127.0.0.1:{port}", *started


def below(process, name):
    with contextlib.suppress(psutil.Error):
        return [it for it in process.children(recursive=True) if it.name() == name]
    return []


def listening(process):
    sockets = (it for child in process.children(recursive=True) for it in child.net_connections())
    return [it.laddr for it in sockets if it.status == psutil.CONN_LISTEN]


async def test_the_recipe_admits_only_the_key_and_a_cancelled_job_ends_its_process(recipe, tmp_path):
    address, scheduler, worker = recipe

    async def count(cores):
        return cores

    async def refuse(cores):
        raise UserError("No such tactic.")

    async def sleep(cores):
        await run_once(["sleep", "300"], tmp_path)

    await until(lambda: any(address.endswith(f":{it.port}") for it in listening(scheduler)))
    with holding(key := tmp_path / "cluster.pem", key):
        async with connect(address, lambda _: None) as cluster:
            assert await cluster.run(count) >= 1
            with pytest.raises(UserError, match=r"^No such tactic\.$"):
                await cluster.run(refuse)
            job = asyncio.create_task(cluster.run(sleep))
            await until(lambda: below(worker, "sleep"))
            [sleeper] = below(worker, "sleep")
            job.cancel()
            await until(lambda: is_gone(sleeper))
            assert await cluster.run(count) >= 1
    assert {it.ip for it in listening(scheduler) + listening(worker)} == {"127.0.0.1"}

    with pytest.raises(UserError, match="needs certificates"):
        await connect(address, print).__aenter__()
    with holding(tmp_path / "stranger/cluster.pem", key), pytest.raises(UserError, match="Cannot reach"):
        await connect(address, print).__aenter__()
