"""Score several candidate tactics on the same goals."""

import dataclasses
import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.profiles.challenge import TACTIC
from harness.rules import Finding, declares_tactic
from harness.scoring.choice import goals_by_name
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.report import Report
from harness.scoring.request import OnProgress, ScoreRequest
from harness.scoring.scorer import Scorer
from harness.scoring.validity import InvalidSubmissionError
from harness.service.inputs import Submission
from harness.service.part import WHOLE, Part

MAX_CANDIDATES = 50
_TACTIC_NAME = re.compile(rf"\b{TACTIC}\b")
# As long as the name that it replaces, since columns have a meaning in Lean.
_PRESENT_TACTIC = "dmi_prev"


class Candidate(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    number: int
    """Its place among those given, from 1."""
    tactic: str
    solved: int
    error: str | None
    """Why the judge would count fewer goals, or why the rules or Lean refuse it."""
    reason: str = ""
    """Without an error: a name that Lean does not know or, if it closes nothing, what Lean mostly says."""
    judge_counts_fewer: bool = False
    heartbeats: int
    only: list[str]
    """The goals that no other candidate closes."""


class Candidates(msgspec.Struct, kw_only=True, rename="camel"):
    goal_set: str
    total: int
    union: int
    """How many goals at least one candidate closes."""
    unclosed: list[str]
    """The other goals."""
    tactics: list[Candidate]


def as_submission(tactic: str, helpers: str = "") -> str:
    """A tactic block becomes the body of the macro. A text that declares the macro is left as it is."""
    above = f"{helpers}\n" if helpers else ""
    if declares_tactic(tactic):
        return above + tactic
    block = textwrap.indent(textwrap.dedent(tactic.removeprefix("\ufeff")), "  ")
    return f'{above}macro "{TACTIC}" : tactic => `(tactic| (\n{block}\n))\n'


async def try_tactics(
    scorer: Scorer,
    tactics: Sequence[str],
    selection: Selection,
    *,
    helpers: str = "",
    submission: Submission | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_progress: OnProgress | None = None,
    part: Part = WHOLE,
) -> Candidates:
    """`helpers` are macros and lemmas that every candidate may use.

    `part.only_open` goes by the history of `submission`, and a block that needs its text is tried below it.
    """
    if not 0 < len(tactics) <= MAX_CANDIDATES:
        raise UserError(f"Give from 1 to {MAX_CANDIDATES} tactics, not {len(tactics)}.")

    async def prepare(text: str) -> ScoreRequest:
        path = submission.path if submission else None
        return await scorer.prepare(
            text, selection, limits=limits, on_progress=on_progress, submission=path, part=part
        )

    async def score(text: str, number: int) -> Report:
        stage = f"Tactic {number} of {len(tactics)}"
        return await scorer.engine.score(dataclasses.replace(await prepare(text), stage=stage))

    async def score_in_place(tactic: str, number: int) -> Report:
        if submission is None or declares_tactic(tactic):
            return await score(as_submission(tactic, helpers), number)
        block, above = (
            _TACTIC_NAME.sub(_PRESENT_TACTIC, it) for it in (tactic, f"{submission.text}\n{helpers}")
        )
        if block != tactic:
            return await score(as_submission(block, above), number)
        # A large submission takes seconds to read, and a broken one should not cost every candidate.
        alone = await score(as_submission(tactic, helpers), number)
        if any(it.code in ("lean-error", "unknown-name") for it in alone.findings):
            with suppress(InvalidSubmissionError):
                return await score(as_submission(tactic, above), number)
        return alone

    # Bad goals fail the whole call, even if every candidate is broken.
    goals = await prepare(as_submission("skip"))
    names = goals_by_name(goals.goal_sets, name_seeds=goals.name_seeds)
    chosen = [name for name in names if goals.only is None or name in goals.only]
    candidates = []
    for number, tactic in enumerate(tactics, 1):
        try:
            candidates.append(_scored(number, tactic, await score_in_place(tactic, number)))
        except InvalidSubmissionError as refusal:
            error = _error(refusal.result.findings)
            candidates.append(
                Candidate(number=number, tactic=tactic, solved=0, error=error, heartbeats=0, only=[])
            )
    closers = Counter(name for it in candidates for name in it.only)
    for it in candidates:
        it.only = [name for name in it.only if closers[name] == 1]
    unclosed = [name for name in chosen if name not in closers]
    return Candidates(
        goal_set=goals.label, total=len(chosen), union=len(closers), unclosed=unclosed, tactics=candidates
    )


def _scored(number: int, tactic: str, report: Report) -> Candidate:
    error = _error([*report.judge_errors, *report.findings])
    return Candidate(
        number=number,
        tactic=tactic,
        solved=report.solved,
        error=error,
        reason="" if error else _reason(report),
        judge_counts_fewer=bool(report.judge_errors),
        heartbeats=report.heartbeats,
        only=report.closed,
    )


def _error(findings: Sequence[Finding]) -> str | None:
    serious = (it for it in findings if it.severity == "error" or it.code == "lean-error")
    return next((f"[{it.code}] {it.message}" for it in serious), None)


def _reason(report: Report) -> str:
    if unknown := [it.message for it in report.findings if it.code == "unknown-name"]:
        return unknown[0]
    if report.solved:
        return ""
    [(said, count)] = Counter(goal.message.partition("\n")[0] for goal in report.goals).most_common(1)
    return f"On {count} of {report.total} goals: {said}"
