"""The last check before submitting: the judge's own file, in a fresh Lean, read the judge's way."""

import tempfile
import time
from pathlib import Path

from harness.lean.one_shot import Finished, run_once
from harness.scoring.judge_file import body_of, fingerprint, judge_accepts, printed_axioms, theorem_text
from harness.scoring.limits import JUDGE_SECONDS, JUDGE_THREADS
from harness.scoring.pool import Pool
from harness.scoring.report import GoalResult, JudgeRun, Progress, Report
from harness.scoring.trial import Trial
from harness.text.phrases import some_of


async def run_as_judge(pool: Pool, trial: Trial, report: Report) -> JudgeRun:
    counted: list[bool] = []
    troubles: list[str] = []
    seconds = 0.0
    for sheet in trial.sheets:
        if trial.on_progress:
            trial.on_progress(
                Progress(len(counted), report.total, sum(counted), stage="Running the judge's file")
            )
        names = (await pool.runner.load(sheet, trial.limits)).names
        theorems = [theorem_text(name, goal.sig) for name, goal in zip(names, sheet.goals, strict=True)]
        with tempfile.TemporaryDirectory(prefix="dmi-lean-") as folder:
            body, _ = body_of(trial.text, names, theorems)
            Path(folder, "Submission.lean").write_bytes((sheet.head + body).encode())
            started = time.monotonic()
            finished = await run_once(
                [str(pool.lean.executable), "Submission.lean"],
                Path(folder),
                environment={"LEAN_NUM_THREADS": str(JUDGE_THREADS)},
                seconds=JUDGE_SECONDS,
                memory_mb=trial.limits.memory_mb,
            )
            seconds += time.monotonic() - started
        counted += [judge_accepts(printed_axioms(name, finished.output)) for name in names]
        troubles += _troubles(finished)
    return _compare(report.goals, counted, troubles, seconds)


def _troubles(finished: Finished) -> list[str]:
    if finished.status is None:
        return [f"Its Lean was stopped for {finished.stopped_for}."]
    if finished.status not in (0, 1):
        return [f"Its Lean crashed with status {finished.status}."]
    if "maximum number of errors" in finished.output[-400:]:
        return ["Its Lean gave up after too many errors."]
    return []


def _compare(goals: list[GoalResult], counted: list[bool], troubles: list[str], seconds: float) -> JudgeRun:
    pairs = list(zip(goals, counted, strict=True))
    only_judge = [goal.name for goal, counts in pairs if counts and goal.status != "closed"]
    only_us = [goal.name for goal, counts in pairs if not counts and goal.status == "closed"]
    agrees = not only_judge and not only_us
    verdict = "agrees with us, goal by goal" if agrees else "disagrees with us"
    sentences = [
        f"The judge's own file {verdict}: it counts {sum(counted)} of {len(goals)}, in {seconds:.1f} s."
    ]
    sentences += dict.fromkeys(troubles)
    if only_us:
        sentences.append(f"It does not count {some_of(only_us)}.")
    if only_judge:
        sentences.append(f"It also counts {some_of(only_judge)}, which the written rule does not.")
    return JudgeRun(
        agrees=agrees,
        solved=sum(counted),
        fingerprint=fingerprint(goal.id for goal, counts in pairs if counts),
        wall_ms=round(1000 * seconds),
        only_judge=only_judge,
        only_us=only_us,
        summary=" ".join(sentences),
    )
