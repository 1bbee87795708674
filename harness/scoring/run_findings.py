"""The findings that only a run can show."""

from collections.abc import Iterator, Sequence

from harness.rules.findings import Finding, Span
from harness.scoring.evidence import Fault, GoalEvidence, Note, SubmissionEvidence
from harness.scoring.limits import JUDGE_ERRORS, JUDGE_HEARTBEATS, JUDGE_SECONDS, JUDGE_THREADS
from harness.scoring.report import GoalResult
from harness.scoring.verdicts import Verdicts
from harness.text.phrases import some_of

HEADROOM = 0.8


def whole_set_findings(verdicts: Verdicts, place: Span, text: str) -> Iterator[Finding]:
    """What would lose, or nearly lose, every goal of this sheet at the judge."""
    submission = verdicts.run.submission
    lost = "The judge would lose the whole set"
    if isinstance(submission, Fault):
        where = _line_span(text, submission.line or 1)
        yield Finding.at(where, "judge-aborts", "error", f"{lost}: {submission.reason}.")
        return
    assert submission is not None
    faults = {i: outcome for i, outcome in sorted(verdicts.outcomes.items()) if isinstance(outcome, Fault)}
    for status, what, remedy in (
        ("crashed", "Lean crashes on", "Bound the recursion or the search that runs away there."),
        ("timeout", "the clock had to stop", "Keep the heartbeat limit on, and bound what loops there."),
    ):
        if names := [verdicts.results[i].name for i, fault in faults.items() if fault.status == status]:
            yield Finding.at(place, "judge-aborts", "error", f"{lost}: {what} {some_of(names)}. {remedy}")

    counts = {i: it.error_count for i, it in verdicts.outcomes.items() if isinstance(it, GoalEvidence)}
    if (errors := submission.error_count + sum(counts.values())) > JUDGE_ERRORS:
        noisiest = sorted((i for i in counts if counts[i]), key=lambda i: (-counts[i], i))
        source = some_of([verdicts.results[i].name for i in noisiest]) if noisiest else "the submission"
        message = (
            f"{lost}: Lean stops after {JUDGE_ERRORS} errors, and there are {errors}, most from {source}. "
            "End `first` with `| fail`, so that an open goal gives one error."
        )
        yield Finding.at(place, "judge-aborts", "error", message)

    seconds = sum(result.ms for index, result in verdicts.results.items() if index not in faults) / 1000
    if seconds / JUDGE_THREADS > JUDGE_SECONDS:
        message = f"{lost}: the goals take {seconds:.0f} s, and it has {JUDGE_SECONDS} s on two threads."
        yield Finding.at(place, "judge-aborts", "error", f"{message} Make the slowest stages fail sooner.")
    elif seconds > HEADROOM * JUDGE_SECONDS:
        message = f"The goals take {seconds:.0f} s in all, and the judge stops at {JUDGE_SECONDS} s."
        yield Finding.at(place, "time-headroom", "warning", f"{message} A slower machine would lose the set.")


def heartbeat_findings(results: Sequence[GoalResult], place: Span) -> Iterator[Finding]:
    tight = [it for it in results if it.status == "closed" and it.heartbeats > HEADROOM * JUDGE_HEARTBEATS]
    if tight:
        tight.sort(key=lambda result: -result.heartbeats)
        message = (
            f"Closed with over {HEADROOM:.0%} of the {JUDGE_HEARTBEATS} heartbeats: "
            f"{some_of([f'{it.name} ({it.heartbeats})' for it in tight])}. "
            "A slightly larger statement would time out, so try a cheaper stage first."
        )
        yield Finding.at(place, "heartbeat-headroom", "warning", message)


def submission_findings(
    errors: Sequence[Note], alone: SubmissionEvidence | None, text: str
) -> Iterator[Finding]:
    """The submission's own errors. `alone` is what it gives with no preamble, as in the editor."""
    known = {(note.line, note.column) for note in alone.errors} if alone else set()
    for note in errors:
        said = " ".join(note.text.split())
        said = said if len(said) <= 300 else f"{said[:300]} …"
        if (note.line, note.column) in known:
            yield Finding.at(_note_span(text, note), "lean-error", "warning", f"Lean says: {said}")
        else:
            message = f"Only in the judge's file, below the goals' definitions, Lean says: {said}"
            yield Finding.at(_note_span(text, note), "judge-context", "error", message)


def _note_span(text: str, note: Note) -> Span:
    """An error noticed just outside the submission is shown on its nearest line."""
    last = text.rstrip().count("\n") + 1
    if not 1 <= note.line <= last:
        return _line_span(text, note.line)
    if note.end_line > last or (note.line, note.column) == (note.end_line, note.end_column):
        return _line_span(text, note.line)
    return Span(note.line, note.column + 1, note.end_line, note.end_column + 1)


def _line_span(text: str, line: int) -> Span:
    lines = text.rstrip().split("\n")
    line = min(max(line, 1), len(lines))
    return Span(line, 1, line, len(lines[line - 1].rstrip()) + 1)
