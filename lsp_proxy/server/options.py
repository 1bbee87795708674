"""What the user can choose: the settings, and the goals that a command runs."""

import os
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.profiles.challenge import SUBMISSION_FILE
from harness.prove.plan import DEFAULT_SECONDS
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, DEFAULT_MEMORY_MB, Limits
from harness.scoring.task import Task
from harness.service.inputs import choose_goals
from lsp_proxy.server.patterns import matches

_Shape = TypeVar("_Shape")


class Goals(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    seed: int | None = None
    seeds: str | int | tuple[int, int] | None = None
    count: int | None = None
    tier: str | None = None
    problems: str | None = None

    @staticmethod
    def of(selection: Selection) -> "Goals":
        return Goals(**{name: getattr(selection, name) for name in Goals.__struct_fields__})

    def chosen(self) -> "Goals | None":
        """Just the choice of goals, or None if none was made."""
        goals = Goals(**{name: getattr(self, name) for name in Goals.__struct_fields__})
        return None if goals == Goals() else goals

    def selection(self, folders: list[Path], task: Task | None) -> Selection:
        """A relative path is looked for in `folders`, in order."""
        problems = None
        if self.problems == "":
            raise UserError("The path of the problems file is empty.")
        if self.problems:
            path = Path(os.path.expanduser(self.problems))  # noqa: PTH111
            places = [folder / path for folder in folders] or [path]
            problems = next(filter(os.path.exists, places), places[0])
        seeds = "-".join(map(str, self.seeds)) if isinstance(self.seeds, tuple) else self.seeds
        return choose_goals(
            task, problems, self.seed, None if seeds is None else str(seeds), self.count, self.tier
        )


class OnDocument(msgspec.Struct, forbid_unknown_fields=True):
    """The argument of a command, which adds its own fields in a subclass."""

    uri: str


class OnGoals(Goals, frozen=True, kw_only=True):
    uri: str


class Settings(msgspec.Struct, frozen=True, rename="camel"):
    submission_patterns: tuple[str, ...] = ()
    score_on_save: bool = True
    score_while_typing: bool = False
    explain_after_score: bool = True
    goal_timeout: Annotated[float, msgspec.Meta(gt=0)] = DEFAULT_GOAL_SECONDS
    prove_timeout: Annotated[float, msgspec.Meta(gt=0)] = DEFAULT_SECONDS
    memory_limit_mb: Annotated[int, msgspec.Meta(gt=0)] = DEFAULT_MEMORY_MB
    goals: Goals = Goals()

    @property
    def limits(self) -> Limits:
        return Limits(goal_seconds=self.goal_timeout, memory_mb=self.memory_limit_mb)

    def names_as_submission(self, path: Path | None) -> bool:
        if path is None:
            return False
        return path.name == SUBMISSION_FILE or any(matches(path, it) for it in self.submission_patterns)

    def updated(self, values: dict[str, Any]) -> tuple["Settings", list[str]]:
        """With a complaint for each value that was refused. A null restores the default."""
        changes, complaints = {}, []
        for field in msgspec.structs.fields(Settings):
            if (value := values.get(field.encode_name, ...)) is ...:
                continue
            try:
                # Lua writes an empty list and an empty object alike.
                changes[field.name] = field.default if value in (None, [], {}) else parsed(value, field.type)
            except UserError as error:
                complaints.append(f"The setting {field.encode_name} was ignored. {error}")
        return msgspec.structs.replace(self, **changes), complaints


def parsed(value: Any, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(value, shape)
    except ValueError as error:
        raise UserError(f"{str(error).replace('`$.', '`')}.") from None
