"""Let commands share groups of options, which Typer has no way to say."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any


def with_groups_expanded(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the fields of each dataclass parameter as options, and `command` gets the dataclass."""
    groups: dict[str, Any] = {}
    expanded: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        if isinstance(parameter.annotation, type) and dataclasses.is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
            expanded += inspect.signature(parameter.annotation).parameters.values()
        else:
            expanded.append(parameter)

    @functools.wraps(command)
    def run(**given: Any) -> None:
        built = {
            name: group(**{field.name: given.pop(field.name) for field in dataclasses.fields(group)})
            for name, group in groups.items()
        }
        command(**given, **built)

    signature = inspect.Signature([it.replace(kind=it.KEYWORD_ONLY) for it in expanded])
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {it.name: it.annotation for it in expanded}
    return run
