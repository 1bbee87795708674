"""`dmi.profileTactic`: profile a macro on the theorems of any open Lean file."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from harness.attempts.sources import as_lean_reads, read_lean
from harness.bench.plan import Plan
from harness.errors import UserError
from harness.profiling.macros import Macros
from harness.service.source_profile import ProfileRequest, profile_text
from harness.text.phrases import one_line
from lsp_proxy.features import lean_state
from lsp_proxy.features.bench import OnTactic, helpers_for, named_file
from lsp_proxy.features.marks import path_for, start_marking
from lsp_proxy.features.tactic_profile import as_text, write_page
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer

_PROFILE = RunKind("Profiling")


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.profileTactic", OnTactic)
    async def profile(asked: OnTactic, call: Call) -> Any:
        plan, path = Plan((asked.chosen,), limits=server.settings.limits), path_for(server, asked.uri)
        # It leaves no marks, but is cancelled and keeps Lean warm as the runs that do.
        file = server.marked.find(asked.uri) or start_marking(server, asked.uri, outlasts_typing=False)
        label, token = one_line(asked.chosen), call.progress_token
        with (
            lean_state.offering_install(server),
            server.runs.start(_PROFILE, file, plan, label, Cause.COMMAND, token) as run,
        ):
            macros = await _macros(server, asked, path, run.text)
            request = ProfileRequest(
                macros, plan, on_progress=lambda tried, closed: run.show(f"{closed} of {tried} closed")
            )
            measured = await profile_text(request, run.text, path, server.attempts)
        page = await asyncio.to_thread(
            write_page, f"{file.uri} {macros.name}", macros.name, macros.text, measured
        )
        return msgspec.to_builtins(measured) | {"text": as_text(measured, with_goals=True), "page": page}


async def _macros(server: DmiServer, asked: OnTactic, path: Path, text: str) -> Macros:
    """The file that `with` names, the submission, or else the first that declares a word of the tactic."""
    if helpers := helpers_for(server, asked):
        return Macros(helpers.name, helpers.text, named_file(server, asked))
    words = "|".join(map(re.escape, re.findall(r"[^\W\d][\w'!?]*", asked.chosen)))
    declaration = re.compile(rf'\b(?:macro|syntax)\b[^"\n]*" ?(?:{words}) ?"')
    buffers = {path: text} | {file: it for file, it in server.buffers().items() if file != path}

    def search() -> Macros | None:
        for file, source in _texts(buffers, server.editor.root):
            if declaration.search(source):
                return Macros(file.name, as_lean_reads(source), file)
        return None

    if words and (found := await asyncio.to_thread(search)):
        return found
    raise UserError(
        f"No file of this project declares a macro of `{one_line(asked.chosen)}`. Open the file that does."
    )


def _texts(buffers: dict[Path, str], root: Path | None) -> Iterator[tuple[Path, str]]:
    yield from buffers.items()
    for folder, inner, names in os.walk(root) if root else ():
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        for file in (Path(folder, name) for name in sorted(names) if name.endswith(".lean")):
            with suppress(UserError):
                if file not in buffers and file.is_file():
                    yield file, read_lean(file)
