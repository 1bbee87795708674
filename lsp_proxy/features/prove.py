"""Prove or refute the `sorry`s of any open Lean file, and mark each as it is settled."""

from dataclasses import replace
from typing import Any

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.prove.plan import ProvePlan
from harness.prove.report import ProveReport
from harness.service.prove_buffer import PlacedSorry, count_sorries, prove_text
from harness.text.lines import Lines, Replacement
from harness.text.phrases import one_line, plural
from lsp_proxy.features import lean_state
from lsp_proxy.features.marks import path_for, start_marking
from lsp_proxy.server.edits import digest_of
from lsp_proxy.server.marked import Mark, MarkedFile
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer

_PROVE = RunKind("Proving")
_LONGEST_LENS = 100
_LONGEST_PROOF = 70


class Position(msgspec.Struct):
    line: int
    character: int


class OnSorries(OnDocument):
    position: Position | None = None
    """Of the one `sorry` that is wanted."""
    digest: str | None = None
    """Of the text that `position` refers to."""


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.prove", OnSorries)
    async def prove(asked: OnSorries, call: Call) -> Any:
        if asked.digest not in (None, digest_of(server.open_document(asked.uri).source)):
            raise UserError("The text has changed since this was offered. Ask for it again.")
        file = server.marked.find(asked.uri)
        if not (file and file.outlasts_typing and asked.position):
            file = start_marking(server, asked.uri, outlasts_typing=True)
        with lean_state.offering_install(server):
            report = await _run(server, file, asked.position, call)
        if report.skipped and not report.sorries:
            raise UserError(f"Nothing was tried. {report.skipped[0].message}")
        server.tell(_summary(report, path_for(server, file.uri).name))
        return msgspec.to_builtins(report)


async def _run(server: DmiServer, file: MarkedFile, where: Position | None, call: Call) -> ProveReport:
    path, lines, since = path_for(server, file.uri), file.lines, len(file.changes)
    plan = ProvePlan(server.settings.prove_timeout, memory_mb=server.settings.memory_limit_mb)
    at = lines.position(lines.from_utf16(where.line, where.character)) if where else None
    with server.runs.start(_PROVE, file, at, path.name, Cause.COMMAND, call.progress_token) as run:
        total, statuses = 1 if at else count_sorries(run.text), {}
        run.show("Starting. The first run on a Lean compiles the prover, which takes a while")

        def on_sorry(it: PlacedSorry) -> None:
            statuses[it.place] = it.sorry.status
            proved = sum(status == "proved" for status in statuses.values())
            run.show(
                f"{len(statuses)}/{total} settled, {proved} proved", len(statuses), max(total, len(statuses))
            )
            if not it.sorry.data:
                file.add(_mark(it, lines), since)
                file.changed()

        report = await prove_text(run.text, path, plan, on_sorry, server.attempts, at)
        edits = [
            Replacement(*lines.offsets(it.span), it.new_text) for each in report.edits for it in each.edits
        ]
        file.compiled = run.text, edits
        return report


def _mark(placed: PlacedSorry, lines: Lines) -> Mark:
    sorry, word = placed.sorry, lines.offsets(placed.place)
    mark = Mark(
        declaration=lines.offsets(placed.declaration),
        subject=word,
        place=word,
        code=f"sorry-{sorry.status}",
        message=sorry.message,
        lens=one_line(sorry.message, _LONGEST_LENS),
        confirmed=False,
    )
    if sorry.status == "false":
        place = lines.offsets(placed.statement) if sorry.theorem_false else word
        return replace(mark, place=place, lens=f"✗ {mark.lens}", severity=types.DiagnosticSeverity.Error)
    if sorry.status == "open":
        return replace(
            mark, message=f"No proof was found. {sorry.message}".strip(), lens="No proof was found"
        )
    if sorry.proof is None or not placed.edits:
        return mark
    proof = one_line(sorry.proof.strip().replace("by\n", "by ", 1).replace("\n", " ↵ "), _LONGEST_PROOF)
    lemmas = f", with {plural(len(sorry.lemmas), 'new lemma')}" if sorry.lemmas else ""
    return replace(
        mark,
        message="\n\n".join(["A proof was found:", *sorry.lemmas, sorry.proof]),
        lens=f"✓ Use {proof}{lemmas}",
        action=f"Replace this `sorry` with `{proof}`{lemmas}",
        edits=tuple(Replacement(*lines.offsets(it.span), it.new_text) for it in placed.edits),
        declares=placed.declares,
    )


def _summary(report: ProveReport, name: str) -> str:
    sorries = report.sorries
    if not sorries:
        return f"Lean reaches no `sorry` there in {name}."
    if len(sorries) == 1:
        said = {"proved": "A proof was found.", "open": "No proof was found."}.get(sorries[0].status)
        remarks = [
            f"{sorries[0].id}: {sorries[0].message if sorries[0].data else said or sorries[0].message}"
        ]
    else:
        kinds = ["data" if it.data else it.status for it in sorries]
        counts = (f"{kinds.count(it)} {it}" for it in ("false", "blocked", "open", "data") if it in kinds)
        remarks = [f"{name}: {', '.join([f'{report.proved} of {report.total} proved', *counts])}."]
    remarks += [f"{len(report.skipped)} skipped, such as {it.id}: {it.message}" for it in report.skipped[:1]]
    remarks += [f"Missing on this Lean: {'; '.join(report.missing)}."] if report.missing else []
    return " ".join(remarks)
