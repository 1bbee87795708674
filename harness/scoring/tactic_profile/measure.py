"""Run the goals of a finished report once more, watched. No verdict comes from that run."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from harness.lean.pool import Pool
from harness.lean.protocol import Alternative, GoalWatched, Settings, WatchGoal
from harness.lean.supervisor import Fault, Supervisor
from harness.scoring.report import GoalResult, Progress, Report
from harness.scoring.request import ScoreRequest
from harness.scoring.set_run import SetRun
from harness.scoring.tactic_profile.model import Stuck, StuckGoal, TacticProfile
from harness.scoring.tactic_profile.stage_runs import StageRuns
from harness.scoring.tactic_profile.tally import Tally, stuck_in
from harness.text.declarations import declarations
from harness.text.scopes import Scopes
from harness.text.tokens import Tokens


@dataclass(frozen=True)
class Measurement:
    """A profile, and what an explanation needs of the same run."""

    profile: TacticProfile
    stages: dict[str, StageRuns]
    """By the name of each goal on which Lean answered."""


@dataclass
class _Measured:
    stages: dict[str, StageRuns] = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)
    alternatives: list[Alternative] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    open_goals: dict[str, StuckGoal] = field(default_factory=dict)

    def add(self, result: GoalResult, answer: GoalWatched, preamble: str) -> None:
        proof, closed = answer.proved.proof, result.status == "closed"
        self.stages[result.name] = StageRuns.of(answer.recording)
        had_errors = proof is None or proof.output.error_count > 0
        # Close to the limit, the little that watching costs can decide a goal.
        if had_errors if closed else not had_errors and result.status == "timeout":
            return
        self.names.add(result.name)
        self.tally.add(answer.recording, closed=closed)
        if not closed:
            stuck = stuck_in(answer.recording) if had_errors else []
            self.open_goals[result.name] = _stuck_goal(result, stuck, _sources(answer.definitions, preamble))

    def stuck_goals(self, results: Sequence[GoalResult]) -> list[StuckGoal]:
        open_ones = (it for it in results if it.status != "closed")
        return [self.open_goals.get(it.name) or _stuck_goal(it, [], []) for it in open_ones]


async def measure(
    pool: Pool, request: ScoreRequest, report: Report, results: Sequence[GoalResult]
) -> Measurement:
    """The profile over `results`, which are some of those in `report`, the real run of `request`."""
    # Only the clock or a crash leaves a goal that ran without heartbeats, and either would strike again.
    wanted = {it.name: it for it in results if it.heartbeats or it.status not in ("timeout", "crashed")}
    request = replace(request, only=frozenset(wanted))
    runs = deque(it for goal_set in request.goal_sets if (it := SetRun(request, goal_set, True)).chosen)
    measured, done = _Measured(), iter(range(1, len(wanted) + 1))

    async def work(supervisor: Supervisor, _: int) -> None:
        run = runs.popleft()

        def on_answer(index: int, answer: GoalWatched | Fault) -> None:
            if not isinstance(answer, Fault):
                measured.add(wanted[run.name(index)], answer, "\n".join(run.goal_set.preambles))
            if request.on_progress:
                request.on_progress(Progress(next(done), len(wanted), 0, stage="Measuring"))

        def watching(index: int) -> WatchGoal:
            is_open = wanted[run.name(index)].status != "closed"
            return WatchGoal(run.statements.key, index, Settings(with_states=is_open))

        # With the costliest goals first, no core is left working alone at the end.
        order = deque(sorted(run.chosen, key=lambda index: -wanted[run.name(index)].heartbeats))
        await run.ask(supervisor, order, watching, on_answer)
        if not isinstance(run.submission, Fault):
            measured.alternatives = measured.alternatives or run.submission.alternatives

    if runs:
        await pool.each(len(runs), work)
    whole = sum(len(goal_set.goals) for goal_set in request.goal_sets)
    profile = TacticProfile(
        valid=True,
        findings=report.findings,
        goal_set=report.goal_set,
        part_of=whole if len(results) < whole else None,
        solved=sum(it.status == "closed" for it in results),
        total=len(results),
        heartbeats=sum(it.heartbeats for it in results if it.name in measured.names),
        nodes=measured.tally.nodes(measured.alternatives, request.text),
        calls=measured.tally.calls(),
        open_goals=measured.stuck_goals(results),
        unmeasured=[it.name for it in results if it.name not in measured.names],
    )
    return Measurement(profile, measured.stages)


def _stuck_goal(result: GoalResult, stuck: list[Stuck], definitions: list[str]) -> StuckGoal:
    return StuckGoal(
        id=result.id,
        name=result.name,
        family=result.family,
        sig=result.sig,
        status=result.status,
        message=result.message,
        stuck=stuck,
        definitions=definitions,
    )


def _sources(names: Collection[str], preamble: str) -> list[str]:
    """Lean names the definitions, and they are shown as their author wrote them."""
    if not names:
        return []
    tokens = Tokens(preamble)
    sources = []
    for it in declarations(tokens, Scopes(tokens)):
        if ".".join(it.name) in names:
            last = tokens.command_around(it.keyword)[-1]
            end = tokens.modifiers_start(last + 1) if tokens.token(last + 1) else tokens.end(last)
            sources.append(preamble[tokens.starts[it.keyword] : end].strip())
    return sources
