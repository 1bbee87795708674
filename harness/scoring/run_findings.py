"""What would lose, or nearly lose, a goal or a whole set at the judge."""

from collections.abc import Iterator, Sequence

from harness.lean.protocol import GoalProved
from harness.lean.supervisor import Fault
from harness.profiles.challenge import HEARTBEATS, MAX_ERRORS, SECONDS, THREADS
from harness.rules import Finding
from harness.scoring.report import GoalResult
from harness.scoring.set_run import SetRun
from harness.scoring.submission_findings import line_span
from harness.text.lines import Span
from harness.text.phrases import some_of

HEADROOM = 0.8
_LOST = "The judge would lose the whole set"


def whole_set_findings(run: SetRun, place: Span) -> Iterator[Finding]:
    """The judge's axiom lines come last, so it counts nothing unless its Lean gets to the end."""
    if isinstance(run.submission, Fault):
        where = line_span(run.request.text, run.submission.line or 1)
        condition = f" unless that ends within {SECONDS} s" if run.submission.status == "timeout" else ""
        yield Finding.at(where, "judge-aborts", "error", f"{_LOST}{condition}: {run.submission.reason}.")
        return
    faults = {i: it for i, it in sorted(run.verdicts.answers.items()) if isinstance(it, Fault)}
    if crashed := [run.name(i) for i, fault in faults.items() if fault.status == "crashed"]:
        remedy = "Bound the recursion or the search that runs away there."
        yield Finding.at(
            place, "judge-aborts", "error", f"{_LOST}: Lean crashes on {some_of(crashed)}. {remedy}"
        )
    if stopped := [run.name(i) for i, fault in faults.items() if fault.status == "timeout"]:
        yield _stopped_by_clock(run, stopped, run.submission.max_heartbeats, place)

    seconds = sum(result.ms for result in run.verdicts.results.values()) / 1000
    if (errors := error_count(run)) > MAX_ERRORS:
        counts = {run.name(i): _errors_of(it) for i, it in sorted(run.verdicts.answers.items())}
        noisiest = sorted((name for name in counts if counts[name]), key=lambda name: -counts[name])
        cause = f"Lean stops after {MAX_ERRORS} errors, and there are {errors}, most from "
        cause += some_of(noisiest) or "the submission"
        yield from _too_much(
            run, place, cause, "End `first` with `| fail`, so that an open goal gives one error."
        )
    if seconds / THREADS > SECONDS:
        cause = f"the goals take {seconds:.0f} s, and it has {SECONDS} s on two threads"
        remedy = "Make the slowest stages fail sooner."
        if stopped:
            remedy += " Our Lean starts afresh after a stop, so we may repeat work that the judge does once."
        yield from _too_much(run, place, cause, remedy)
    elif seconds > HEADROOM * SECONDS:
        message = f"The goals take {seconds:.0f} s in all, and the judge stops at {SECONDS} s."
        yield Finding.at(place, "time-headroom", "warning", f"{message} A slower machine would lose the set.")


def error_count(run: SetRun) -> int:
    own = 0 if isinstance(run.submission, Fault) else run.submission.output.error_count
    return own + sum(map(_errors_of, run.verdicts.answers.values()))


def heartbeat_findings(results: Sequence[GoalResult], place: Span) -> Iterator[Finding]:
    tight = [it for it in results if it.status == "closed" and it.heartbeats > HEADROOM * HEARTBEATS]
    if tight:
        tight.sort(key=lambda result: -result.heartbeats)
        message = (
            f"Closed with over {HEADROOM:.0%} of the {HEARTBEATS} heartbeats: "
            f"{some_of([f'{it.name} ({it.heartbeats})' for it in tight])}. "
            "A slightly larger statement would time out, so try a cheaper stage first."
        )
        yield Finding.at(place, "heartbeat-headroom", "warning", message)


def _errors_of(answer: GoalProved | Fault) -> int:
    if isinstance(answer, Fault):
        return 0
    return answer.printed.error_count + (answer.proof.output.error_count if answer.proof else 0)


def _stopped_by_clock(run: SetRun, names: Sequence[str], max_heartbeats: int, place: Span) -> Finding:
    """Our clock is not the judge's. We know only whether anything else would have ended these goals."""
    stopped = f"our clock stopped {some_of(names)} after {run.request.limits.goal_seconds:g} s"
    advice = "Raise `--goal-timeout`, or use `--as-judge`, to find out."
    if 0 < max_heartbeats <= HEARTBEATS:
        message = f"The judge may or may not finish in its {SECONDS} s: {stopped}. {advice}"
        return Finding.at(place, "time-headroom", "warning", message)
    message = (
        f"{_LOST} if a goal runs on for {SECONDS} s: {stopped}, and the submission has lifted the "
        "heartbeat limit that would end them. Keep that limit, and bound what loops there."
    )
    return Finding.at(place, "judge-aborts", "error", message)


def _too_much(run: SetRun, place: Span, cause: str, remedy: str) -> Iterator[Finding]:
    """In a set so large that one error a goal is too many, the set is at fault, not the tactic."""
    if (size := len(run.goal_set.goals)) <= MAX_ERRORS:
        yield Finding.at(place, "judge-aborts", "error", f"{_LOST}: {cause}. {remedy}")
    elif closed := [result.name for result in run.results if result.status == "closed"]:
        message = (
            f"The judge would not count {some_of(closed)}, which we do: it puts all {size} goals in one "
            f"file, where {cause}. For its score, use sets of at most {MAX_ERRORS} goals."
        )
        yield Finding.at(place, "judge-differs", "error", message)
