"""No Lean outlives the command, however that ends."""

import signal

import psutil
import pytest

from tests.scoring.support import is_gone, until


def leans_below(process, marker):
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        try:
            if child.name() == "lean" and child.cmdline()[-1].endswith(marker):
                found.append(child)
        except (psutil.Error, IndexError):
            continue
    return found


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_a_busy_worker_ends_with_the_command(start, cases, judged, how, tmp_path):
    never_ends, own_history = cases / "faults" / "never-ends.lean", {"DMI_LEAN_DATA": tmp_path / "history"}
    process = start("score", never_ends, judged("plain")[1], "--stream", env=own_history)
    assert "closed" in process.stderr.readline()
    [worker] = leans_below(process, "Main.lean")
    process.send_signal(how)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    await until(lambda: is_gone(worker))


async def test_the_judges_lean_ends_with_the_command(start, cases, judged, tmp_path):
    never_ends, own_history = cases / "faults" / "never-ends.lean", {"DMI_LEAN_DATA": tmp_path / "history"}
    process = start(
        "score", never_ends, judged("plain")[1], "--as-judge", "--goal-timeout", "1", env=own_history
    )
    await until(lambda: leans_below(process, "Submission.lean"))
    everything = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    await until(lambda: all(map(is_gone, everything)))
