"""Make a structured result fit a size, so that it still follows its schema."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

Json = dict[str, Any]
# An agent passes these on, so each comes whole or not at all.
_UNCUT_KEYS = frozenset({"runLog", "file", "proof", "lemmas", "edits"})
_TEXT_LENGTHS = (16_000, 4000, 2000, 1000, 500, 300)
_LEAST_TEXT_LENGTH = 200
# Both sides of a comparison stay, however much else goes.
_LEAST_ITEMS = 2


class Fitted(NamedTuple):
    value: Json
    is_whole: bool


def size(value: object) -> int:
    """With blanks and escapes, so that no client's JSON is longer."""
    return len(json.dumps(value))


def fitted(views: Iterable[msgspec.Struct], room: int, room_if_cut: int) -> Fitted:
    """The first of `views` that fits once its long texts are cut, or else the last with shorter lists.

    The first view is the whole result, and `omitted` counts the items that each of its lists has lost.
    """
    values = map(msgspec.to_builtins, views)
    whole = view = next(values)
    if size(whole) <= room:
        return Fitted(whole, True)
    counts = _item_counts(whole)

    def counted(value: Json) -> Json:
        omitted = counts - _item_counts(value)
        return value | {"omitted": dict(omitted)} if omitted else value

    while True:
        # No cut of texts makes room for this many items.
        if _item_counts(view).total() < room:
            for length in _TEXT_LENGTHS:
                if size(value := counted(_with_texts_cut(view, length))) <= room_if_cut:
                    return Fitted(value, False)
        if (leaner := next(values, None)) is None:
            break
        view = leaner
    value, share = _with_texts_cut(view, _LEAST_TEXT_LENGTH), room_if_cut
    while (excess := size(counted(value)) - room_if_cut) > 0 and share > 0:
        value = _with_lists_cut(value, share)
        share -= min(excess, 200) + 20
    return Fitted(counted(value), False)


def _item_counts(value: object, path: str = "", counts: Counter[str] | None = None) -> Counter[str]:
    """How many items the lists at each path have, such as `openGoals.stuck`."""
    counts = Counter() if counts is None else counts
    if isinstance(value, dict):
        for key, each in value.items():
            _item_counts(each, f"{path}.{key}" if path else key, counts)
    elif isinstance(value, list | tuple):
        counts[path] += len(value)
        for each in value:
            _item_counts(each, path, counts)
    return counts


def _with_texts_cut(value: Any, length: int) -> Any:
    if isinstance(value, dict):
        return {key: it if key in _UNCUT_KEYS else _with_texts_cut(it, length) for key, it in value.items()}
    if isinstance(value, list | tuple):
        return [_with_texts_cut(it, length) for it in value]
    if isinstance(value, str) and len(value) > length:
        # A proof state ends with the goal itself, so the middle is what can go.
        return f"{value[: length // 2]} … {value[-(length // 2) :]}"
    return value


def _with_lists_cut(value: Any, room: int) -> Any:
    """Lists lose their ends. What is small stays whole, and the rest shares the room that is left."""
    if isinstance(value, dict):
        uncut = {
            key: it for key, it in value.items() if key in _UNCUT_KEYS or not isinstance(it, dict | list)
        }
        others = [key for key in value if key not in uncut]
        shared = _shared([value[key] for key in others], room - size(dict.fromkeys(others, 0) | uncut))
        return value | dict(zip(others, shared, strict=True))
    if not isinstance(value, list):
        return value
    kept = _beginning(value, room)
    return kept if len(kept) >= _LEAST_ITEMS else _beginning(_shared(value[:_LEAST_ITEMS], room - 4), room)


def _shared(values: list[Any], room: int) -> list[Any]:
    result = list(values)
    for done, index in enumerate(sorted(range(len(values)), key=lambda index: size(values[index]))):
        result[index] = _with_lists_cut(values[index], room // (len(values) - done))
        room -= size(result[index])
    return result


def _beginning(items: list[Any], room: int) -> list[Any]:
    for count, item in enumerate(items):
        if (room := room - size(item) - len(", ")) < 0:
            return items[:count]
    return items
