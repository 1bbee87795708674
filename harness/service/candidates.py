"""Score several candidate tactics on the same goals."""

import dataclasses
import textwrap
from collections import Counter
from collections.abc import Sequence

import msgspec

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.profiles.challenge import TACTIC
from harness.rules import Finding, declares_tactic
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.request import OnProgress
from harness.scoring.scorer import Scorer
from harness.scoring.validity import InvalidSubmissionError
from harness.service.part import WHOLE, Part

MAX_CANDIDATES = 50


class Candidate(msgspec.Struct, kw_only=True):
    tactic: str
    solved: int = 0
    error: str | None = None
    """Why the rules or Lean refuse it, or why the judge would count fewer goals."""
    heartbeats: int = 0
    only: list[str] = msgspec.field(default_factory=list)
    """The goals that no other candidate closes."""


class Candidates(msgspec.Struct, kw_only=True, rename="camel"):
    goal_set: str
    total: int
    union: int
    """How many goals at least one candidate closes."""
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
    limits: Limits = DEFAULT_LIMITS,
    on_progress: OnProgress | None = None,
    part: Part = WHOLE,
) -> Candidates:
    """`helpers` are macros and lemmas that every candidate may use."""
    if not 0 < len(tactics) <= MAX_CANDIDATES:
        raise UserError(f"Give from 1 to {MAX_CANDIDATES} tactics, not {len(tactics)}.")
    # Bad goals fail the whole call, even if every candidate is broken.
    goals = await scorer.prepare(as_submission("skip"), selection, part=part)
    total = len(goals.only) if goals.only else sum(len(it.goals) for it in goals.goal_sets)
    candidates = []
    for number, tactic in enumerate(tactics, 1):
        try:
            request = await scorer.prepare(
                as_submission(tactic, helpers), selection, limits=limits, on_progress=on_progress, part=part
            )
        except InvalidSubmissionError as refusal:
            candidates.append(Candidate(tactic=tactic, error=_error(refusal.result.findings)))
            continue
        report = await scorer.engine.score(
            dataclasses.replace(request, stage=f"Tactic {number} of {len(tactics)}")
        )
        candidates.append(
            Candidate(
                tactic=tactic,
                solved=report.solved,
                error=_error(report.findings),
                heartbeats=report.heartbeats,
                only=report.closed,
            )
        )
    closers = Counter(name for it in candidates for name in it.only)
    for it in candidates:
        it.only = [name for name in it.only if closers[name] == 1]
    return Candidates(goal_set=goals.label, total=total, union=len(closers), tactics=candidates)


def _error(findings: Sequence[Finding]) -> str | None:
    serious = (it for it in findings if it.severity == "error" or it.code == "lean-error")
    return next((f"[{it.code}] {it.message}" for it in serious), None)
