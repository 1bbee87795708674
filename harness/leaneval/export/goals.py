"""A goal as a problem module, resolved by Lean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from harness.errors import UserError
from harness.goals.model import Goal, GoalSet
from harness.lean.protocol import ExportResolved, HoleText, ResolvedTheorem
from harness.leaneval.export.naming import folder_names, theorem_name
from harness.leaneval.export.preambles import Preambles, names_in
from harness.leaneval.export.resolver import Job, ask
from harness.toolchain import Lean

# Bare Lean, as the judge runs it, has this on; a workspace's lakefile turns it off.
JUDGE_OPTIONS = "set_option autoImplicit true\n\n"


@dataclass(frozen=True)
class Draft:
    goal: Goal
    goal_set: GoalSet
    folder: str
    theorem: str
    preambles: Preambles
    included: frozenset[int]

    @property
    def head(self) -> str:
        return JUDGE_OPTIONS + self.preambles.text(self.included)

    @property
    def widened(self) -> Self:
        return replace(self, included=self.preambles.all)

    @property
    def sig(self) -> str:
        return self.goal.sig.replace("\r\n", "\n").strip()

    @property
    def hole(self) -> HoleText:
        return HoleText(self.theorem, f"theorem {self.theorem} {self.sig} := by\n  sorry\n")


@dataclass(frozen=True)
class ResolvedGoal:
    draft: Draft
    hole: ResolvedTheorem
    preamble: ExportResolved


def drafts_of(goal_sets: Sequence[GoalSet], tactic: str) -> list[Draft]:
    """A draft for every goal, so that a goal's folder does not depend on which others are exported."""
    several = len(goal_sets) > 1
    ids = [f"seed{each.seed}_{goal.id}" if several else goal.id for each in goal_sets for goal in each.goals]
    folders = iter(folder_names(ids))
    # Words in strings count, because the tactic may make keywords of them.
    tactic_words = set(re.findall(r"\w+", tactic))
    drafts = []
    for goal_set in goal_sets:
        preambles = Preambles(goal_set.preambles)
        taken = tactic_words | names_in("\n".join(goal_set.preambles))
        for goal, folder in zip(goal_set.goals, folders, strict=False):
            mentioned = names_in(goal.sig)
            theorem = theorem_name(theorem_name(folder, mentioned), taken)
            included = preambles.needed(mentioned, goal.preamble)
            drafts.append(Draft(goal, goal_set, folder, theorem, preambles, included))
    return drafts


async def resolve(
    lean: Lean, drafts: Sequence[Draft], others: Sequence[Job]
) -> tuple[list[ResolvedGoal], list[ExportResolved]]:
    """The goals in order, and the answers to `others`, which share the first run of Lean.

    Which preambles a goal needs is a guess from its text. So Lean also states it below all of them, as the
    judge does, and it gets them all if that means something else. A name that Lean refuses is changed first.
    """
    guessed = _by_head(draft.widened for draft in drafts if draft.included != draft.preambles.all)
    whole = [Job(head, sigs=[draft.sig for draft in group]) for head, group in guessed.items()]
    resolved, failures, answers = await _attempt(lean, drafts, [*others, *whole])
    as_judged = {
        draft.folder: statement
        for group, answer in zip(guessed.values(), answers[len(others) :], strict=True)
        for draft, statement in zip(group, answer.statement_hashes, strict=True)
    }
    renamed = [replace(draft, theorem=f"{draft.theorem}_goal") for draft, _ in failures]
    if renamed:
        more, failures, _ = await _attempt(lean, renamed)
        resolved += more
    misread = [
        it.draft for it in resolved if as_judged.get(it.draft.folder) not in (None, it.hole.statement_hash)
    ]
    short = [*misread, *(draft for draft, _ in failures if draft.folder in as_judged)]
    if short:
        more, _, _ = await _attempt(lean, [draft.widened for draft in short])
        resolved += more
    by_folder = {each.draft.folder: each for each in resolved}
    for draft, error in failures:
        if draft.folder not in by_folder:
            raise UserError(
                f"Goal {draft.goal.id!r} does not elaborate; correct its sig or preamble. Lean says: {error}"
            )
    return [by_folder[draft.folder] for draft in drafts], answers[: len(others)]


def _by_head(drafts: Iterable[Draft]) -> dict[str, list[Draft]]:
    groups = defaultdict(list)
    for draft in drafts:
        groups[draft.head].append(draft)
    return groups


async def _attempt(
    lean: Lean, drafts: Iterable[Draft], others: Sequence[Job] = ()
) -> tuple[list[ResolvedGoal], list[tuple[Draft, str]], list[ExportResolved]]:
    groups = _by_head(drafts)
    jobs = [Job(head, [draft.hole for draft in group]) for head, group in groups.items()]
    answers = await ask(lean, [*jobs, *others])
    resolved = []
    failures = []
    for group, answer in zip(groups.values(), answers, strict=False):
        for draft, hole in zip(group, answer.holes, strict=True):
            if hole.resolved:
                resolved.append(ResolvedGoal(draft, hole.resolved, answer))
            else:
                failures.append((draft, hole.error or ""))
    return resolved, failures, answers[len(jobs) :]
