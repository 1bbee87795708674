"""Which documents are submissions, kept up to date as they are opened, edited, saved and closed."""

from urllib.parse import unquote

from lsprotocol import types

from lsp_proxy.features.live import LiveScoring
from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission
from lsp_proxy.uris import path_of


def register(server: DmiServer) -> None:
    live = LiveScoring(server)
    server.observe(live.follow)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        review(server, params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: types.DidChangeTextDocumentParams) -> None:
        if submission := review(server, params.text_document.uri):
            live.edited(submission)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE, types.SaveOptions(include_text=False))
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        if submission := server.find(params.text_document.uri):
            look_at_saved_file(server, submission)
            live.saved(submission)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            if submission := server.find(change.uri):
                look_at_saved_file(server, submission)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        _let_go(server, params.text_document.uri)

    @server.feature(types.SHUTDOWN)
    def shut_down(params: None) -> None:
        for submission in list(server.submissions.values()):
            live.stop(submission)


def review(server: DmiServer, uri: str) -> Submission | None:
    """Check the document's present text, if it is a submission."""
    document = server.workspace.get_text_document(uri)
    text, path, known = document.source, path_of(uri), server.find(uri)
    declares = (known is not None and known.declared_tactic) or _declares_tactic(text)
    if not (declares or server.is_named_as_submission(path)) or _is_goal_file(text):
        _let_go(server, uri)
        return None
    submission = server.submissions[unquote(uri)] = known or Submission(uri, path)
    submission.declared_tactic = declares
    if known is None:
        submission.look_at_saved_file()
    submission.take(text, document.version)
    server.changed(submission)
    return submission


def look_at_saved_file(server: DmiServer, submission: Submission) -> None:
    if submission.look_at_saved_file():
        server.changed(submission)


def _let_go(server: DmiServer, uri: str) -> None:
    if submission := server.submissions.pop(unquote(uri), None):
        submission.is_open = False
        server.changed(submission)
        if not server.submissions:
            server.spawn(server.runs.close())


def _declares_tactic(text: str) -> bool:
    if "dmi_auto" not in text:
        return False
    from harness.rules import declares_tactic

    return declares_tactic(text)


def _is_goal_file(text: str) -> bool:
    from harness.service.goal_file import is_goal_file

    return is_goal_file(text)
