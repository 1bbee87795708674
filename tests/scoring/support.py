import asyncio

import psutil
import pytest

FOUR = ["g1", "g2", "g3", "g4"]


def on_one_worker(group):
    """Marks for a module whose tests share the `scorer` fixture."""
    return [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(group)]


def tactic(body):
    return f'macro "dmi_auto" : tactic => `(tactic| {body})\n'


PLAIN = tactic("first | omega | (simp; done)")


def closed(report):
    return [goal.id for goal in report.goals if goal.status == "closed"]


def statuses(report):
    return [goal.status for goal in report.goals]


def counted(report):
    return [goal.id for goal in report.goals if goal.judge_would_count]


def findings(report, code):
    return [finding for finding in report.findings if finding.code == code]


def goals_of(selection):
    return next(selection.goal_sets()).goals


def workers(parent=None):
    """The scoring workers below a process, by default this one."""
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        try:
            if child.cmdline()[-1:] and child.cmdline()[-1].endswith("Main.lean"):
                found.append(child)
        except psutil.Error:
            continue
    return found


def private_mb(process):
    """What it holds, less the library files that it maps."""
    usage = process.memory_info()
    return (usage.rss - getattr(usage, "shared", 0)) / 2**20


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.05)
