"""One submission on some goal sets, from the first verdict to the findings."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from harness.goals.model import Goal, GoalSet
from harness.rules import Finding, Span, tactic_name_span
from harness.scoring.evidence import Fault, Note, Outcome, SubmissionEvidence
from harness.scoring.judge_file import Sheet, sheets_of
from harness.scoring.limits import Limits
from harness.scoring.loader import KEPT_SHEETS
from harness.scoring.plain import may_precede_preambles
from harness.scoring.pool import Pool
from harness.scoring.report import GoalResult, Progress, goal_name
from harness.scoring.run_findings import heartbeat_findings, submission_findings, whole_set_findings
from harness.scoring.runner import Job, Runner, SheetRun
from harness.scoring.verdicts import Verdicts

OnProgress = Callable[[Progress], None]
_SHEETS_WITH_FINDINGS = 3
_NO_PREAMBLE = next(sheets_of(GoalSet(goals=(Goal(id="dmi_goal", sig=": True", family=""),))))


@dataclass
class Trial:
    text: str
    goal_sets: Sequence[GoalSet]
    limits: Limits
    on_progress: OnProgress | None = None
    stage: str = ""
    name_seeds: bool = False
    """Whether goals carry their seed, because ids repeat between the sets."""
    closed_last_time: Collection[str] = ()
    reference_proofs: bool = False

    had_faults: bool = field(default=False, init=False)
    _reads_cleanly: bool = field(default=False, init=False)
    _done: int = field(default=0, init=False)
    _closed: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.sheets = [sheet for goal_set in self.goal_sets for sheet in sheets_of(goal_set)]
        self._total = sum(len(sheet.goals) for sheet in self.sheets)

    async def run(self, pool: Pool) -> tuple[list[GoalResult], list[Finding]]:
        place = tactic_name_span(self.text) or Span(1, 1, 1, 1)
        results: dict[int, list[GoalResult]] = {}
        findings: dict[int, list[Finding]] = {}
        errors: dict[tuple[int, int], Note] = {}

        async def work(runner: Runner, index: int) -> None:
            verdicts = await self.run_sheet(runner, self.sheets[index])
            results[index] = verdicts.in_order()
            if found := list(whole_set_findings(verdicts, place, self.text)):
                findings[index] = found
            if isinstance(verdicts.run.submission, SubmissionEvidence):
                errors.update({(note.line, note.column): note for note in verdicts.run.submission.errors})

        await pool.each(self.sheets, work)
        in_order = [result for index in sorted(results) for result in results[index]]
        per_sheet = [it for index in sorted(findings)[:_SHEETS_WITH_FINDINGS] for it in findings[index]]
        alone = await self._without_preambles(pool.runner) if errors else None
        own = submission_findings([errors[at] for at in sorted(errors)], alone, self.text)
        return in_order, list(dict.fromkeys([*own, *per_sheet, *heartbeat_findings(in_order, place)]))

    async def run_sheet(self, runner: Runner, sheet: Sheet) -> Verdicts:
        seed = sheet.goal_set.seed if self.name_seeds else None
        verdicts = Verdicts(self._run_on(sheet), seed)

        def on_outcome(job: Job, outcome: Outcome) -> None:
            self.had_faults |= isinstance(outcome, Fault)
            for result in verdicts.add(job.index, outcome):
                self._done += 1
                self._closed += result.status == "closed"
                if self.on_progress:
                    goal = None if self.stage else result
                    self.on_progress(Progress(self._done, self._total, self._closed, goal, self.stage))

        jobs = [Job(index) for index in range(len(sheet.goals))]
        jobs.sort(key=lambda job: goal_name(sheet.goals[job.index].id, seed) in self.closed_last_time)
        await runner.run(verdicts.run, jobs, on_outcome)
        if isinstance(read := verdicts.run.submission, SubmissionEvidence):
            self._reads_cleanly = read.only_tactic_macros and not read.error_count and not read.remarks
        return verdicts

    def _run_on(self, sheet: Sheet) -> SheetRun:
        """The preambles of a few sets stay loaded between runs. Under many, the submission is what stays."""
        text = self.text
        many = len(self.goal_sets) > KEPT_SHEETS
        if many and self._reads_cleanly and may_precede_preambles(text, sheet.goal_set):
            sheet, text = replace(sheet, above=text), ""
        return SheetRun(sheet, text, self.limits, self.reference_proofs, len(self.sheets) <= KEPT_SHEETS)

    async def _without_preambles(self, runner: Runner) -> SubmissionEvidence | None:
        run = SheetRun(_NO_PREAMBLE, self.text, self.limits)
        await runner.run(run, [], lambda job, outcome: None)
        return run.submission if isinstance(run.submission, SubmissionEvidence) else None
