"""Lenses on the definition: one that scores, or else the total and one for each family."""

from weakref import WeakKeyDictionary

from lsprotocol import types

from harness.profiles.challenge import TACTIC
from harness.render import wording
from harness.render.escaping import visible, word
from harness.text.lines import Span
from lsp_proxy.features.bench import mark_lenses
from lsp_proxy.features.holes import hole_lenses
from lsp_proxy.features.refresh import Refreshed
from lsp_proxy.features.status import judge_warnings, part_title
from lsp_proxy.server.positions import range_of
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_END_OF_LINE = 2**31


def register(server: DmiServer) -> None:
    # Where the name last stood, so that the text does not jump during a half-typed edit.
    anchors: WeakKeyDictionary[OpenSubmission, types.Range] = WeakKeyDictionary()

    def lenses_of(submission: OpenSubmission) -> list[types.CodeLens]:
        if submission.tactic:
            anchors[submission] = submission.tactic
        if (anchor := anchors.get(submission)) is None:
            return []
        line = min(anchor.start.line, submission.text.count("\n")) + 1
        # Neovim orders a line's lenses by their first column, and shuffles those that share one.
        return [
            types.CodeLens(range_of(submission.lines, Span(line, column, line, _END_OF_LINE)), command)
            for column, command in enumerate(_commands(server, submission), 1)
        ]

    refreshed = Refreshed(server, server.submissions, "codeLens", lenses_of, look=lambda lens: lens.command)
    of_holes = Refreshed(server, server.solver_files, "codeLens", hole_lenses, look=lambda lens: lens.command)
    of_marks = Refreshed(server, server.benched, "codeLens", mark_lenses, look=lambda lens: lens.command)

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
        return [lens for it in (refreshed, of_holes, of_marks) for lens in it.fetch(params.text_document.uri)]


def _commands(server: DmiServer, submission: OpenSubmission) -> list[types.Command]:
    def command(title: str, name: str, tooltip: str) -> types.Command:
        arguments = [{"uri": submission.uri}]
        return types.Command(
            title=visible(title), command=name, tooltip=visible(tooltip), arguments=arguments
        )

    part = submission.current_part
    parts = [command(part_title(part), "dmi.scoreAgain", "Score on all the goals")] if part else []
    if forecast := server.runs.forecast(submission):
        return [command(forecast, "dmi.cancel", "Expected from the last run. Click to stop the real one.")]
    if submission.scored is None:
        return [command(f"Score {TACTIC}", "dmi.score", "Run the tactic on a set of goals"), *parts]
    report = submission.scored.value
    mark = " (stale)" if submission.is_stale else ""
    again = "dmi.scoreAgain", f"Score again on {wording.goals_of(report)}"
    details = (server.editor.report_command, "Show the report") if server.editor.report_command else again
    titles = judge_warnings(report)
    titles += [f"{word(family)} {tally.closed}/{tally.total}" for family, tally in report.families.items()]
    if estimate := report.estimate:
        interval = f"{estimate.low:.1f} to {estimate.high:.1f}"
        titles.append(f"{report.goal_set}: {estimate.mean_unsolved:.1f} open per set, {interval}")
    else:
        # A score without its goals' name would be taken for that of the challenge's public set.
        titles.append(wording.goals_of(report))
    total = command(report.headline + mark, *again)
    return [total, *parts, *(command(title + mark, *details) for title in titles)]
