"""A submission's history as styled lines."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from harness.render.lines import Line, line, table
from harness.service.generated import described
from harness.service.history import Run, best_runs

SHORT_DIGEST = 8


def history_lines(runs: Sequence[Run]) -> Iterator[Line]:
    several_files = len({run.file for run in runs}) > 1
    bests = best_runs(runs)
    rows = []
    for run in runs:
        remarks = {
            "best": any(run is best for best in bests),
            "the judge counts fewer": run.judge_counts_fewer,
            "text not kept": not run.restorable,
            f"in {Path(run.file).parent.name}": several_files,
        }
        when = f"{datetime.fromisoformat(run.at).astimezone():%Y-%m-%d %H:%M:%S}"
        figures = f"{run.solved}/{run.total}", "" if run.heartbeats is None else run.heartbeats
        note = ", ".join(remark for remark, applies in remarks.items() if applies)
        rows.append([run.source_sha256[:SHORT_DIGEST], when, *figures, described(run.goal_set), note])
    yield from table(["Text", "When", "Closed", "Heartbeats", "Goals", ""], rows, "llrrll")
    yield line("`--show TEXT` prints a text, and `--restore TEXT` puts it back.", "dim")


def other_bests(bests: Sequence[Run]) -> list[str]:
    """Sentences about the best texts of other goal sets than the one asked for."""
    return [
        f"On {described(run.goal_set)} the best text is {run.source_sha256[:SHORT_DIGEST]}, "
        f"with {run.solved}/{run.total}."
        for run in bests[:5]
    ] + ["`dmi-lean history` lists every run, and shows or restores any text."] * bool(bests)
