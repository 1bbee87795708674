"""Try a tactic on the theorems of any open Lean file, and mark those that it closes."""

import itertools
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.goals.sources import read_lean
from harness.profiles.challenge import SUBMISSION_FILE, TACTIC
from harness.render.escaping import visible
from harness.rules import declares_tactic
from harness.scoring.bench.report import BenchReport, summarise
from harness.scoring.bench.source_run import Tried
from harness.service.bench import Plan, bench_text
from harness.service.bench.edits import helpers_edit, proof_edit
from harness.text.phrases import one_line, plural
from lsp_proxy.features import lean_state
from lsp_proxy.features.edits import apply_edits
from lsp_proxy.server.benched import BenchedFile, Mark
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.positions import range_between
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.uris import path_of

TRY = RunKind("Trying")


class OnTactic(OnDocument):
    tactic: str | None = None
    helpers: str | None = msgspec.field(default=None, name="with")


class OnMark(OnDocument):
    version: int | None
    mark: int


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.bench", OnTactic)
    async def bench(arguments: OnTactic, call: Call) -> Any:
        if (document := server.workspace.text_documents.get(unquote(arguments.uri))) is None:
            raise UserError(f"{arguments.uri} is not open in the editor.")
        path = path_of(arguments.uri) or (server.editor.root or Path.cwd()) / "Untitled.lean"
        tactic = arguments.tactic if arguments.tactic and arguments.tactic.strip() else TACTIC
        name, helpers = _helpers(server, arguments.helpers, path, tactic, document.source)
        plan = Plan((tactic,), helpers, name, limits=server.settings.limits)

        server.forget_benched(arguments.uri)
        file = BenchedFile(arguments.uri, path, tactic=plan.unindented[0], helpers_name=name)
        file.set_text(document.source, document.version)
        server.benched.add(file)
        with lean_state.offering_install(server):
            return await _run(server, file, path, plan, call)

    @server.dmi_command("dmi.takeProof", OnMark)
    async def take_proof(arguments: OnMark, call: Call) -> None:
        file = server.benched.find(arguments.uri)
        if not (file and file.version == arguments.version and 0 <= arguments.mark < len(file.marks)):
            raise UserError("The text has changed since this proof was offered.")
        title, edits = file.offer(file.marks[arguments.mark])
        await apply_edits(server, file, edits, title)

    @server.dmi_command("dmi.clearBench", OnDocument)
    async def clear(arguments: OnDocument, call: Call) -> None:
        server.forget_benched(arguments.uri)


def mark_lenses(file: BenchedFile) -> list[types.CodeLens]:
    """The diagnostic alone would be hidden by Lean's warning on a theorem that has a `sorry`."""
    return [
        types.CodeLens(
            range_between(file.lines, *mark.name),
            types.Command(
                title=visible(f"✓ {one_line(file.tactic)} closes this: use it"),
                command="dmi.takeProof",
                tooltip=visible(file.offer(mark)[0]),
                arguments=[{"uri": file.uri, "version": file.version, "mark": index}],
            ),
        )
        for index, mark in enumerate(file.marks)
    ]


async def _run(server: DmiServer, file: BenchedFile, path: Path, plan: Plan, call: Call) -> Any:
    label = one_line(file.tactic)
    with server.runs.start(TRY, file, plan, label, Cause.COMMAND, call.progress_token) as run:
        lines, counter = file.lines, itertools.count(1)
        file.helpers = None if plan.helpers is None else helpers_edit(lines, plan.helpers)

        def on_tried(it: Tried) -> None:
            run.show(f"{plural(next(counter), 'theorem')} tried", it.found.line, len(lines.lines))

        tried, skipped = await bench_text(run.text, path, plan, on_tried)
        if skipped and not tried:
            raise UserError(f"Nothing was tried. {skipped[0].message}")
        stale = file.lines is not lines
        if not stale:
            file.marks = [
                Mark(
                    lines.offset(found.line, 1),
                    lines.offsets(found.name_range.span),
                    proof_edit(lines, found, file.tactic),
                )
                for _, goal, found in tried
                if goal.results[0].status == "closed"
            ]
    goals = [it.goal for it in tried]
    summary = summarise(plan.tactics, goals, skipped)
    remarks = [f"`{label}` closes {summary.union} of {plural(summary.total, 'theorem')} in {path.name}."]
    remarks += [f"{len(skipped)} skipped, such as {skipped[0].id}: {skipped[0].message}"] if skipped else []
    remarks += ["The text has changed since, so none is marked."] if stale else []
    server.tell(" ".join(remarks))
    return msgspec.to_builtins(BenchReport(**msgspec.structs.asdict(summary), goals=goals)) | {"stale": stale}


def _helpers(
    server: DmiServer, named: str | None, path: Path, tactic: str, text: str
) -> tuple[str, str | None]:
    """A file's name and text. By default it is the user's submission, if the tactic needs that."""
    folders = [folder for folder in (path.parent, server.editor.root) if folder]
    if named:
        file = path_of(named) or next((it / named for it in folders if (it / named).is_file()), Path(named))
        return _text_of(server, file)
    if named is not None or TACTIC not in tactic or declares_tactic(text):
        return "", None
    for submission in reversed(list(server.submissions)):
        if declares_tactic(submission.text):
            name = submission.path.name if submission.path else SUBMISSION_FILE
            return name, submission.text.replace("\r\n", "\n")
    for folder in folders:
        if (folder / SUBMISSION_FILE).is_file():
            return _text_of(server, folder / SUBMISSION_FILE)
    # An import may define it. If none does, Lean says so.
    return "", None


def _text_of(server: DmiServer, file: Path) -> tuple[str, str]:
    document = server.workspace.text_documents.get(unquote(file.absolute().as_uri()))
    return file.name, document.source.replace("\r\n", "\n") if document else read_lean(file)
