"""Say why Lean is not there, and install it when asked."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.lean.install import install_notice
from harness.lean.tether import tethered
from harness.lean.toolchain import LeanNotFoundError
from lsp_proxy.progress import progress
from lsp_proxy.protocol import Call, in_words
from lsp_proxy.relay import wire
from lsp_proxy.server import DmiServer

_INSTALL = "Install Lean"
_MISSING = "Lean is missing"


class Nothing(msgspec.Struct):
    pass


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.installLean", Nothing)
    async def install_lean(arguments: Nothing, call: Call) -> None:
        await _install(server, call.progress_token)


def tell_stopped(server: DmiServer, cause: str, restarting: bool) -> None:
    if not restarting:
        remedy = "Rules and scores still work. Mend the cause, then restart the language server."
        server.tell(f"Lean's server keeps stopping ({cause}). {remedy}", types.MessageType.Error)
    elif server.initialized.is_set():
        server.tell(f"Lean's server stopped ({cause}). Restarting it.", types.MessageType.Warning)


def tell_unavailable(server: DmiServer, error: Exception) -> None:
    """For a failure of work that the user did not ask for, so each is told only once."""
    message = in_words(error)
    subject = _MISSING if isinstance(error, LeanNotFoundError) else message
    if subject in server.told:
        return
    server.told.add(subject)
    if subject == _MISSING and server.editor.supports("window.showMessage"):
        server.spawn(_offer_install(server, message))
    else:
        server.tell(message, types.MessageType.Error)


@contextmanager
def offering_install(server: DmiServer) -> Iterator[None]:
    try:
        yield
    except LeanNotFoundError as error:
        tell_unavailable(server, error)
        raise


async def _offer_install(server: DmiServer, message: str) -> None:
    await server.initialized.wait()
    question = types.ShowMessageRequestParams(
        types.MessageType.Error, f"{message} {install_notice()}", [types.MessageActionItem(_INSTALL)]
    )
    if wire.field(await server.window_show_message_request_async(question), "title") == _INSTALL:
        try:
            await _install(server, None)
        except Exception as error:
            server.tell(in_words(error), types.MessageType.Error)


async def _install(server: DmiServer, token: types.ProgressToken | None) -> None:
    """In a process of its own, which can be cancelled and whose memory is given back."""
    with progress(server, "Installing Lean", token) as show:
        show("This takes a few minutes", None)
        pipe = asyncio.subprocess.PIPE
        command = tethered([sys.executable, "-P", "-m", "harness.cli", "setup"])
        setup = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
        assert setup.stdin and setup.stdout and setup.stderr
        try:
            said, complaint, _ = await asyncio.gather(setup.stdout.read(), setup.stderr.read(), setup.wait())
        finally:
            setup.stdin.close()
    if setup.returncode:
        raise UserError(f"Lean could not be installed. {_one_line(complaint)}")
    server.told.clear()
    server.tell(_one_line(said))
    server.relay.start_lean_if_down()


def _one_line(output: bytes) -> str:
    return " ".join(output.decode("utf-8", "replace").split())
