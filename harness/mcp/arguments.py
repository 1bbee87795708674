"""The arguments that several tools share, and what they stand for."""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from harness.errors import UserError
from harness.goals.generator import TIERS
from harness.goals.selection import Selection
from harness.mcp.answer import DEFAULT_BYTES, MOST_BYTES
from harness.mcp.fitting import Json
from harness.mcp.next_step import NextStep, advice, call_of
from harness.mcp.session import Call
from harness.rules import check
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, Limits
from harness.scoring.task import Task
from harness.scoring.validity import require_valid
from harness.service.inputs import Submission, choose_goals, submission_at
from harness.service.part import Part

Source = Annotated[str | None, Meta(description="The submission's text. Give this or `path`.")]
SubmissionPath = Annotated[
    str | None, Meta(description="Its file, or a task folder, whose public set is then the default goals.")
]
Problems = Annotated[str | None, Meta(description="A problems file, or a task folder for its public set.")]
Seeds = Annotated[
    str | None, Meta(description='A range such as "1-5": a set for each seed, and an estimate.')
]
GoalTimeout = Annotated[float, Meta(description="Seconds after which a goal is stopped.")]

SUBMISSION = ("source", "path")
GOAL_SET = ("problems", "seed", "seeds", "count", "tier")


class Arguments(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    max_bytes: Annotated[int, Meta(description="Raise it for a longer answer.")] = DEFAULT_BYTES

    @property
    def answer_bytes(self) -> int:
        return min(max(self.max_bytes, DEFAULT_BYTES), MOST_BYTES)

    def longer(self, tool: str, why: str, max_bytes: int) -> NextStep:
        """This call again, for a longer answer."""
        if self.answer_bytes == MOST_BYTES:
            return advice("This answer was cut, and none is longer. Ask about less at once.")
        return call_of(tool, why, self.given(), max_bytes=min(max_bytes, MOST_BYTES))

    def given(self, *names: str) -> Json:
        """Those of these arguments, or of all, that the agent gave."""
        given = msgspec.to_builtins(self)
        return {name: given[name] for name in names or given if name in given}


class TextOrPath(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    source: Source = None
    path: SubmissionPath = None


class CheckArguments(Arguments, kw_only=True):
    source: Source = None
    path: SubmissionPath = None
    problems: Problems = None


class GoalArguments(Arguments, kw_only=True):
    problems: Problems = None
    seed: Annotated[
        int | None, Meta(description="A generated set; default 1. No seed is the challenge's public set.")
    ] = None
    seeds: Seeds = None
    count: Annotated[int | None, Meta(description="Goals in a generated set.")] = None
    tier: Annotated[str | None, Meta(extra_json_schema={"enum": list(TIERS)})] = None
    goals: Annotated[tuple[str, ...], Meta(description="Only these goal ids.")] = ()
    families: Annotated[tuple[str, ...], Meta(description="Only these families, besides `goals`.")] = ()

    def selection(self, task: Task | None = None) -> Selection:
        return choose_goals(task, optional_path(self.problems), self.seed, self.seeds, self.count, self.tier)


class RunArguments(GoalArguments, kw_only=True):
    only_open: Annotated[bool, Meta(description="Only the goals that the last whole score left open.")] = (
        False
    )
    goal_timeout: GoalTimeout = DEFAULT_GOAL_SECONDS

    async def run(self, call: Call, task: Task | None = None) -> "Run":
        """Everything is checked here, before Lean is looked for."""
        selection = self.selection(task)
        goals_key = await asyncio.to_thread(selection.key)
        part = Part(self.goals, self.families, self.only_open, call.session.closed_before(goals_key))
        return Run(selection, goals_key, part, Limits(self.goal_timeout))

    def whole_run(self) -> Json:
        """The given arguments that name the submission, its goal set and its limit."""
        return self.given(*SUBMISSION, *GOAL_SET, "goal_timeout")


class ScoreArguments(RunArguments, kw_only=True):
    source: Source = None
    path: SubmissionPath = None


@dataclass(frozen=True)
class Run:
    selection: Selection
    goals_key: str
    part: Part
    limits: Limits


def path_from(text: str) -> Path:
    if not text or "\0" in text:
        raise UserError(f"{text!r} is not a path.")
    # `Path.expanduser` raises for an unknown user, where this leaves the name as it is.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def optional_path(text: str | None) -> Path | None:
    return None if text is None else path_from(text)


_NamesSubmission = TextOrPath | CheckArguments | ScoreArguments


async def submission_from(given: _NamesSubmission, name: str = "source") -> Submission:
    if given.source is not None and given.path is None:
        return Submission(given.source, name)
    if given.path is not None and given.source is None:
        return await asyncio.to_thread(submission_at, path_from(given.path))
    raise UserError("Give the submission as either `source`, its text, or `path`, its file or task folder.")


async def valid_submission(given: _NamesSubmission, name: str = "source") -> Submission:
    submission = await submission_from(given, name)
    require_valid(await asyncio.to_thread(check, submission.text))
    return submission
