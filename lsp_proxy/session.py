"""The life of the process: the relay on its threads, the features on the event loop, and the end of both."""

import asyncio
import importlib
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

import psutil

from lsp_proxy.bridge import Bridge
from lsp_proxy.editor import Editor
from lsp_proxy.relay.outbox import Outbox
from lsp_proxy.relay.sidecar import Launcher

_WATCH_SECONDS = 1.0
_FAREWELL_SECONDS = 3.0
# The longest that busy feature code keeps the interpreter from a relay thread.
_SWITCH_SECONDS = 0.001


def serve(launcher: Launcher | None, editor_pid: int | None) -> NoReturn:
    """Without a launcher, we are the companion of a Lean server that the editor runs itself."""
    _set_up_logging()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with asyncio.Runner() as runner:
        status = runner.run(_serve(launcher, editor_pid))
        # A thread may be stuck on the editor's pipe or in a slow probe; all else has been stopped.
        os._exit(status)


async def _serve(launcher: Launcher | None, editor_pid: int | None) -> int:
    loop = asyncio.get_running_loop()
    left = asyncio.Event()

    def leave(*_: object) -> None:
        loop.call_soon_threadsafe(left.set)

    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), leave)
    reading, writing = _take_standard_streams()
    exclusive = not os.isatty(writing) and not any(os.path.sameopenfile(writing, fd) for fd in (reading, 2))
    editor = Outbox(writing, exclusive=exclusive, on_broken=leave)
    bridge = Bridge(editor, launcher)
    relay = bridge.relay

    def read_editor() -> None:
        with suppress(OSError), os.fdopen(reading, "rb") as stream:
            relay.serve(stream)
        leave()

    threading.Thread(target=read_editor, daemon=True).start()
    # pygls and the engine take most of our start-up, so they load while the relay and the rules are at work.
    from lsp_proxy.first_findings import mark_until

    loading = loop.run_in_executor(None, importlib.import_module, "lsp_proxy.features")
    await mark_until(loading, relay)
    bridge.attach(loading.result().create_server(bridge.editor, relay))
    watcher = asyncio.create_task(_watch_editor(bridge.editor, editor_pid, left))
    await left.wait()
    watcher.cancel()
    with suppress(TimeoutError):
        stopping = asyncio.gather(asyncio.to_thread(relay.lean.stop), bridge.close(), return_exceptions=True)
        await asyncio.wait_for(stopping, 2 * _FAREWELL_SECONDS)
    editor.close(_FAREWELL_SECONDS)
    return 0 if relay.was_shut_down else 1


async def _watch_editor(editor: Editor, given_pid: int | None, left: asyncio.Event) -> None:
    """A killed editor does not close our input if another of its children holds the pipe too."""
    # In a container, the editor's id means nothing. So that of `initialize` must be an ancestor's, and
    # that of the command line must at least exist.
    known: dict[int | None, psutil.Process] = {}
    with suppress(psutil.Error):
        known |= {parent.pid: parent for parent in psutil.Process().parents()}
    with suppress(psutil.Error, ValueError, OverflowError):
        known |= {given_pid: psutil.Process(given_pid)} if given_pid else {}
    while all(_is_alive(known[pid]) for pid in (given_pid, editor.pid) if pid in known):
        await asyncio.sleep(_WATCH_SECONDS)
    left.set()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _take_standard_streams() -> tuple[int, int]:
    """Move the protocol to private descriptors, out of reach of a stray `print` or a child."""
    streams = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return streams


def _set_up_logging() -> None:
    """Editors show standard error as a pop-up, so the log goes to a file or nowhere."""
    handler: logging.Handler = logging.NullHandler()
    if path := os.environ.get("DMI_LEAN_LOG"):
        try:
            handler = logging.FileHandler(path, encoding="utf-8")
        except OSError as error:
            print(f"dmi-lean-lsp: cannot write DMI_LEAN_LOG ({error})", file=sys.stderr)
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.captureWarnings(True)
