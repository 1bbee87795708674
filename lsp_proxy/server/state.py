"""The server that the features hang on, and the state that they share."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from pygls.workspace import TextDocument

from harness.attempts.run import Attempts
from harness.errors import UserError
from harness.goals.selection import Selection
from harness.leaneval.holes.layout import workspace_of
from harness.profiles.challenge import TACTIC
from harness.scoring.scorer import Scorer
from harness.scoring.task import task_of
from harness.service.holes import HoleChecker
from harness.toolchain import find_lean
from lsp_proxy.capabilities import COMMANDS
from lsp_proxy.editor import Editor
from lsp_proxy.relay.router import Relay
from lsp_proxy.relay.sidecar import LeanState
from lsp_proxy.relay.wire import Json
from lsp_proxy.server.connection import Connection
from lsp_proxy.server.document import OpenDocuments
from lsp_proxy.server.edits import Edits
from lsp_proxy.server.marked import MarkedFile
from lsp_proxy.server.options import Goals, Settings, parsed
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.results import problems_stamp
from lsp_proxy.server.runs import Runs
from lsp_proxy.server.solver_file import SolverFile
from lsp_proxy.server.submission import OpenSubmission
from lsp_proxy.uris import path_of

_SETTINGS_PATIENCE_SECONDS = 2.0

_Arguments = TypeVar("_Arguments")
_Command = Callable[[_Arguments, Call], Awaitable[Any]]


class DmiServer(Connection):
    def __init__(self, editor: Editor, relay: Relay) -> None:
        super().__init__(editor, relay)
        self.settings = Settings()
        self.fetching_settings: asyncio.Task[None] | None = None
        self.submissions = OpenDocuments[OpenSubmission]()
        self.marked = OpenDocuments[MarkedFile]()
        self.runs = Runs(self)
        self.edits = Edits(self)
        self.solver_files = OpenDocuments[SolverFile]()
        self.hole_checker = HoleChecker()
        self.attempts = Attempts(keep_files=True)
        self.told: set[str] = set()
        """What the user is told only once."""
        self.on_lean_state: Callable[[LeanState], None] = lambda state: None
        self.on_new_patterns: Callable[[], None] = lambda: None
        self.running_scorer: Scorer | None = None
        self._finding_lean = asyncio.Lock()

    def receive(self, item: Json | LeanState) -> None:
        if isinstance(item, dict):
            self.protocol.receive(item)
            self.runs.notice_cancellations()
        else:
            self.on_lean_state(item)

    def may_concern(self, uri: str, text: str) -> bool:
        known = (self.submissions.find(uri) or self.marked.find(uri)) is not None
        path = path_of(uri)
        named = self.settings.names_as_submission(path) or bool(path and workspace_of(path))
        return known or TACTIC in text or named

    def open_document(self, uri: str) -> TextDocument:
        document: TextDocument | None = self.workspace.text_documents.get(unquote(uri))
        if document is None:
            raise UserError(f"{_name_of(uri)} is not open in the editor.")
        return document

    def buffers(self) -> dict[Path, str]:
        """The text of each open file, saved or not."""
        documents = self.workspace.text_documents.values()
        return {path: it.source for it in documents if (path := path_of(it.uri))}

    def submission(self, uri: str) -> OpenSubmission:
        if submission := self.submissions.find(uri):
            return submission
        self.open_document(uri)
        name = _name_of(uri)
        if self.solver_files.find(uri):
            raise UserError(
                f"{name} is in a LeanEval workspace, so it has no score. Check its holes instead."
            )
        raise UserError(f"{name} is not a submission. Open the file that defines your tactic `{TACTIC}`.")

    def forget_marks(self, uri: str) -> None:
        if file := self.marked.find(uri):
            self.runs.cancel(file)
            self.marked.remove(file)

    def selection(self, submission: OpenSubmission, goals: Goals | None) -> Selection:
        """The default is the setting, or else a task folder's own problems, or else seed 1."""
        path = submission.path
        folders = [folder for folder in (path.parent if path else None, self.editor.root) if folder]
        return (goals or self.settings.goals).selection(folders, task_of(path) if path else None)

    def last_selection(self, submission: OpenSubmission) -> Selection:
        """The goals of the results on show, or else the default ones."""
        last = submission.scored or submission.record.part or submission.explained
        return last.selection if last else self.selection(submission, None)

    def problems_stamps(self, submission: OpenSubmission) -> list[object]:
        """These change when a problems file does that a result or the present run rests on."""
        results = submission.scored, submission.record.part, submission.explained, submission.profiled
        run = self.runs.visible(submission)
        selections = [*(it.selection for it in results if it), run.subject if run else None]
        return [
            problems_stamp(it)
            for it in dict.fromkeys(selections)
            if isinstance(it, Selection) and it.problems
        ]

    async def settings_are_known(self) -> None:
        """Work that starts while the editor is being asked for the settings waits a little for them."""
        if (fetching := self.fetching_settings) and not fetching.done():
            await asyncio.wait([fetching], timeout=_SETTINGS_PATIENCE_SECONDS)
            if self.fetching_settings is fetching:
                self.fetching_settings = None

    async def scorer(self) -> Scorer:
        async with self._finding_lean:
            if self.running_scorer is None:
                self.running_scorer = Scorer(await asyncio.to_thread(find_lean))
            return self.running_scorer

    async def stop_runs(self) -> None:
        """Stop the submissions' runs and the scorer's Lean. A later run starts it again."""
        scorer, self.running_scorer = self.running_scorer, None
        if stopping := self.runs.cancel_all(OpenSubmission):
            await asyncio.wait(stopping)
        if scorer:
            await scorer.close()

    async def stop_work(self) -> None:
        await super().stop_work()
        if stopping := self.runs.cancel_all(MarkedFile):
            await asyncio.wait(stopping)
        await self.stop_runs()
        await self.hole_checker.close()
        await self.attempts.close()

    def dmi_command(
        self, name: str, shape: type[_Arguments]
    ) -> Callable[[_Command[_Arguments]], _Command[_Arguments]]:
        """Register a command whose one argument is an object of that shape."""
        assert name in COMMANDS, f"Add {name} to capabilities.COMMANDS."

        def register(handler: _Command[_Arguments]) -> _Command[_Arguments]:
            async def run(call: Call) -> Any:
                try:
                    if len(call.arguments) > 1:
                        raise UserError("Give one object.")
                    arguments = parsed((call.arguments or [{}])[0] or {}, shape)
                except UserError as error:
                    raise UserError(f"{name} cannot use its arguments. {error}") from None
                await self.settings_are_known()
                return await handler(arguments, call)

            self.command(name)(run)
            return handler

        return register


def _name_of(uri: str) -> str:
    return path.name if (path := path_of(uri)) else uri
