"""Find out when the judge would count fewer goals than we do.

The worker proves each goal on its own and reads Lean's environment; the judge runs one file and reads printed
text. They agree unless something below holds. If something does, we do not guess: we run the judge's file.
"""

from collections.abc import Iterator, Sequence

from harness.lean.protocol import GoalProved, SubmissionRead
from harness.profiles.challenge import MAX_ERRORS
from harness.profiles.challenge_judge import MAX_OUTPUT_BYTES, misread_ids
from harness.rules import Finding
from harness.scoring.as_judge import ask_judge
from harness.scoring.run_findings import error_count
from harness.scoring.set_run import SetRun
from harness.text.lines import Span
from harness.text.phrases import some_of
from harness.toolchain import Lean

# Error recovery can give the whole file a few errors more than its parts have.
_ERROR_MARGIN = 5


async def confirm_with_judge(lean: Lean, run: SetRun, place: Span) -> list[Finding]:
    """Also corrects `judge_would_count`, if the judge's file had to be run."""
    if not any(result.status == "closed" for result in run.results) or not (causes := list(_doubts(run))):
        return []
    answer = await ask_judge(lean, run.request, run.goal_set)
    for index, result in run.verdicts.results.items():
        result.judge_would_count = answer.counted[index]
    lost = [it.name for it in run.results if it.status == "closed" and not it.judge_would_count]
    if answer.trouble:
        causes.append(f"its Lean {answer.trouble}")
    return [judge_differs(place, lost, causes)] if lost else []


def judge_differs(place: Span, lost: Sequence[str], causes: Sequence[str]) -> Finding:
    message = f"The judge would not count {some_of(lost, 40)}, which we do: {'; '.join(causes)}."
    return Finding.at(place, "judge-differs", "error", message)


def _doubts(run: SetRun) -> Iterator[str]:
    assert isinstance(run.submission, SubmissionRead)
    goals, names = run.goal_set.goals, run.statements.names
    answers = {i: it for i, it in sorted(run.verdicts.answers.items()) if isinstance(it, GoalProved)}
    proofs = {index: it.proof for index, it in answers.items() if it.proof}

    if unusable := [goal.id for goal, name in zip(goals, names, strict=True) if goal.id != name]:
        yield f"it names each theorem by the goal's id, and Lean cannot use {some_of(unusable)} as a new name"
    if quoted := [goal.id for goal in goals if "'" in goal.id.rstrip("'")]:
        yield f"the quote inside {some_of(quoted)} can make its axiom line pass for another goal's"
    if patterns := misread_ids([goal.id for goal in goals]):
        yield f"it searches for an axiom line with the id as a pattern, which misreads {some_of(patterns)}"
    if mended := [goal.id for goal in goals if goal.as_written]:
        yield f"it takes {some_of(mended)} as written, where we replaced unusual spaces or line ends"
    if run.statements.preamble_exits:
        yield "a preamble has `#exit`, where its Lean stops"

    printed = [*run.statements.preamble_axiom_lines, *run.submission.output.axiom_lines]
    printed += [line for proof in proofs.values() for line in proof.output.axiom_lines]
    text = "\n".join(printed)
    if run.printed_past_lean or (printed and any(f"'{name}' d" in text for name in names)):
        yield "printed text reads like a goal's axiom line, and the judge takes the first that it finds"
    if any("axioms" in goal.sig or "axioms" in goal.id for goal in goals):
        yield "a warning about a statement may quote text that reads like an axiom line"

    if odd := [run.name(index) for index, it in answers.items() if not it.ordinary]:
        yield f"the submission or a preamble changes how Lean reads the theorem of {some_of(odd)}"
    if changed := [run.name(index) for index, it in proofs.items() if it.altered_to or not it.declared]:
        yield f"later goals do not see {some_of(changed)} as asked"
    closed = {index for index, result in run.verdicts.results.items() if result.status == "closed"}
    if tight := [run.name(index) for index, it in proofs.items() if it.near_limit and index in closed]:
        yield f"{some_of(tight)} came close to the heartbeat limit"
    if searching := [
        run.name(index) for index, it in proofs.items() if it.searched_library and index in closed
    ]:
        yield f"{some_of(searching)} searched the library, which costs more heartbeats in a fresh Lean"
    outputs = [run.submission.output, *(proof.output for proof in proofs.values())]
    # The judge's Lean also prints a position and a severity for each message.
    if sum(output.bytes for output in outputs) > MAX_OUTPUT_BYTES // 4:
        yield f"Lean prints very much, and the judge stops it at {MAX_OUTPUT_BYTES >> 20} MB"
    if error_count(run) > MAX_ERRORS - _ERROR_MARGIN:
        yield f"there are close to {MAX_ERRORS} errors"
