"""The challenge's problems file: `{"seed": 1, "problems": [...]}`, the bare list, or one goal a line."""

import json
import re
import reprlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.goals.generator import GENERATOR_VERSION, TIERS
from harness.goals.inference import identifying_names, infer_family
from harness.goals.mistakes import declares_notation, has_import, surplus_in
from harness.goals.model import Goal, GoalSet
from harness.text.files import read_bytes
from harness.text.lexer import blank, regions

MAX_GOALS = 20_000

_PASTED_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_NOT_BLANK = re.compile(r"\S")
_ROW_KEYS = frozenset(["id", "sig", "formal_statement"])
_FIELDS: dict[str, tuple[object, str]] = {
    "id": (str | int | float, "text or a number"),
    "sig": (str, "text: the binders, a colon and the statement"),
    "preamble": (str, "text"),
    "hard": (bool, "true or false"),
    "family": (str | int, "text"),
}
"""The type of each key that we read, and its name in messages."""


class _Fault(Exception):
    """What is wrong with a file; `read_problems` adds which file."""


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


def read_problems(path: Path, *, allow_imports: bool = False) -> GoalSet:
    """`allow_imports` is for callers that give each preamble a file of its own, as the judge does not."""
    try:
        document = _load(path)
        header = document if isinstance(document, dict) else {"problems": document}
        goals = _goals(_entries(header))
        if not allow_imports:
            _refuse_imports(goals)
        _refuse_whole_theorems(goals)
    except _Fault as fault:
        raise UserError(f"{path}: {fault}") from None
    seed, tier = header.get("seed"), header.get("tier")
    ours = tier in TIERS and header.get("generatorVersion") == GENERATOR_VERSION
    return GoalSet(goals=goals, seed=seed if type(seed) is int else None, tier=str(tier) if ours else None)


def _load(path: Path) -> object:
    content = read_bytes(path)
    if not content.strip():
        raise _Fault("the file is empty. `dmi-lean generate` writes a problems file.")
    try:
        return _parse(content)
    except json.JSONDecodeError as error:
        found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
        raise _Fault(
            f"not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}; found "
            f"{_shown(found) if found else 'no more'}). JSON has no comments, code fences or trailing commas."
        ) from None
    except UnicodeDecodeError:
        raise _Fault("not UTF-8 text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise _Fault("the JSON is nested too deeply, or has a number of thousands of digits.") from None


def _parse(content: bytes) -> object:
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or not _is_row(json.loads(error.doc[: error.pos])):
            raise
        return list(islice(_rows(error.doc), MAX_GOALS + 1))
    return [document] if _is_row(document) else document


def _is_row(value: object) -> bool:
    """Whether this is one goal of a JSON Lines file, and not a whole problems file."""
    return isinstance(value, dict) and "problems" not in value and not _ROW_KEYS.isdisjoint(value)


def _rows(text: str) -> Iterator[object]:
    decoder, position = json.JSONDecoder(), 0
    while start := _NOT_BLANK.search(text, position):
        row, position = decoder.raw_decode(text, start.start())
        yield row


def _entries(header: dict[str, object]) -> list[object]:
    entries = header.get("problems")
    if not isinstance(entries, list):
        raise _Fault('expected a list of goals, on its own or as {"problems": [...]}.')
    if not entries:
        raise _Fault("the list of goals is empty, so there is nothing to score.")
    if len(entries) > MAX_GOALS:
        raise _Fault(f"a problems file has at most {MAX_GOALS} goals, and this has more. Split it.")
    return entries


def _goals(entries: list[object]) -> tuple[Goal, ...]:
    goals = []
    places: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for place, entry in enumerate(entries, 1):
        goal = _goal(entry, place, spellings)
        if (first := places.setdefault(goal.id, place)) != place:
            raise _Fault(
                f"duplicate id {_shown(goal.id)}: goals {first} and {place} both have it. Rename one."
            )
        goals.append(goal)
    return _with_families(goals) if any(goal.family_inferred for goal in goals) else tuple(goals)


def _goal(entry: object, place: int, spellings: dict[str, str]) -> Goal:
    """`spellings` has each preamble so far, as it was first written."""
    if not isinstance(entry, dict):
        raise _Fault(f'goal {place} must be an object with "id" and "sig", not {_shown(entry)}.')
    if "sig" not in entry and ("formal_statement" in entry or entry.keys() >= {"name", "header"}):
        raise _Fault(
            f'goal {place} is a row of a data set, with no "sig" for the challenge\'s judge. '
            "`dmi-lean bench` runs tactics on rows with `name`, `header` and `formal_statement`."
        )
    given = {key: entry[key] for key in _FIELDS if not _is_blank(entry.get(key))}
    named = f"goal {_shown(given['id'])} (number {place})" if "id" in given else f"goal {place}"
    for key in ("id", "sig"):
        if key not in given:
            raise _Fault(f'{named} has no "{key}". Add it, as {_FIELDS[key][1]}.')
    for key, value in given.items():
        type_, wording = _FIELDS[key]
        try:
            given[key] = msgspec.convert(value, type_, strict=key != "hard")
            str(value).encode()
        except msgspec.ValidationError:
            raise _Fault(f'"{key}" of {named} is {_shown(value)}, but must be {wording}.') from None
        except UnicodeEncodeError:
            raise _Fault(
                f'"{key}" of {named} has half of a \\u surrogate pair. Complete or remove it.'
            ) from None
    # `shape` is our own key: another file may mean something else by it, and is not at fault.
    shape = entry.get("shape")
    # Lean itself reads CRLF as a line feed, so only the other changes can part us from the judge.
    written = given["sig"], preamble if isinstance(preamble := entry.get("preamble"), str) else ""
    cleaned = any(_as_lean_reads(text) != text.replace("\r\n", "\n") for text in written)
    # The judge would write a preamble twice if two goals gave it with different line ends.
    own = _as_lean_reads(given.get("preamble", ""))
    repeated = bool(own) and spellings.setdefault(own, written[1]) != written[1]
    return Goal(
        id=str(given["id"]),
        sig=_as_lean_reads(given["sig"]),
        preamble=own,
        hard=given.get("hard", False),
        family=str(given.get("family", "")).strip(),
        family_inferred="family" not in given,
        shape=shape if isinstance(shape, str) and shape.isprintable() else None,
        as_written=written if cleaned or repeated else None,
    )


def _refuse_imports(goals: Sequence[Goal]) -> None:
    importing = set(filter(has_import, {text for goal in goals for text in (goal.preamble, goal.sig)}))
    for goal in goals:
        if goal.preamble in importing or goal.sig in importing:
            raise _Fault(
                f"goal {_shown(goal.id)} has an `import`, and the challenge has no imports: its "
                "goals use core Lean only. Remove it, or use `dmi-lean bench`, which takes imports."
            )


def _refuse_whole_theorems(goals: Sequence[Goal]) -> None:
    own_notation = any(map(declares_notation, {goal.preamble for goal in goals}))
    for goal in goals:
        if surplus := surplus_in(goal.sig, own_notation=own_notation):
            raise _Fault(
                f'"sig" of goal {_shown(goal.id)} must be only binders, a colon and the statement, since the '
                f"judge writes the theorem around it. Drop {' and '.join(surplus)}."
            )


def _with_families(goals: list[Goal]) -> tuple[Goal, ...]:
    defined = identifying_names({goal.preamble for goal in goals})
    return tuple(
        msgspec.structs.replace(goal, family=infer_family(goal.sig, defined))
        if goal.family_inferred
        else goal
        for goal in goals
    )


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _as_lean_reads(source: str) -> str:
    """Line ends as Lean takes them from a file, and plain spaces in code for those that pasting leaves."""
    source = source.replace("\r\n", "\n")
    if not _PASTED_SPACE.search(source):
        return source
    code = blank(source, regions(source))
    return _PASTED_SPACE.sub(lambda space: " " if code[space.start()] == space[0] else space[0], source)


def _shown(value: object) -> str:
    """Short, and with control characters escaped."""
    shortener = reprlib.Repr()
    shortener.maxstring = 80
    return shortener.repr(value)
