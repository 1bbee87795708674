"""A submission's earlier texts: list them, put one back, or compare the buffer with one or with a file."""

import asyncio
from pathlib import Path
from typing import Any

import msgspec

from harness.errors import UserError
from harness.render.comparison import comparison_lines
from harness.render.history import SHORT_DIGEST, local_time, run_remarks
from harness.render.lines import plain_text
from harness.scoring.history import History, best_text
from harness.scoring.report import Progress
from harness.scoring.validity import InvalidSubmissionError
from harness.service.comparison import Comparison, compare
from harness.service.generated import described
from harness.service.inputs import Submission, submission_at
from harness.text.lines import Edit
from lsp_proxy.features.edits import apply_edits
from lsp_proxy.features.tactic_commands import tactic_command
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
        runs = await asyncio.to_thread(History(server.submission(arguments.uri).saved_path).runs)
        listed = [
            msgspec.to_builtins(run)
            | {
                "label": f"{run.solved}/{run.total} closed on {described(run.goal_set)}",
                "description": ", ".join([local_time(run), run.source_sha256[:SHORT_DIGEST], *remarks]),
            }
            for run, remarks in zip(runs, run_remarks(runs), strict=True)
        ]
        return {"runs": listed}

    @server.dmi_command("dmi.restore", OnText)
    async def restore(arguments: OnText, call: Call) -> None:
        submission = server.submission(arguments.uri)
        text = await asyncio.to_thread(_earlier_text, submission.saved_path, arguments.digest)
        await _put_back(server, submission, text, "Restore an earlier text")

    @server.dmi_command("dmi.restoreBest", OnDocument)
    async def restore_best(arguments: OnDocument, call: Call) -> Any:
        submission = server.submission(arguments.uri)
        best = await asyncio.to_thread(best_text, submission.saved_path, server.last_selection(submission))
        if best is None:
            return None
        await _put_back(server, submission, best.text, "Restore the best-scoring text")
        return {"solved": best.solved, "total": best.total}

    @tactic_command(server, "dmi.compare", OnOther)
    async def compare_with(submission: OpenSubmission, arguments: OnOther, call: Call) -> Any:
        other = await asyncio.to_thread(_other, submission, arguments)
        comparison = await _compare(server, submission, other, call)
        return msgspec.to_builtins(comparison) | {"text": plain_text(comparison_lines(comparison))}


def _earlier_text(path: Path, digest: str) -> str:
    history = History(path)
    return history.text(history.find(digest))


async def _put_back(server: DmiServer, submission: OpenSubmission, text: str, label: str) -> None:
    text = text.removeprefix("\ufeff")
    if text != submission.text:
        everything = submission.lines.span(0, len(submission.text))
        await apply_edits(server, submission, [Edit(everything, text)], label)


def _other(submission: OpenSubmission, asked: OnOther) -> Submission:
    if asked.digest and not asked.file:
        name = f"the earlier text {asked.digest[:SHORT_DIGEST]}"
        return Submission(_earlier_text(submission.saved_path, asked.digest), name)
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
