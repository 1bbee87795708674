"""The judge's own file, in a fresh Lean, read the judge's way."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from harness.goals.model import GoalSet
from harness.lean.one_shot import Finished, run_once
from harness.processes.scratch import scratch_folder
from harness.profiles.challenge import MAX_ERRORS, SECONDS, THREADS
from harness.profiles.challenge_judge import (
    MAX_OUTPUT_BYTES,
    body_of,
    counted_by_judge,
    fingerprint,
    head_of,
    theorem_text,
)
from harness.scoring.report import GoalResult, JudgeRun
from harness.scoring.request import ScoreRequest
from harness.text.phrases import some_of
from harness.toolchain import Lean


@dataclass(frozen=True)
class JudgeAnswer:
    counted: list[bool]
    seconds: float
    trouble: str | None
    """Why its Lean did not get to the end of the file."""


async def ask_judge(lean: Lean, request: ScoreRequest, goal_set: GoalSet) -> JudgeAnswer:
    """The goals go in as the problems file has them, whatever we had to mend in order to score them."""
    ids = [goal.id for goal in goal_set.goals]
    written = [goal.as_written or (goal.sig, goal.preamble) for goal in goal_set.goals]
    head = head_of(dict.fromkeys(preamble for _, preamble in written if preamble))
    body = body_of(
        request.text, ids, [theorem_text(name, sig) for name, (sig, _) in zip(ids, written, strict=True)]
    )
    with scratch_folder() as folder:
        (folder / "Submission.lean").write_bytes((head + body.text).encode())
        started = time.monotonic()
        finished = await run_once(
            [str(lean.executable), "Submission.lean"],
            folder,
            environment={"LEAN_NUM_THREADS": str(THREADS)},
            seconds=SECONDS,
            memory_mb=request.limits.memory_mb,
        )
        seconds = time.monotonic() - started
    if len(finished.output.encode()) >= MAX_OUTPUT_BYTES:
        return JudgeAnswer([False] * len(ids), seconds, f"printed over {MAX_OUTPUT_BYTES >> 20} MB")
    if (counted := counted_by_judge(ids, finished.output)) is None:
        return JudgeAnswer([False] * len(ids), seconds, "was not read, as an id is no regular expression")
    return JudgeAnswer(counted, seconds, _trouble(finished))


def compare(goals: Sequence[GoalResult], answers: Sequence[JudgeAnswer]) -> JudgeRun:
    pairs = list(zip(goals, (counts for answer in answers for counts in answer.counted), strict=True))
    counted = [goal for goal, counts in pairs if counts]
    only_judge = [goal for goal in counted if goal.status != "closed"]
    only_us = [goal.name for goal, counts in pairs if not counts and goal.status == "closed"]
    seconds = sum(answer.seconds for answer in answers)
    agrees = not only_judge and not only_us
    verdict = "agrees with us, goal by goal" if agrees else "disagrees with us"
    sentences = [
        f"The judge's own file {verdict}: it counts {len(counted)} of {len(goals)}, in {seconds:.1f} s."
    ]
    sentences += dict.fromkeys(f"Its Lean {answer.trouble}." for answer in answers if answer.trouble)
    if only_us:
        sentences.append(f"It does not count {some_of(only_us)}.")
    # A goal that we stopped reports no heartbeats. We cannot say what the written rule makes of it.
    if stopped := [it.name for it in only_judge if it.status in ("timeout", "crashed") and not it.heartbeats]:
        sentences.append(f"It also counts {some_of(stopped)}, which our own limits stopped.")
    if others := [it.name for it in only_judge if it.name not in stopped]:
        sentences.append(f"It also counts {some_of(others)}, which the written rule does not.")
    return JudgeRun(
        agrees=agrees,
        solved=len(counted),
        fingerprint=fingerprint(goal.id for goal in counted),
        wall_ms=round(1000 * seconds),
        only_judge=[goal.name for goal in only_judge],
        only_us=only_us,
        summary=" ".join(sentences),
    )


def _trouble(finished: Finished) -> str | None:
    if finished.status is None:
        return f"was stopped for {finished.stopped_for}"
    if finished.status not in (0, 1):
        return f"crashed with status {finished.status}"
    if "maximum number of errors" in finished.output[-400:]:
        return f"gave up after {MAX_ERRORS} errors"
    return None
