"""A submission's earlier texts: list them, put one back, or compare the buffer with one or with a file."""

import asyncio
from pathlib import Path
from typing import Any

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.render.comparison import comparison_lines
from harness.render.history import best_sentence, local_time, run_remarks
from harness.render.lines import plain_text
from harness.scoring.report import Progress
from harness.scoring.validity import InvalidSubmissionError
from harness.service.comparison import Comparison, compare
from harness.service.generated import described
from harness.service.history import best_text, earlier_text, runs_of
from harness.service.inputs import Submission, submission_at
from harness.text.lines import Edit, Lines
from lsp_proxy.features.tactic_commands import tactic_command
from lsp_proxy.server.edits import digest_of
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_COMPARE = RunKind("Comparing")


class OnText(OnDocument):
    digest: str


class OnOther(OnDocument):
    digest: str | None = None
    file: str | None = None


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.history", OnDocument)
    async def history(arguments: OnDocument, call: Call) -> Any:
        runs = await asyncio.to_thread(runs_of, server.submission(arguments.uri).saved_path)
        listed = [
            msgspec.to_builtins(run)
            | {
                "label": f"{run.solved}/{run.total} closed on {described(run.goal_set)}"
                + " (the judge counts fewer)" * run.judge_counts_fewer,
                "description": ", ".join(
                    [local_time(run), run.short_digest, *(it for it in remarks if "judge" not in it)]
                ),
            }
            for run, remarks in zip(runs, run_remarks(runs), strict=True)
        ]
        return {"runs": listed}

    @server.dmi_command("dmi.restore", OnText)
    async def restore(arguments: OnText, call: Call) -> Any:
        submission = server.submission(arguments.uri)
        present = submission.text
        kept = await asyncio.to_thread(earlier_text, submission.saved_path, arguments.digest)
        return await _put_back(server, submission, present, kept.text, "that text") or None

    @server.dmi_command("dmi.restoreBest", OnDocument)
    async def restore_best(arguments: OnDocument, call: Call) -> Any:
        submission = server.submission(arguments.uri)
        present = submission.text
        best = await asyncio.to_thread(best_text, submission.saved_path, server.last_selection(submission))
        if best is None:
            return None
        outcome = await _put_back(server, submission, present, best.text, "the best-scoring text")
        alarm = {"judgeCountsFewer": True} if best.run.judge_counts_fewer else {}
        if alarm and not server.editor.wants_status:
            server.tell(best_sentence(best.run, described(best.run.goal_set)), types.MessageType.Warning)
        return {"solved": best.run.solved, "total": best.run.total} | alarm | outcome

    @tactic_command(server, "dmi.compare", OnOther)
    async def compare_with(submission: OpenSubmission, arguments: OnOther, call: Call) -> Any:
        other = await asyncio.to_thread(_other, submission, arguments)
        comparison = await _compare(server, submission, other, call)
        return msgspec.to_builtins(comparison) | {"text": plain_text(comparison_lines(comparison))}


async def _put_back(
    server: DmiServer, submission: OpenSubmission, present: str, text: str, name: str
) -> dict[str, bool]:
    """`present` is the text that the user asked to replace. Gives what to add to the command's result."""
    text = text.removeprefix("\ufeff")
    # An editor gives what we put in the buffer's own line ends.
    if text.replace("\r\n", "\n") == present.replace("\r\n", "\n"):
        if not server.editor.wants_status:
            server.tell(f"The buffer already holds {name}.")
        return {"unchanged": True}
    edit = Edit(Lines(present).span(0, len(present)), text)
    await server.edits.apply(submission.uri, digest_of(present), [edit], f"Restore {name}")
    return {}


def _other(submission: OpenSubmission, asked: OnOther) -> Submission:
    if asked.digest and not asked.file:
        kept = earlier_text(submission.saved_path, asked.digest)
        return Submission(kept.text, f"the earlier text {kept.run.short_digest}")
    if asked.file and not asked.digest:
        path = submission.path.parent / asked.file if submission.path else Path(asked.file)
        return Submission(submission_at(path).text, str(Path(*path.parts[-2:])))
    raise UserError("Give either the `digest` of an earlier text or a `file` to compare with.")


async def _compare(
    server: DmiServer, submission: OpenSubmission, other: Submission, call: Call
) -> Comparison:
    selection = server.last_selection(submission)
    subject, label = (selection, other), described(selection.label)
    with server.runs.start(_COMPARE, submission, subject, label, Cause.COMMAND, call.progress_token) as run:

        def on_progress(step: Progress) -> None:
            run.show(step.stage, step.done, step.total)

        scorer, ours = await server.scorer(), Submission(run.text, "the text in the editor")
        try:
            limits = server.settings.limits
            return await compare(scorer, other, ours, selection, limits=limits, on_progress=on_progress)
        except InvalidSubmissionError as error:
            raise UserError(f"Cannot compare with {other.name}. {error}") from None
