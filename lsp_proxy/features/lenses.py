"""Lenses on the definition: one that scores, or else the total and one for each family."""

from weakref import WeakKeyDictionary

from lsprotocol import types

from harness.rules.findings import Span
from lsp_proxy.features.refresh import refresh_on_change
from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission

_DEFAULT_GOALS = "seed 1"
_END_OF_LINE = 2**31


def register(server: DmiServer) -> None:
    # Where the name last stood, so that the text does not jump during a half-typed edit.
    anchors: WeakKeyDictionary[Submission, types.Range] = WeakKeyDictionary()

    def lenses_of(submission: Submission) -> list[types.CodeLens]:
        if submission.tactic:
            anchors[submission] = submission.tactic
        if (anchor := anchors.get(submission)) is None:
            return []
        line = min(anchor.start.line, submission.text.count("\n")) + 1
        # Neovim orders a line's lenses by their first column, and shuffles those that share one.
        return [
            types.CodeLens(submission.lines.range(Span(line, column, line, _END_OF_LINE)), command)
            for column, command in enumerate(_commands(server, submission), 1)
        ]

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
        submission = server.find(params.text_document.uri)
        return lenses_of(submission) if submission else []

    refresh_on_change(server, "codeLens", lambda submission: [lens.command for lens in lenses_of(submission)])


def _commands(server: DmiServer, submission: Submission) -> list[types.Command]:
    def command(title: str, name: str, tooltip: str) -> types.Command:
        return types.Command(title=title, command=name, tooltip=tooltip, arguments=[{"uri": submission.uri}])

    if submission.scored is None:
        return [command("Score dmi_auto", "dmi.score", "Run the tactic on a set of goals")]
    report = submission.scored.result
    mark = " (stale)" if submission.is_stale else ""
    again = "dmi.scoreAgain", f"Score again on {report.goal_set}"
    details = (server.editor.report_command, "Show the report") if server.editor.report_command else again
    titles = [f"{family} {tally.closed}/{tally.total}" for family, tally in report.families.items()]
    if estimate := report.estimate:
        interval = f"{estimate.low:.1f} to {estimate.high:.1f}"
        titles.append(f"{report.goal_set}: {estimate.mean_unsolved:.1f} open per set, {interval}")
    elif report.goal_set != _DEFAULT_GOALS:
        titles.append(report.goal_set)
    return [command(report.headline + mark, *again), *(command(title + mark, *details) for title in titles)]
