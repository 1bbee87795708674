"""Goal sets in, a folder of workspaces out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.goals.model import GoalSet
from harness.leaneval.checksums import with_checksums
from harness.leaneval.export.folder import write_workspaces
from harness.leaneval.export.goals import JUDGE_OPTIONS, drafts_of, resolve
from harness.leaneval.export.preambles import names_in
from harness.leaneval.export.rendering import render_goal
from harness.leaneval.export.resolver import Job
from harness.leaneval.export.tactic import filled
from harness.processes.scratch import scratch_folder
from harness.toolchain import Lean


@dataclass(frozen=True)
class Exported:
    folders: list[str]
    warnings: list[str]


async def export_goals(
    lean: Lean,
    folder: Path,
    goal_sets: Sequence[GoalSet],
    *,
    chosen: Sequence[bool] | None = None,
    tactic: str | None = None,
) -> Exported:
    """`chosen` has an entry for each goal of each set in turn; without it all are exported."""
    text = (tactic or "").replace("\r\n", "\n")
    drafts = [d for index, d in enumerate(drafts_of(goal_sets, text)) if chosen is None or chosen[index]]
    if not drafts:
        write_workspaces(folder, [])
        return Exported([], [])

    mentioned = names_in(text)
    needs = {
        preambles: preambles.needed(mentioned) for preambles in dict.fromkeys(d.preambles for d in drafts)
    }
    heads = {preambles: JUDGE_OPTIONS + preambles.text(places) for preambles, places in needs.items()}
    jobs = [Job(head, tactics=[text]) for head in dict.fromkeys(heads.values())] if text else []
    goals, answers = await resolve(lean, drafts, jobs)
    readings = {job.preamble: answer.tactics[0] for job, answer in zip(jobs, answers, strict=True)}

    def workspaces(scratch: Path) -> Iterator[tuple[str, dict[str, str]]]:
        for goal in goals:
            files = render_goal(lean, goal, scratch)
            if text:
                preambles = goal.draft.preambles
                others = preambles.text(needs[preambles] - goal.draft.included)
                reading = readings[heads[preambles]]
                files["Submission.lean"] = filled(files["Submission.lean"], goal, text, reading, others)
            yield goal.draft.folder, with_checksums(files)

    with scratch_folder() as scratch:
        write_workspaces(folder, workspaces(scratch))
    warnings = [
        f"Lean cannot parse line {line} of the tactic, so no Submission.lean will build."
        for line in sorted({reading.syntax_error_line or 0 for reading in readings.values()} - {0})
    ]
    return Exported([draft.folder for draft in drafts], warnings)
