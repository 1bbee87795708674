"""The answer of `ready` as styled lines."""

from collections.abc import Iterator

from harness.render.lines import BLANK, Line, line
from harness.render.terminal import finding_lines
from harness.service.ready import Readiness


def readiness_lines(file: str, result: Readiness) -> Iterator[Line]:
    yield from verdict_lines(file, result)
    yield from run_log_lines(result)


def verdict_lines(file: str, result: Readiness) -> Iterator[Line]:
    """The verdict comes first, then its reasons, so that a cut loses the least."""
    if not result.ready:
        yield line(f"Not ready. Mend: {', '.join(result.blocked_by)}.", "bold red")
    else:
        warned = any(it.severity == "warning" for it in result.findings)
        advice = " Read the warnings first: a task takes one submission." if warned else ""
        verdict = f"Ready: {result.solved}/{result.total} closed on the public set.{advice}"
        yield line(verdict, "bold yellow" if warned else "bold green")
    yield from finding_lines(file, result.findings)
    yield from map(line, result.notes)


def run_log_lines(result: Readiness) -> Iterator[Line]:
    yield BLANK
    task = f" with task_id {result.task_id}" if result.task_id else ""
    yield line(f"Run log, for `submit`{task}:" if result.ready else "Run log:", "bold")
    yield from (line(f"  {it}") for it in result.run_log.split("\n"))
