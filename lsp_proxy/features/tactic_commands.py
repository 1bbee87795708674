"""What every command that runs a submission does before and after its own work."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar
from urllib.parse import unquote

import msgspec
from lsprotocol import types

from harness.rules import CheckResult, check
from harness.scoring.validity import InvalidSubmissionError
from lsp_proxy.features import lean_state
from lsp_proxy.server.options import OnDocument, OnGoals
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_Arguments = TypeVar("_Arguments", bound=OnDocument | OnGoals)
_Handler = Callable[[OpenSubmission, _Arguments, Call], Awaitable[object]]


def tactic_command(
    server: DmiServer, name: str, shape: type[_Arguments]
) -> Callable[[_Handler[_Arguments]], None]:
    """A text that breaks a rule is answered with its findings, which needs no Lean."""

    def register(handler: _Handler[_Arguments]) -> None:
        @server.dmi_command(name, shape)
        async def run(arguments: _Arguments, call: Call) -> Any:
            if (checked := _checked(server, arguments.uri)) and not checked.valid:
                server.tell(str(InvalidSubmissionError(checked)), types.MessageType.Error)
                return msgspec.to_builtins(checked)
            with lean_state.offering_install(server):
                return msgspec.to_builtins(await handler(server.submission(arguments.uri), arguments, call))

    return register


def _checked(server: DmiServer, uri: str) -> CheckResult | None:
    if submission := server.submissions.find(uri):
        submission.look_at_saved_file()
        return submission.checked
    document = server.workspace.text_documents.get(unquote(uri))
    return check(document.source) if document and not server.solver_files.find(uri) else None
