"""The pygls server that the features hang on, and the state that they share."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.lsp.server import LanguageServer

from harness.errors import UserError
from lsp_proxy.editor import Editor
from lsp_proxy.options import Settings, parsed
from lsp_proxy.protocol import Call, FeatureProtocol
from lsp_proxy.relay.router import Relay
from lsp_proxy.runs import Runs
from lsp_proxy.submission import Submission
from lsp_proxy.uris import path_of

COMMAND_PREFIX = "dmi."
ACTION_MARK = {"dmi": True}
"""The `data` of our code actions, which Lean must not be asked to resolve."""

_Arguments = TypeVar("_Arguments")
_Command = Callable[[_Arguments, Call], Awaitable[Any]]
_log = logging.getLogger(__name__)


class DmiServer(LanguageServer):
    protocol: FeatureProtocol
    relay: Relay

    def __init__(self) -> None:
        super().__init__(
            "dmi-lean", version("dmi-lean"), protocol_cls=FeatureProtocol, converter_factory=get_converter
        )
        self.editor = Editor()
        self.settings = Settings()
        self.submissions: dict[str, Submission] = {}
        """By unquoted URI, as clients do not all quote alike."""
        self.runs = Runs(self)
        self.initialized = asyncio.Event()
        self.told: set[str] = set()
        """What the user is told only once."""
        self._observers: list[Callable[[Submission], None]] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self.to_json: Callable[[Any], Any] = get_converter().unstructure

    def attach(self, relay: Relay) -> None:
        self.relay = relay
        self.protocol.set_writer(SimpleNamespace(write=relay.from_features), include_headers=False)

    def find(self, uri: str) -> Submission | None:
        return self.submissions.get(unquote(uri))

    def submission(self, uri: str) -> Submission:
        if submission := self.find(uri):
            return submission
        name = path.name if (path := path_of(uri)) else uri
        if unquote(uri) not in self.workspace.text_documents:
            raise UserError(f"{name} is not open in the editor.")
        raise UserError(f"{name} is not a submission. Open the file that defines your tactic `dmi_auto`.")

    def is_named_as_submission(self, path: Path | None) -> bool:
        if path is None:
            return False
        patterns = self.settings.submission_patterns
        return path.name == "tactic.lean" or (bool(patterns) and _matches(path, patterns))

    def may_be_submission(self, uri: str, text: str) -> bool:
        """Quick, never wrongly false, and safe on the relay's threads."""
        return "dmi_auto" in text or self.find(uri) is not None or self.is_named_as_submission(path_of(uri))

    def observe(self, observer: Callable[[Submission], None]) -> None:
        self._observers.append(observer)

    def changed(self, submission: Submission) -> None:
        for observer in self._observers:
            try:
                observer(submission)
            except Exception:
                _log.exception("A feature failed")

    def dmi_command(
        self, name: str, shape: type[_Arguments]
    ) -> Callable[[_Command[_Arguments]], _Command[_Arguments]]:
        """Register a command whose one argument is an object of that shape."""

        def register(handler: _Command[_Arguments]) -> _Command[_Arguments]:
            async def run(call: Call) -> Any:
                try:
                    if len(call.arguments) > 1:
                        raise UserError("Give one object.")
                    arguments = parsed((call.arguments or [{}])[0] or {}, shape)
                except UserError as error:
                    raise UserError(f"{name} cannot use its arguments. {error}") from None
                return await handler(arguments, call)

            self.command(name)(run)
            return handler

        return register

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        async def once_initialized() -> None:
            await self.initialized.wait()
            self.tell(message, kind)

        if self.initialized.is_set():
            self.window_show_message(types.ShowMessageParams(kind, message))
        else:
            self.spawn(once_initialized())

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop_work(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.runs.close()

    def report_server_error(self, error: Exception, source: Any) -> None:
        _log.warning("%s", error, exc_info=error)


@functools.lru_cache(maxsize=256)
def _matches(path: Path, patterns: tuple[str, ...]) -> bool:
    """A relative pattern may begin in any folder."""
    from wcmatch import glob

    anywhere = [p if Path(p).is_absolute() else f"/**/{p.removeprefix('./')}" for p in patterns]
    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB
    try:
        return glob.globmatch(path.as_posix(), [*anywhere, *(p[1:] for p in anywhere)], flags=flags)
    except Exception:
        _log.warning("The submission patterns %s cannot be used", patterns)
        return False
