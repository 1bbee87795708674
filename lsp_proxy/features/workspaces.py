"""The solver's files of LeanEval workspaces: follow them, and check their holes when they change on disk."""

import asyncio
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from harness.errors import UserError
from harness.leaneval.holes.layout import Config, read_data, workspace_of
from harness.leaneval.holes.report import HolesReport
from harness.profiles.leaneval import Allowance
from harness.service.holes import HoleChecker
from lsp_proxy.server.protocol import in_words
from lsp_proxy.server.solver_file import OpenWorkspace, SolverFile, stamps_under
from lsp_proxy.server.state import DmiServer
from lsp_proxy.uris import path_of

_WATCH_SECONDS = 1.0


class Workspaces:
    def __init__(self, server: DmiServer) -> None:
        self._server = server
        self._open: dict[Path, OpenWorkspace] = {}

    def follow(self, uri: str) -> bool:
        """Take in the document's present text, and say whether it is a solver's file."""
        document = self._server.workspace.get_text_document(uri)
        if (file := self._server.solver_files.find(uri)) is None:
            if (path := path_of(uri)) is None or (root := workspace_of(path)) is None:
                return False
            if root not in self._open:
                self._open[root] = OpenWorkspace(root, _config_of(root))
            file = SolverFile(uri, path, workspace=self._open[root], name=path.relative_to(root).as_posix())
            file.workspace.files.append(file)
            self._server.solver_files.add(file)
            file.set_text(document.source, document.version)
            if len(file.workspace.files) == 1 or not file.is_as_checked:
                self._server.spawn(self._check_unasked(file.workspace))
        else:
            file.set_text(document.source, document.version)
        file.workspace.changed()
        return True

    def saved(self, uri: str) -> None:
        """Any file of a workspace can change its verdicts."""
        for root, workspace in self._open.items():
            if (path := path_of(uri)) and path.is_relative_to(root):
                self._server.spawn(self._check_unasked(workspace))

    def closed(self, uri: str) -> None:
        if file := self._server.solver_files.find(uri):
            workspace = file.workspace
            workspace.files.remove(file)
            self._server.solver_files.remove(file)
            workspace.changed()
            if not workspace.files:
                del self._open[workspace.root]
                if workspace.checking:
                    workspace.checking.cancel()
            if not self._open:
                self._server.spawn(self._server.hole_checker.close())

    async def watch_disk(self) -> None:
        """A file that is not open can change too, by Git or an agent, and not every editor would tell us."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            for workspace in list(self._open.values()):
                stamps = await asyncio.to_thread(stamps_under, workspace.root)
                if workspace.on_disk and stamps != workspace.on_disk:
                    workspace.on_disk = stamps
                    workspace.changed()
                    self._server.spawn(self._check_unasked(workspace))

    async def _check_unasked(self, workspace: OpenWorkspace) -> None:
        server = self._server
        await server.settings_are_known()
        if server.settings.score_on_save and workspace.files:
            try:
                await check(server, workspace)
            except UserError as error:
                if str(error) not in server.told:
                    server.told.add(str(error))
                    server.tell(str(error), types.MessageType.Warning)


async def check(server: DmiServer, workspace: OpenWorkspace) -> HolesReport:
    """Check the saved files. A later check takes the place of this one, and answers for it too."""
    if workspace.checking:
        workspace.checking.cancel()
    task: asyncio.Task[HolesReport] = server.spawn(_check(server.hole_checker, workspace))
    workspace.checking = task
    task.add_done_callback(lambda done: _finish(workspace, done))
    workspace.changed()
    while True:
        await asyncio.wait([task])
        if not task.cancelled() or workspace.checking is None:
            return task.result()
        task = workspace.checking


async def _check(checker: HoleChecker, workspace: OpenWorkspace) -> HolesReport:
    workspace.config = _config_of(workspace.root)
    stamps = workspace.on_disk = await asyncio.to_thread(stamps_under, workspace.root)
    try:
        workspace.report, workspace.refusal = await checker.check_workspace(workspace.root, Allowance()), ""
        workspace.checked_on_disk = stamps
    except Exception as error:
        workspace.report, workspace.refusal = None, in_words(error)
        raise UserError(workspace.refusal) from None
    return workspace.report


def _finish(workspace: OpenWorkspace, task: "asyncio.Task[HolesReport]") -> None:
    # Its caller may have gone, and asyncio prints a failure that nobody has asked for.
    _ = task.cancelled() or task.exception()
    if workspace.checking is task:
        workspace.checking = None
        workspace.changed()


def _config_of(root: Path) -> Config | None:
    with suppress(UserError):
        return read_data(root / "config.json", Config)
    return None
