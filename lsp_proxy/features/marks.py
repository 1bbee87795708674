"""What `dmi.bench` and `dmi.prove` leave in a file: diagnostics, lenses, and the proofs that can be taken."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from harness.errors import UserError
from harness.render.escaping import visible
from harness.service.reconfirm import refusal_of
from harness.text.lines import Lines
from harness.text.phrases import plural
from lsp_proxy.server.edits import digest_of
from lsp_proxy.server.marked import Mark, MarkedFile, edits_of
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.positions import range_between
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.uris import path_of

_CONFIRM = RunKind("Compiling the file with the proof", stands_aside=True)
_IDLE_SECONDS = 300
_CLOSED_SECONDS = 5


class OnMark(OnDocument):
    mark: int | None = None
    """Without it, every proof."""


def register(server: DmiServer) -> None:
    releasing: asyncio.Task[None] | None = None

    def notify(file: MarkedFile) -> None:
        if server.editor.wants_status:
            server.protocol.notify("dmi/marks", {"uri": file.uri})

    async def release_lean() -> None:
        """Its imports may hold gigabytes."""
        await asyncio.sleep(_IDLE_SECONDS if server.marked else _CLOSED_SECONDS)
        if not any(map(server.runs.visible, server.marked)):
            await asyncio.shield(server.attempts.close())

    def keep_warm(file: MarkedFile) -> None:
        nonlocal releasing
        if releasing:
            releasing.cancel()
        releasing = server.spawn(release_lean())

    server.marked.observe(notify)
    server.marked.observe(keep_warm)

    @server.dmi_command("dmi.takeProof", OnMark)
    async def take_proof(asked: OnMark, call: Call) -> None:
        file = server.marked.find(asked.uri)
        marks = [it for it in file.proofs if asked.mark in (None, it.id)] if file else []
        ids = [it.id for it in marks] if marks else [asked.mark]
        if file and file.claimed.issuperset(ids):
            return  # A double click.
        if not (file and marks):
            gone = "The text has changed since this proof was offered, so nothing was done."
            raise UserError("There is no proof to put in." if asked.mark is None else gone)
        claim = {it.id for it in marks} - file.claimed
        file.claimed |= claim
        try:
            await _take(server, file, marks, call)
        except BaseException:
            file.claimed -= claim
            raise

    @server.dmi_command("dmi.clearBench", OnDocument)
    async def clear(arguments: OnDocument, call: Call) -> None:
        server.forget_marks(arguments.uri)


def start_marking(server: DmiServer, uri: str, *, outlasts_typing: bool) -> MarkedFile:
    """The earlier marks go."""
    document = server.open_document(uri)
    server.forget_marks(uri)
    file = MarkedFile(document.uri, path_of(uri), document.source, outlasts_typing=outlasts_typing)
    file.version, file.lines = document.version, Lines(file.text)
    server.marked.add(file)
    return file


def path_for(server: DmiServer, uri: str) -> Path:
    """A buffer that is no file is read as one in the workspace's root."""
    return path_of(uri) or (server.editor.root or Path.cwd()) / "Untitled.lean"


def take_command(file: MarkedFile, mark: Mark, title: str) -> types.Command:
    arguments = [{"uri": file.uri, "mark": mark.id}]
    return types.Command(visible(title), "dmi.takeProof", tooltip=visible(mark.action), arguments=arguments)


def mark_diagnostics(file: MarkedFile) -> list[types.Diagnostic]:
    return [
        types.Diagnostic(
            range_between(file.lines, *it.place),
            "\n".join(map(visible, ("(stale) " * it.stale + it.message).split("\n"))),
            it.severity,
            it.code,
            source="dmi",
        )
        for it in file.marks
    ]


def mark_lenses(file: MarkedFile) -> list[types.CodeLens]:
    """A diagnostic alone would be hidden by Lean's warning on a theorem that has a `sorry`."""
    lenses = []
    if file.outlasts_typing and len(file.proofs) > 1:
        title, arguments = f"✓ Use all {len(file.proofs)} proofs", [{"uri": file.uri}]
        command = types.Command(title, "dmi.takeProof", arguments=arguments)
        lenses.append(types.CodeLens(range_between(file.lines, 0, 0), command))
    for it in file.marks:
        title = it.lens + " (stale)" * it.stale
        # A lens with no command's name is plain text.
        command = take_command(file, it, title) if it.edits else types.Command(visible(title), "")
        lenses.append(types.CodeLens(range_between(file.lines, *it.place), command))
    return lenses


async def _take(server: DmiServer, file: MarkedFile, marks: Sequence[Mark], call: Call) -> None:
    text, edits = file.text, file.spans(edits_of(marks))
    title = marks[0].action if len(marks) == 1 else f"Put in {plural(len(marks), 'proof')}"
    # Since the offer, another file may have changed, and taken a name or the one copy of the helpers.
    declares = any(it.declares for it in marks)
    if declares or not file.is_confirmed(marks):
        path = path_for(server, file.uri)
        with server.runs.start(_CONFIRM, file, marks, path.name, Cause.COMMAND, call.progress_token):
            refusal = await refusal_of(
                text, path, edits, server.settings.limits, server.buffers(), declares=declares
            )
        if refusal:
            raise UserError(f"Nothing was changed. {refusal}")
    await server.edits.apply(file.uri, digest_of(text), edits, title)
