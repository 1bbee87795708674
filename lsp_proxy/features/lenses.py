"""Lenses on the definition: one that scores, or else the total and one for each family."""

from weakref import WeakKeyDictionary

from lsprotocol import types

from harness.profiles.challenge import TACTIC
from harness.render import wording
from harness.render.escaping import visible, word
from harness.scoring.report import Report
from harness.text.lines import Span
from lsp_proxy.features.holes import hole_lenses
from lsp_proxy.features.marks import mark_lenses
from lsp_proxy.features.refresh import Refreshed
from lsp_proxy.features.status import judge_warnings, part_title, stale_title
from lsp_proxy.server.positions import range_of
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_END_OF_LINE = 2**31
_WIDEST_ROW = 130
"""The characters that fit beside the Explorer in a VS Code window of 1280 px."""
_MOST_FAMILIES = 20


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
    of_marks = Refreshed(server, server.marked, "codeLens", mark_lenses, look=lambda lens: lens.command)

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
    again = "dmi.scoreAgain", f"Score again on {wording.goals_of(report)}"
    if submission.is_stale:
        return [command(stale_title(report), *again), *parts]
    details = (server.editor.report_command, "Show the report") if server.editor.report_command else again
    front = [
        command(report.headline, *again),
        *parts,
        *(command(it, *details) for it in judge_warnings(report)),
    ]
    goals = command(_goals_title(report), *details)
    room = _WIDEST_ROW - _width([it.title for it in (*front, goals)])
    return [*front, *(command(title, *details) for title in _family_titles(report, room)), goals]


def _goals_title(report: Report) -> str:
    """A score without its goals' name would be taken for that of the challenge's public set."""
    if it := report.estimate:
        return f"{report.goal_set}: {it.mean_unsolved:.1f} open per set, {it.low:.1f} to {it.high:.1f}"
    return f"{report.goal_set} (ours)" if report.generated else report.goal_set


def _family_titles(report: Report, room: int) -> list[str]:
    """Where not all fit, those with the most open goals are shown."""
    titles = {name: f"{word(name)} {it.closed}/{it.total}" for name, it in report.families.items()}
    by_need = sorted(titles, key=lambda name: report.families[name].closed - report.families[name].total)
    shown = list(titles.values())
    for count in reversed(range(1, min(len(titles), _MOST_FAMILIES))):
        if _width(shown) <= room:
            break
        shown = [titles[name] for name in titles if name in by_need[:count]] + [f"{len(titles) - count} more"]
    return shown


def _width(titles: list[str]) -> int:
    return sum(len(title) + len(" | ") for title in titles)
