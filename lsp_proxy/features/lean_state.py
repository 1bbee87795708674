"""Say when Lean is slow to start or is not there, and install it when asked."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.processes.tether import tethered
from harness.toolchain import LeanNotFoundError
from harness.toolchain.install import install_notice
from lsp_proxy.relay import wire
from lsp_proxy.relay.sidecar import FailedToStart, LeanState, Starting, Stopped
from lsp_proxy.server.progress import ProgressBar
from lsp_proxy.server.protocol import Call, in_words
from lsp_proxy.server.state import DmiServer

_INSTALL = "Install Lean"
_MISSING = "Lean is missing"
_STARTING = "Starting Lean"
_USUAL_START_SECONDS = 2.0
_LONG_START_SECONDS = 10.0


class Nothing(msgspec.Struct):
    pass


def register(server: DmiServer) -> None:
    showing: asyncio.Task[None] | None = None

    def on_state(state: LeanState) -> None:
        nonlocal showing
        if showing:
            showing.cancel()
        match state:
            case Starting():
                showing = server.spawn(_show_start(server))
            case Stopped():
                _tell_stopped(server, state)
            case FailedToStart(error):
                tell_unavailable(server, error)

    server.on_lean_state = on_state

    @server.dmi_command("dmi.installLean", Nothing)
    async def install_lean(arguments: Nothing, call: Call) -> None:
        await _install(server, call.progress_token)


async def _show_start(server: DmiServer) -> None:
    """Runs until it is cancelled. elan may be downloading a toolchain, or Lake a dependency."""
    await asyncio.sleep(_USUAL_START_SECONDS)
    await server.initialized.wait()
    if not server.editor.supports("window.workDoneProgress"):
        await asyncio.sleep(_LONG_START_SECONDS - _USUAL_START_SECONDS)
        server.tell("Lean is still starting. Rules work meanwhile, and Lean's features join when it is up.")
        return
    with ProgressBar(server, _STARTING, cancellable=False) as bar:
        while process := server.relay.lean.process:
            bar.show(process.last_stderr_line or "Rules work meanwhile")
            await asyncio.sleep(0.5)


def _tell_stopped(server: DmiServer, state: Stopped) -> None:
    if not state.restarting:
        remedy = "Rules and scores still work. Mend the cause, then restart the language server."
        server.tell(f"Lean's server keeps stopping ({state.cause}). {remedy}", types.MessageType.Error)
    elif state.was_up:
        server.tell(f"Lean's server stopped ({state.cause}). Restarting it.", types.MessageType.Warning)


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
    if wire.field(await server.ask(types.WINDOW_SHOW_MESSAGE_REQUEST, question), "title") == _INSTALL:
        try:
            await _install(server, None)
        except Exception as error:
            server.tell(in_words(error), types.MessageType.Error)


async def _install(server: DmiServer, token: types.ProgressToken | None) -> None:
    """In a process of its own, which can be cancelled and whose memory is given back."""
    with ProgressBar(server, "Installing Lean", token) as bar:
        bar.show("This takes a few minutes")
        pipe = asyncio.subprocess.PIPE
        command = tethered([sys.executable, "-X", "utf8", "-P", "-m", "harness.cli", "setup"])
        setup = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
        assert setup.stdin and setup.stdout and setup.stderr
        try:
            said, complaint, _ = await asyncio.gather(setup.stdout.read(), setup.stderr.read(), setup.wait())
        finally:
            setup.stdin.close()
    if setup.returncode:
        raise UserError(f"Lean could not be installed. {complaint.decode(errors='replace')}")
    server.told.clear()
    server.tell(said.decode(errors="replace"))
    server.relay.start_lean_if_down()
