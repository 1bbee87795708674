"""A submission's history as styled lines."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from harness.render.lines import Line, line, table
from harness.scoring.history.run import Run, best_runs
from harness.service.generated import described


def history_lines(runs: Sequence[Run]) -> Iterator[Line]:
    rows = []
    for run, remarks in zip(runs, run_remarks(runs), strict=True):
        figures = f"{run.solved}/{run.total}", "" if run.heartbeats is None else run.heartbeats
        digest, note = run.short_digest, ", ".join(remarks)
        rows.append([digest, local_time(run), *figures, described(run.goal_set), note])
    yield from table(["Text", "When", "Closed", "Heartbeats", "Goals", ""], rows, "llrrll")
    yield line("`--show TEXT` prints a text, and `--restore TEXT` puts it back.", "dim")


def local_time(run: Run) -> str:
    return f"{datetime.fromisoformat(run.at).astimezone():%Y-%m-%d %H:%M:%S}"


def run_remarks(runs: Sequence[Run]) -> Iterator[list[str]]:
    """What sets each run apart from the others."""
    several_files = len({run.file for run in runs}) > 1
    bests = best_runs(runs)
    for run in runs:
        remarks = {
            "best": any(run is best for best in bests),
            "the judge counts fewer": run.judge_counts_fewer,
            "text not kept": not run.restorable,
            f"in {Path(run.file).parent.name}": several_files,
        }
        yield [remark for remark, applies in remarks.items() if applies]


def best_sentence(run: Run, goals: str) -> str:
    return f"The best text closed {run.solved}/{run.total} on {goals}.{_alarm(run)}"


def _alarm(run: Run) -> str:
    alarm = " The judge would count fewer: score it to see why, under `judge-aborts` or `judge-differs`."
    return alarm if run.judge_counts_fewer else ""


def other_bests(bests: Sequence[Run]) -> list[str]:
    """Sentences about the best texts of other goal sets than the one asked for."""
    return [
        f"On {described(run.goal_set)} the best text is {run.short_digest}, "
        f"with {run.solved}/{run.total}.{_alarm(run)}"
        for run in bests[:5]
    ] + ["`dmi-lean history` lists every run, and shows or restores any text."] * bool(bests)
