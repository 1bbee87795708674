"""Run the goals of a finished report once more, watched. No verdict comes from that run."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from harness.lean.pool import Pool
from harness.lean.protocol import GoalWatched, Settings, WatchGoal
from harness.lean.supervisor import Fault, Supervisor
from harness.scoring.report import GoalResult, Progress
from harness.scoring.request import ScoreRequest
from harness.scoring.set_run import SetRun
from harness.scoring.tactic_profile.model import StuckGoal, TacticProfile
from harness.scoring.tactic_profile.profiler import Definitions, Profiler
from harness.scoring.tactic_profile.stage_runs import StageRuns


@dataclass(frozen=True)
class Measurement:
    """A profile, and what an explanation needs of the same run."""

    profile: TacticProfile
    stages: dict[str, StageRuns]
    """By the name of each goal on which Lean answered."""


async def measure(pool: Pool, request: ScoreRequest, results: Sequence[GoalResult]) -> Measurement:
    """The profile over `results`, which are some of those of the real run of `request`."""
    # Only the clock or a crash leaves a goal that ran without heartbeats, and either would strike again.
    wanted = {it.name: it for it in results if it.heartbeats or it.status not in ("timeout", "crashed")}
    request = replace(request, only=frozenset(wanted))
    runs = deque(it for goal_set in request.goal_sets if (it := SetRun(request, goal_set, True)).chosen)
    profiler, stages, done = Profiler(), {}, count(1)

    async def work(supervisor: Supervisor, _: int) -> None:
        run = runs.popleft()
        definitions = Definitions("\n".join(run.goal_set.preambles))

        def watching(index: int) -> WatchGoal:
            is_open = wanted[run.name(index)].status != "closed"
            return WatchGoal(run.statements.key, index, Settings(with_states=is_open))

        def on_answer(index: int, answer: GoalWatched | Fault) -> None:
            if not isinstance(answer, Fault):
                result, proof = wanted[run.name(index)], answer.proved.proof
                stages[result.name] = StageRuns.of(answer.recording)
                goal = _goal(result, definitions.sources(answer.definitions))
                had_errors = proof is None or proof.output.error_count > 0
                profiler.add(goal, result.heartbeats, answer.recording, had_errors=had_errors)
            if request.on_progress:
                request.on_progress(Progress(next(done), len(wanted), 0, stage="Measuring"))

        # With the costliest goals first, no core is left working alone at the end.
        order = deque(sorted(run.chosen, key=lambda index: -wanted[run.name(index)].heartbeats))
        await run.ask(supervisor, order, watching, on_answer)
        if not isinstance(run.submission, Fault):
            profiler.alternatives = profiler.alternatives or run.submission.alternatives

    if runs:
        await pool.each(len(runs), work)
    profile = profiler.profile(request.text, request.label, [_goal(it, []) for it in results])
    whole = sum(len(goal_set.goals) for goal_set in request.goal_sets)
    profile.part_of = whole if len(results) < whole else None
    return Measurement(profile, stages)


def _goal(result: GoalResult, definitions: list[str]) -> StuckGoal:
    return StuckGoal(
        id=result.id,
        name=result.name,
        family=result.family,
        sig=result.sig,
        status=result.status,
        message=result.message,
        stuck=[],
        definitions=definitions,
    )
