"""One submission on all its goal sets, from the first verdict to the report."""

import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from harness.goals.model import Goal, GoalSet
from harness.lean.pool import Pool
from harness.lean.protocol import SubmissionRead
from harness.lean.supervisor import Fault, Supervisor
from harness.rules import Finding, tactic_name_span
from harness.scoring.differences import confirm_with_judge
from harness.scoring.report import GoalResult, Progress, Report
from harness.scoring.request import ScoreRequest
from harness.scoring.run_findings import heartbeat_findings, whole_set_findings
from harness.scoring.set_run import SetRun
from harness.scoring.statements import auto_bound_note
from harness.scoring.submission_findings import submission_findings
from harness.scoring.summary import summarise
from harness.text.lines import Span

_FINDINGS_PER_CODE = 3
_NO_PREAMBLE = GoalSet(goals=(Goal(id="dmi_goal", sig=": True", family=""),))


def finding_place(text: str) -> Span:
    """Where a finding about the whole run goes."""
    return tactic_name_span(text) or Span(1, 1, 1, 1)


async def _run_sets(
    pool: Pool, request: ScoreRequest, then: Callable[[SetRun, int], Awaitable[None]]
) -> None:
    """Score each set that has a chosen goal, and give it to `then` with its place."""
    runs = deque(it for goal_set in request.goal_sets if (it := SetRun(request, goal_set)).chosen)
    count, total = len(runs), sum(len(run.chosen) for run in runs)
    done = closed = 0

    def on_result(result: GoalResult) -> None:
        nonlocal done, closed
        done, closed = done + 1, closed + (result.status == "closed")
        if request.on_progress:
            request.on_progress(
                Progress(done, total, closed, None if request.stage else result, request.stage)
            )

    async def work(supervisor: Supervisor, place: int) -> None:
        # Sets are taken in order, and let go so that the answers of a thousand do not pile up.
        run = runs.popleft()
        await run.score(supervisor, on_result)
        await then(run, place)

    await pool.each(count, work)


@dataclass
class _Scored:
    """What a report needs of one set."""

    results: list[GoalResult]
    findings: list[Finding]
    reading: SubmissionRead | None
    note: str | None
    had_faults: bool = field(kw_only=True)


async def score(pool: Pool, request: ScoreRequest, on_set: Callable[[SetRun], None]) -> tuple[Report, bool]:
    """The report, and whether another run must give the same: a crash or the clock may not strike twice."""
    started, place = time.monotonic(), finding_place(request.text)
    by_place: dict[int, _Scored] = {}

    async def conclude(run: SetRun, index: int) -> None:
        on_set(run)
        found = list(whole_set_findings(run, place))
        if not request.reference_proofs and not any(it.severity == "error" for it in found):
            found += await confirm_with_judge(pool.environment.lean, run, place)
        reading = None if isinstance(run.submission, Fault) else run.submission
        note = auto_bound_note(run.goal_set, run.statements)
        had_faults = any(isinstance(answer, Fault) for answer in run.verdicts.answers.values())
        by_place[index] = _Scored(run.results, found, reading, note, had_faults=had_faults)

    await _run_sets(pool, request, conclude)
    sets = [by_place[index] for index in sorted(by_place)]
    results = [result for it in sets for result in it.results]
    readings = [it.reading for it in sets if it.reading]
    alone = await _without_preambles(pool, request, readings)
    findings = [
        *submission_findings(request.text, readings, alone, request.findings),
        *_first_few([finding for it in sets for finding in it.findings]),
        *heartbeat_findings(results, place),
    ]
    report = summarise(request.text, request.label, results, findings, time.monotonic() - started)
    report.notes = [it.note for it in sets if it.note][:1]
    return report, not any(it.had_faults for it in sets)


def _first_few(findings: list[Finding]) -> list[Finding]:
    """Many sets would otherwise repeat one trouble many times."""
    by_kind: dict[tuple[str, str], list[Finding]] = {}
    for finding in dict.fromkeys(findings):
        by_kind.setdefault((finding.code, finding.severity), []).append(finding)
    return [finding for same in by_kind.values() for finding in same[:_FINDINGS_PER_CODE]]


async def _without_preambles(
    pool: Pool, request: ScoreRequest, readings: list[SubmissionRead]
) -> SubmissionRead | None:
    """The submission as the editor reads it, if that is needed to tell whose fault an error is."""
    if not any(reading.output.errors for reading in readings):
        return None
    if not any(goal_set.preambles for goal_set in request.goal_sets):
        return readings[0]
    run = SetRun(replace(request, only=None), _NO_PREAMBLE)
    await run.read(pool.supervisor)
    return None if isinstance(run.submission, Fault) else run.submission
