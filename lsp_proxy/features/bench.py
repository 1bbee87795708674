"""Try a tactic on the theorems of any open Lean file, and mark those that it closes."""

import itertools
from pathlib import Path
from typing import Any

import msgspec

from harness.attempts.additions import Additions, Helpers, has_copied_helpers
from harness.attempts.sources import as_lean_reads, read_lean
from harness.bench.plan import Plan
from harness.bench.report import BenchGoal
from harness.errors import UserError
from harness.profiles.challenge import SUBMISSION_FILE, TACTIC
from harness.rules import declares_tactic
from harness.service.offers import Offer, bench_text
from harness.text.lines import Lines, Replacement
from harness.text.phrases import one_line, plural
from lsp_proxy.features import lean_state
from lsp_proxy.features.marks import path_for, start_marking
from lsp_proxy.server.marked import Mark, MarkedFile
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.uris import path_of

_TRY = RunKind("Trying")
_LONGEST_LENS = 100


class Elsewhere(OnDocument):
    """A submission that the client knows, which another project's server may be following."""

    text: str | None = None


class OnTactic(OnDocument):
    tactic: str | None = None
    submission: Elsewhere | None = None
    helpers: str | None = msgspec.field(default=None, name="with")

    @property
    def chosen(self) -> str:
        return self.tactic if self.tactic and self.tactic.strip() else TACTIC


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.bench", OnTactic)
    async def bench(asked: OnTactic, call: Call) -> Any:
        helpers = helpers_for(server, asked)
        plan = Plan((asked.chosen,), Additions((helpers,) if helpers else ()), limits=server.settings.limits)
        file = start_marking(server, asked.uri, outlasts_typing=False)
        with lean_state.offering_install(server):
            return await _run(server, file, plan, call)


def _folders(server: DmiServer, uri: str) -> list[Path]:
    return [folder for folder in (path_for(server, uri).parent, server.editor.root) if folder]


def named_file(server: DmiServer, asked: OnTactic) -> Path | None:
    if not (named := asked.helpers):
        return None
    nearby = (folder / named for folder in _folders(server, asked.uri) if (folder / named).is_file())
    return path_of(named) or next(nearby, Path(named))


def helpers_for(server: DmiServer, asked: OnTactic) -> Helpers | None:
    """By default the user's submission, if the tactic needs that."""
    text = server.open_document(asked.uri).source
    if named := named_file(server, asked):
        return _helpers_in(server, named)
    # A copy of ours gives way to the submission's present text.
    has_its_own = declares_tactic(text) and not has_copied_helpers(text)
    if asked.helpers is not None or TACTIC not in asked.chosen or has_its_own:
        return None
    if given := asked.submission:
        file = path_of(given.uri)
        if given.text is not None:
            return Helpers(file.name if file else SUBMISSION_FILE, as_lean_reads(given.text))
        if file and file.is_file():
            return _helpers_in(server, file)
    for submission in reversed(list(server.submissions)):
        if declares_tactic(submission.text):
            name = submission.path.name if submission.path else SUBMISSION_FILE
            return Helpers(name, as_lean_reads(submission.text))
    # If there is none, an import may define it. If none does, Lean says so.
    files = (folder / SUBMISSION_FILE for folder in _folders(server, asked.uri))
    return next((_helpers_in(server, file) for file in files if file.is_file()), None)


def _helpers_in(server: DmiServer, file: Path) -> Helpers:
    typed = server.buffers().get(file.absolute())
    return Helpers(file.name, read_lean(file) if typed is None else as_lean_reads(typed))


async def _run(server: DmiServer, file: MarkedFile, plan: Plan, call: Call) -> Any:
    tactic, path = one_line(plan.unindented[0]), path_for(server, file.uri)
    with server.runs.start(_TRY, file, plan, tactic, Cause.COMMAND, call.progress_token) as run:
        lines, counter = file.lines, itertools.count(1)

        def on_goal(goal: BenchGoal) -> None:
            run.show(f"{plural(next(counter), 'theorem')} tried", goal.line, len(lines.lines))

        report, offers = await bench_text(run.text, path, plan, on_goal, server.attempts)
        if report.skipped and not report.goals:
            raise UserError(f"Nothing was tried. {report.skipped[0].message}")
        stale = bool(file.changes)
        if not stale:
            file.marks = [
                _mark(offer, lines, one_line(offer.proof) or tactic, plan.additions) for offer in offers
            ]
    skipped = report.skipped
    remarks = [f"`{tactic}` closes {report.union} of {plural(report.total, 'theorem')} in {path.name}."]
    remarks += [f"{len(skipped)} skipped, such as {skipped[0].id}: {skipped[0].message}"] if skipped else []
    remarks += ["The text has changed since, so none is marked."] if stale else []
    server.tell(" ".join(remarks))
    return msgspec.to_builtins(report) | {"stale": stale}


def _mark(offer: Offer, lines: Lines, tactic: str, additions: Additions) -> Mark:
    name, refused = lines.offsets(offer.name), f"closes this, but cannot go in. {offer.refusal}"
    copying = f", and copy {additions.name} into this file" if offer.copies_helpers else ""
    return Mark(
        declaration=lines.offsets(offer.declaration),
        subject=name,
        place=name,
        code="bench-closes",
        message=f"`{tactic}` {'closes this.' if offer.edits else refused}",
        lens=f"✓ {tactic} closes this: use it"
        if offer.edits
        else one_line(f"{tactic} {refused}", _LONGEST_LENS),
        action=f"Prove {lines.text[slice(*name)]} by `{tactic}`{copying}",
        edits=tuple(Replacement(*lines.offsets(it.span), it.new_text) for it in offer.edits),
        declares=offer.declares,
    )
