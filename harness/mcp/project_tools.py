"""The tools for any Lean code: `prove`, `bench` and `holes`."""

import asyncio
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from harness.attempts.additions import Additions, Helpers
from harness.attempts.sources import Origin, Skipped, Text, read_lean
from harness.bench.plan import Plan
from harness.bench.report import BenchReport
from harness.errors import UserError
from harness.leaneval.holes.report import HolesReport
from harness.mcp.answer import DEFAULT_BYTES, Answer
from harness.mcp.arguments import Arguments, GoalTimeout, optional_path, path_from
from harness.mcp.fitting import size
from harness.mcp.next_step import NextStep, advice, call_of
from harness.mcp.session import Call
from harness.profiles.leaneval import DEFAULT_SECONDS, Allowance
from harness.prove import plan as proving
from harness.prove.report import ProveReport
from harness.render.brief_bench import bench_views, brief_bench_lines
from harness.render.brief_prove import brief_prove_lines, edit_lines, prove_views
from harness.render.holes import brief_holes, brief_holes_lines
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, Limits
from harness.scoring.report import Progress
from harness.service import prove as prove_service
from harness.service.bench import BenchProgress, BenchRequest, benched

_APPLY_EDITS = (
    "Apply the edits, which Lean has checked together, from the last to the first. "
    "Lines and columns count from 1, in code points, and the end is exclusive."
)


class CodeArguments(Arguments, kw_only=True):
    path: Annotated[
        tuple[str, ...], Meta(description="Lean files, folders of them, problems files or data sets.")
    ] = ()
    source: Annotated[str | None, Meta(description="Lean text, with its imports. Give this or `path`.")] = (
        None
    )
    helpers_path: Annotated[tuple[str, ...], Meta(description="Files of your own macros and lemmas.")] = ()
    imports: Annotated[tuple[str, ...], Meta(description="Modules to import too.")] = ()
    project: Annotated[
        str | None, Meta(description="The Lake project to read it in. Default: the one that holds each file.")
    ] = None

    def origins(self) -> list[Origin]:
        if bool(self.path) == (self.source is not None):
            raise UserError(
                "Give the Lean code as either `path`, its files or folders, or `source`, its text."
            )
        return [path_from(it) for it in self.path] if self.source is None else [Text(self.source, "source")]

    def helper_files(self) -> list[Path]:
        return [path_from(it) for it in self.helpers_path]

    async def additions(self) -> Additions:
        helpers = [Helpers(str(it), await asyncio.to_thread(read_lean, it)) for it in self.helper_files()]
        return Additions(tuple(helpers), self.imports)


class ProveArguments(CodeArguments, kw_only=True):
    theorems: Annotated[tuple[str, ...], Meta(description="Only these declarations.")] = ()
    tactics: Annotated[tuple[str, ...], Meta(description="Your own, to try as well.")] = ()
    timeout: Annotated[float, Meta(description="Seconds for one `sorry`.")] = proving.DEFAULT_SECONDS


async def prove(arguments: ProveArguments, call: Call) -> Answer[ProveReport]:
    """Prove or refute every `sorry` of some Lean code. It returns counterexamples, stuck states, and the
    edits that put plain Lean proofs in, checked in place. It writes nothing."""

    def on_progress(it: prove_service.ProveProgress) -> None:
        done, proved = len(it.sorries), sum(each.status == "proved" for each in it.sorries.values())
        stage = f"{done} of {it.total} done, {proved} proved"
        call.on_progress(Progress(done, max(done, it.total), proved, stage=stage))

    notes: list[str] = []
    request = prove_service.ProveRequest(
        arguments.origins(),
        proving.ProvePlan(
            arguments.timeout, arguments.tactics, arguments.theorems, await arguments.additions()
        ),
        optional_path(arguments.project),
        out=call.session.prove_results,
        leaving_out=arguments.helper_files(),
        for_editing=True,
        on_progress=on_progress,
        on_note=notes.append,
    )
    async with call.turn():
        # Whoever asks for a longer answer should not wait for the same search again.
        if arguments.answer_bytes == DEFAULT_BYTES:
            call.session.prove_results.unlink(missing_ok=True)
        report, _ = await prove_service.prove(request, call.session.attempts)
    _require_tried(report.total, report.skipped)
    if notes and not report.total:
        raise UserError(notes[0])
    needed = 2 * size(msgspec.to_builtins(report.edits))
    with_edits = needed <= arguments.answer_bytes
    steps = [*(advice(it[:200]) for it in notes[:1]), *_after_prove(arguments, report)]
    if not with_edits:
        steps.insert(0, arguments.longer("prove", "The edits need a longer answer.", needed + DEFAULT_BYTES))
    elif report.edits:
        steps.insert(0, advice(_APPLY_EDITS))
    return Answer(
        prove_views(report, with_edits=with_edits),
        brief_prove_lines(report, with_edits=with_edits),
        steps or [advice("Nothing is left to prove.")],
        closing=list(edit_lines(report)) if with_edits else (),
    )


def _after_prove(arguments: ProveArguments, report: ProveReport) -> Iterator[NextStep]:
    if report.refuted:
        yield advice("Mend each statement or step that is false, and call again.")
    if any(it.data for it in report.sorries):
        yield advice("Write the values for which a `sorry` stands.")
    if any(it.status == "open" and not it.data for it in report.sorries):
        why = "Where one is open, state a lemma above it with `sorry` and call again, or search for longer."
        yield call_of("prove", why, arguments.given(), timeout=min(3 * arguments.timeout, 3600))
    if any(it.status == "blocked" for it in report.sorries):
        yield advice("What is blocked follows once its lemmas are proved.")
    if report.skipped:
        yield advice("Mend what was skipped, which may hold a `sorry`.")


class BenchArguments(CodeArguments, kw_only=True):
    tactics: tuple[str, ...]
    heartbeats: Annotated[int | None, Meta(description="Default: each theorem's own limit.")] = None
    goal_timeout: GoalTimeout = DEFAULT_GOAL_SECONDS


async def bench(arguments: BenchArguments, call: Call) -> Answer[BenchReport]:
    """Try tactics on every theorem and example of some Lean code, each in its place, and compare them."""

    def on_progress(it: BenchProgress) -> None:
        stage = f"File {it.files_begun} of {it.files}: {it.closed} of {it.tried} closed"
        call.on_progress(Progress(it.files_begun - 1, it.files, it.closed, stage=stage))

    request = BenchRequest(
        arguments.origins(),
        Plan(
            arguments.tactics,
            await arguments.additions(),
            arguments.heartbeats,
            Limits(arguments.goal_timeout),
        ),
        optional_path(arguments.project),
        leaving_out=arguments.helper_files(),
        on_progress=on_progress,
    )
    async with call.turn(), benched(request, call.session.attempts) as results:
        # A theorem takes more bytes than this, so no answer has room for the rest.
        summary, goals = results.summary, list(islice(results.goals(), arguments.answer_bytes // 50))
    _require_tried(summary.total, summary.skipped)
    report = BenchReport(**asdict(summary), goals=goals)
    steps = [advice("Try other tactics on what is left.")]
    return Answer(bench_views(report), brief_bench_lines(report), steps)


def _require_tried(total: int, skipped: list[Skipped]) -> None:
    if skipped and not total:
        raise UserError(f"Nothing was tried. {skipped[0].id}: {skipped[0].message}")


class HolesArguments(Arguments, kw_only=True):
    path: Annotated[
        str, Meta(description="A LeanEval workspace, a solver's file in one, or a folder of workspaces.")
    ]
    timeout: Annotated[float, Meta(description="Seconds after which a file is stopped.")] = DEFAULT_SECONDS
    confirm: Annotated[bool, Meta(description="Have `lake comparator` judge a complete workspace too.")] = (
        False
    )


async def holes(arguments: HolesArguments, call: Call) -> Answer[HolesReport]:
    """Forecast what comparator says of each hole of a LeanEval workspace, from its saved files."""
    path = path_from(arguments.path)
    async with call.turn():
        report = await call.session.hole_checker.check(
            path,
            Allowance(arguments.timeout),
            lambda step: call.on_progress(Progress(0, 1, 0, stage=step)),
            confirm=arguments.confirm,
        )
    whole = replace(report, holes=sorted(report.holes, key=lambda it: it.status == "proved"))
    then = "Submit the workspace." if report.complete else "Mend what is listed, save, and call again."
    return Answer([whole, brief_holes(report)], brief_holes_lines(report), [advice(then)])
