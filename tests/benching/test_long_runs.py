"""Runs that are interrupted: `--out`, and a cluster that loses a worker."""

import asyncio
import contextlib
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from harness.attempts.additions import Additions, Helpers
from harness.attempts.run import Task
from harness.attempts.setup import Setup
from harness.attempts.sources import Source
from harness.bench.plan import Plan
from harness.bench.results_file import key_of
from harness.errors import UserError
from harness.scoring.limits import Limits
from harness.service.bench import BenchRequest, bench
from tests.benching.conftest import COMMAND


@pytest.fixture
def start(lean, tmp_path):
    with contextlib.ExitStack() as cleanup:

        def launch(*command):
            process = cleanup.enter_context(subprocess.Popen(command, cwd=tmp_path))
            cleanup.callback(process.kill)
            return process

        yield launch


def wait_for(condition, process):
    while not (found := condition()):
        assert process.poll() is None
        time.sleep(0.1)
    return found


def test_a_killed_run_resumes(benched, start, write, tmp_path):
    file = write("A.lean", "theorem quick : True := trivial\ntheorem slow : 1 = 1 := rfl\n")
    out, tactic = tmp_path / "out.jsonl", "first | exact True.intro | (sleep 2000; rfl)"
    process = start(*COMMAND, file, "--tactic", tactic, "--out", out, "--goal-timeout", "600")
    wait_for(lambda: out.exists() and b'"quick"' in out.read_bytes(), process)
    process.kill()
    process.wait()
    # The mark shows that the result is not worked out again.
    opening, quick, *_ = out.read_bytes().splitlines(keepends=True)
    out.write_bytes(opening + quick.replace(b'"message":""', b'"message":"kept"') + quick[:50])

    report, statuses = benched([file], [tactic], out=out)
    assert statuses == {"quick": ["closed"], "slow": ["closed"]}
    assert [it.results[0].message for it in report.goals] == ["kept", ""]
    written = out.read_bytes()
    assert [json.loads(it).get("type") for it in written.splitlines()] == [None, "theorem", "theorem", "done"]
    assert (benched([file], [tactic], out=out)[0], out.read_bytes()) == (report, written)

    write("A.lean", "theorem quick : True := trivial\n")
    assert [it.results[0].message for it in benched([file], [tactic], out=out)[0].goals] == [""]
    assert out.read_bytes().startswith(written)


def test_only_what_is_missing_is_tried(benched, write, tmp_path):
    def tried():
        records = [json.loads(it) for it in out.read_bytes().splitlines()]
        return [(it["goal"]["id"], *it["tactics"]) for it in records if it.get("type") == "theorem"]

    out, names = tmp_path / "out.jsonl", [f"N.t{it}" for it in range(6)]
    file = write("A.lean", "namespace N\n" + "".join(f"theorem {it[2:]} : 1 = 1 := rfl\n" for it in names))
    _, sample = benched(file, ["rfl"], out=out, sample=2)
    assert sorted(tried()) == [(it, "rfl") for it in sample]
    assert len(sample) == 2
    assert sample.keys() < benched(file, ["rfl"], out=out, sample=3)[1].keys()
    assert benched(file, ["fail", "rfl"], out=out)[1] == {it: ["open", "closed"] for it in names}
    assert sorted(tactic for _, *tactics in tried() for tactic in tactics) == ["fail"] * 6 + ["rfl"] * 6

    written = out.read_bytes()
    report, statuses = benched(file, ["rfl"], out=out, theorems=["t4", "4"])
    assert (statuses, out.read_bytes()) == ({"N.t4": ["closed"]}, written)
    assert report.errors == ["No theorem called `4` was found in these sources."]


def test_results_of_version_1_stay_but_are_not_believed(command, cases, write):
    """That version called this closed, though Lean takes the name for a recursive call."""
    stored = (cases / "bench" / "results-1.jsonl").read_bytes()
    assert b'"status":"closed"' in stored
    out = write("out.jsonl", stored)
    write("OwnName.lean", (cases / "bench" / "OwnName.lean").read_bytes())
    done = command("OwnName.lean", "--tactic", "rw [length_append]", "--out", "out.jsonl")
    assert (done.stdout.partition("\n")[0], "tried again" in done.stderr) == ("0 of 3 theorems closed", True)
    assert out.read_bytes().startswith(stored.replace(b'"version":1', b'"version":2'))


def test_results_hold_for_one_plan_only(lean):
    additions = [Additions((Helpers("H.lean", "-- a"),)), Additions(imports=("Std",))]
    changes = [
        {},
        *({"additions": it} for it in additions),
        {"heartbeats": 1},
        {"limits": Limits(1)},
        {"allowed_axioms": ("a",)},
    ]
    plans = [replace(Plan(("rfl",)), **it) for it in changes]
    tasks = [Task(Source("A.lean", ""), it.additions.put_into(""), Setup(lean), it.budget) for it in plans]
    assert len(set(map(key_of, tasks))) == len(plans)


@pytest.mark.parametrize(
    "content", ["example : True := trivial", '{"format":"dmi-lean bench","version":3}\n']
)
def test_a_foreign_file_is_left_alone(benched, write, content):
    file = write("A.lean", content)
    with pytest.raises(UserError, match="left as it is"):
        benched([file], ["rfl"], out=file)
    assert file.read_text("utf-8") == content


def test_a_cluster_loses_nothing_with_a_worker(start, write, tmp_path):
    from distributed import LocalCluster

    for name in "AB":
        write(f"code/{name}.lean", f"theorem yes{name} : 1 = 1 := rfl\ntheorem no{name} : 1 = 2 := sorry")
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_port=0) as cluster:
        address = cluster.scheduler_address
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        worker += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", tmp_path]
        victim, _ = start(*worker), start(*worker)
        cluster.wait_for_workers(2)

        def its_leans():
            with contextlib.suppress(psutil.Error):
                return [it for it in psutil.Process(victim.pid).children() if "--run" in it.cmdline()]

        def kill_midway():
            wait_for(its_leans, victim)
            victim.kill()

        out = tmp_path / "out.jsonl"
        with ThreadPoolExecutor() as threads, contextlib.ExitStack() as cleanup:
            cleanup.callback(victim.kill)
            killing = threads.submit(kill_midway)
            request = BenchRequest([tmp_path / "code"], Plan(("sleep 300; rfl",)), out=out, cluster=address)
            report = asyncio.run(bench(request))
        killing.result()
    expected = [("yesA", "closed"), ("noA", "open"), ("yesB", "closed"), ("noB", "open")]
    assert [(it.id, it.results[0].status) for it in report.goals] == expected
    assert (report.skipped, out.read_text("utf-8").count('"type":"theorem"')) == ([], 4)
