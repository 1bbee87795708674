"""The tool `prove`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from harness.errors import UserError
from harness.mcp.answer import DEFAULT_BYTES, Answer
from harness.mcp.any_code import CodeArguments, hand_over, require_tried
from harness.mcp.arguments import optional_path
from harness.mcp.next_step import NextStep, advice, call_of
from harness.mcp.session import Call
from harness.prove import plan as proving
from harness.prove.report import ProveReport
from harness.render.brief_prove import brief_prove_lines, prove_views
from harness.scoring.report import Progress
from harness.service import prove as prove_service


class ProveArguments(CodeArguments, kw_only=True):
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
        keys=arguments.row_keys(),
        on_progress=on_progress,
        on_note=notes.append,
    )
    async with call.turn():
        # Whoever asks for a longer answer should not wait for the same search again.
        if arguments.answer_bytes == DEFAULT_BYTES:
            call.session.prove_results.unlink(missing_ok=True)
        report, _ = await prove_service.prove(request, call.session.attempts)
    require_tried(report.total, report.skipped)
    if notes and not report.total:
        raise UserError(notes[0])
    edits = hand_over(report.edits, "prove", arguments)
    steps = [*edits.steps, *(advice(it[:200]) for it in notes[:1]), *_after_prove(arguments, report)]
    return Answer(
        prove_views(report, with_edits=edits.fits),
        brief_prove_lines(report, with_edits=edits.fits),
        steps or [advice("Nothing is left to prove.")],
        closing=edits.lines,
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
