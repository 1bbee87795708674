"""The challenge's problems file: `{"seed": 1, "problems": [...]}`, or the bare list."""

from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.goals.generator import GENERATOR_VERSION
from harness.goals.inference import infer_family
from harness.goals.model import Goal, GoalSet

MAX_FILE_BYTES = 32 * 2**20
MAX_GOALS = 20_000


class _Problem(msgspec.Struct):
    id: str | int | float
    sig: str
    preamble: str | None = None
    hard: bool | None = None
    family: str | None = None
    shape: str | None = None


def encode_problems(goal_set: GoalSet) -> bytes:
    problems = [
        {"id": goal.id}
        | ({} if goal.family_inferred else {"family": goal.family})
        | ({"shape": goal.shape} if goal.shape else {})
        | {"hard": goal.hard, "sig": goal.sig}
        | ({"preamble": goal.preamble} if goal.preamble else {})
        for goal in goal_set.goals
    ]
    origin = {"tier": goal_set.tier, "generatorVersion": GENERATOR_VERSION} if goal_set.tier else {}
    document = {"seed": goal_set.seed, **origin, "problems": problems}
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"


def read_problems(path: Path) -> GoalSet:
    document = msgspec.json.decode(path.read_text("utf-8-sig"))
    entries = document["problems"] if isinstance(document, dict) else document
    problems = msgspec.convert(entries, list[_Problem])
    if not problems:
        raise UserError(f"{path} has no goals.")
    return GoalSet(
        goals=tuple(
            Goal(
                id=str(p.id),
                sig=p.sig,
                preamble=p.preamble or "",
                hard=bool(p.hard),
                family=p.family or infer_family(p.sig, p.preamble or ""),
                family_inferred=not p.family,
                shape=p.shape,
            )
            for p in problems
        )
    )
