"""The tool `bench`."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from harness.attempts.sources import Origin, Rows
from harness.bench.plan import Plan
from harness.bench.report import BenchReport
from harness.errors import UserError
from harness.mcp.answer import Answer
from harness.mcp.any_code import CodeArguments, hand_over, require_tried
from harness.mcp.arguments import GoalTimeout, optional_path
from harness.mcp.next_step import NextStep, advice, call_of
from harness.mcp.session import Call
from harness.render.brief_bench import bench_views, brief_bench_lines, is_closed
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, Limits
from harness.scoring.report import Progress
from harness.service.bench import BenchProgress, BenchRequest, benched


class Row(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str | None = None
    header: Annotated[str | None, Meta(description="Imports and definitions.")] = None
    formal_statement: str
    proof: str | None = None


class BenchArguments(CodeArguments, kw_only=True):
    rows: Annotated[
        tuple[Row, ...], Meta(description="Statements, each with any proof to check, in place of `path`.")
    ] = ()
    tactics: Annotated[
        tuple[str, ...], Meta(description="With none, the proofs are checked as they are written.")
    ] = ()
    sample: Annotated[int | None, Meta(description="Only this many theorems, the same on each call.")] = None
    diff: Annotated[
        bool, Meta(description="Return the edits that put in each shorter proof that costs no more.")
    ] = False
    baseline: Annotated[
        str | None, Meta(description="A file of `dmi-lean bench --json` to compare with.")
    ] = None
    allow_axioms: Annotated[
        tuple[str, ...], Meta(description="Axioms to accept too, or native_decide or bv_decide for theirs.")
    ] = ()
    heartbeats: Annotated[int | None, Meta(description="Default: each theorem's own limit.")] = None
    goal_timeout: GoalTimeout = DEFAULT_GOAL_SECONDS

    def origins(self) -> list[Origin]:
        if self.rows and self.given("path", "source"):
            raise UserError("Give only one of `rows`, `path` and `source`.")
        return [Rows(msgspec.to_builtins(self.rows), "rows")] if self.rows else super().origins()


async def bench(arguments: BenchArguments, call: Call) -> Answer[BenchReport]:
    """Try tactics on every theorem of some Lean code, each in its place, and compare them with each other and
    with the present proofs. With no tactic, check those proofs and their axioms. It writes nothing."""

    def on_progress(it: BenchProgress) -> None:
        call.on_progress(Progress(it.files_begun - 1, it.files, it.closed, stage=it.words))

    additions, limits = await arguments.additions(), Limits(arguments.goal_timeout)
    request = BenchRequest(
        arguments.origins(),
        Plan(arguments.tactics, additions, arguments.heartbeats, limits, arguments.allow_axioms),
        optional_path(arguments.project),
        leaving_out=arguments.helper_files(),
        on_progress=on_progress,
        keys=arguments.row_keys(),
        theorems=arguments.theorems,
        sample=arguments.sample,
        baseline=optional_path(arguments.baseline),
        diff=arguments.diff,
    )
    async with call.turn(), benched(request, call.session.attempts) as results:
        report = BenchReport(**asdict(results.summary), goals=list(results.goals()))
    require_tried(report.total, report.skipped)
    if report.errors and not report.total:
        raise UserError(report.errors[0])
    # A diff would say each edit again.
    report.edits = report.edits and [replace(it, diff="") for it in report.edits]
    edits = hand_over(report.edits or (), "bench", arguments)
    steps = [*edits.steps, *_after_bench(arguments, report)]
    return Answer(
        bench_views(report, with_edits=edits.fits),
        brief_bench_lines(report),
        steps or [advice("Every theorem is closed, so nothing here needs mending.")],
        closing=edits.lines,
    )


def _after_bench(arguments: BenchArguments, report: BenchReport) -> Iterator[NextStep]:
    if report.errors or report.skipped:
        yield advice("Mend the errors and what was skipped, and call again.")
    if report.improvements and not arguments.diff:
        yield call_of("bench", "Get the edits that put the better proofs in.", arguments.given(), diff=True)
    left = [it.id for it in report.goals if not is_closed(it)]
    if left and report.total > 1:
        given = {
            name: it for name, it in arguments.given().items() if name not in ("sample", "baseline", "diff")
        }
        yield call_of("bench", "See all that Lean says of one theorem.", given, theorems=left[:1])
    elif left:
        yield advice("Try other tactics, or put `sorry` there and call `prove`.")
