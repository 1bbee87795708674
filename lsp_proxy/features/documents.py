"""Which documents are submissions, kept up to date as they are opened, edited, saved and closed."""

from lsprotocol import types

from harness.attempts.additions import has_copied_helpers
from harness.rules import declares_tactic
from harness.service.goal_file import is_goal_file
from lsp_proxy.features.kept_scores import KeptScores
from lsp_proxy.features.live import LiveScoring
from lsp_proxy.features.workspaces import Workspaces
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission
from lsp_proxy.uris import path_of


def register(server: DmiServer) -> None:
    live, kept = LiveScoring(server), KeptScores(server)
    workspaces = Workspaces(server)
    server.submissions.observe(live.follow)
    server.spawn(workspaces.watch_disk())

    def review(uri: str) -> OpenSubmission | None:
        """Check the document's present text, if it is a submission. A LeanEval solver's file never is."""
        if workspaces.follow(uri):
            return None
        document = server.workspace.get_text_document(uri)
        text, path, submission = document.source, path_of(uri), server.submissions.find(uri)
        declared = submission is not None and submission.declared_tactic
        declared = declared or (declares_tactic(text) and not has_copied_helpers(text))
        if not (declared or server.settings.names_as_submission(path)) or is_goal_file(text):
            forget(uri)
            return None
        if submission is None:
            submission = OpenSubmission(uri, path, text)
            submission.look_at_saved_file()
            kept.restore(submission)
            server.submissions.add(submission)
        submission.declared_tactic = declared
        submission.set_text(text, document.version)
        submission.changed()
        return submission

    def forget(uri: str) -> None:
        if submission := server.submissions.find(uri):
            server.submissions.remove(submission)
            kept.keep(submission)
            if not server.submissions:
                server.spawn(server.stop_runs())

    def review_all() -> None:
        for document in list(server.workspace.text_documents.values()):
            review(document.uri)

    server.on_new_patterns = review_all

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        # The first findings were marked by the file's name alone, and it may turn out to be no submission.
        if not review(uri := params.text_document.uri) and not server.solver_files.find(uri):
            server.relay.set_diagnostics(uri, [])

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: types.DidChangeTextDocumentParams) -> None:
        if submission := review(params.text_document.uri):
            live.edited(submission)
        if file := server.marked.find(params.text_document.uri):
            file.set_text(server.workspace.get_text_document(file.uri).source, params.text_document.version)
            file.changed()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        if submission := server.submissions.find(params.text_document.uri):
            submission.look_at_saved_file()
            live.saved(submission)
        workspaces.saved(params.text_document.uri)
        for file in server.marked:
            if file is not server.marked.find(params.text_document.uri):
                file.doubt_imports()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            if submission := server.submissions.find(change.uri):
                submission.look_at_saved_file()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.edits.forget(params.text_document.uri)
        workspaces.closed(params.text_document.uri)
        forget(params.text_document.uri)
        server.forget_marks(params.text_document.uri)

    @server.feature(types.SHUTDOWN)
    def shut_down(params: None) -> None:
        for submission in server.submissions:
            live.stop(submission)
