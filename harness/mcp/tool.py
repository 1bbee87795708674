"""What a tool is: a function from typed arguments to an answer. Its schemas come from its annotations."""

import inspect
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, get_args

import msgspec
from mcp import types

from harness.errors import UserError
from harness.mcp.answer import Answer, CommonKeys
from harness.mcp.arguments import Arguments
from harness.mcp.fitting import Json
from harness.mcp.session import Call

Tool = Callable[[Any, Call], Awaitable[Answer[Any]]]
"""Its docstring is its description."""


def described(name: str, tool: Tool) -> types.Tool:
    [result_type] = get_args(inspect.get_annotations(tool)["return"])
    output = _schema(result_type)
    output["properties"] |= _schema(CommonKeys)["properties"]
    return types.Tool(
        name=name,
        description=" ".join((tool.__doc__ or "").split()),
        input_schema=_plain(_schema(_arguments_type(tool))),
        output_schema=output,
        # No tool changes the user's files. A score is added to our own history.
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
    )


def arguments_for(tool: Tool, given: Json) -> Arguments:
    kind = _arguments_type(tool)
    try:
        return msgspec.convert(_as_meant(given, _plain(_schema(kind))), kind, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(
            f"Bad arguments: {error}.\nThis tool takes {', '.join(kind.__struct_fields__)}."
        ) from None


def _arguments_type(tool: Tool) -> type[Arguments]:
    kind: type[Arguments] = inspect.get_annotations(tool)["arguments"]
    return kind


def _as_meant(value: Any, schema: Json) -> Any:
    """Clients send JSON as text, one item for a list, and null or "" for what they leave out."""
    kind = schema.get("type")
    if kind == "string":
        return str(value) if type(value) is int else value
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            parsed = json.loads(value, strict=False)
            # A lone item may look like JSON, as the id `7` does.
            value = parsed if kind != "array" or isinstance(parsed, list | None) else value
    if kind == "array" and value is not None:
        return [_as_meant(it, schema["items"]) for it in (value if isinstance(value, list) else [value])]
    if kind == "object" and isinstance(value, dict):
        meant = {
            key: _as_meant(it, schema["properties"].get(key, {})) for key, it in value.items() if it != ""
        }
        return {key: it for key, it in meant.items() if it is not None}
    return value


def _plain(schema: Json) -> Json:
    """One `type` for each parameter. Given a choice of types, clients take it for text, or drop the tool."""
    [chosen] = [it for it in schema.get("anyOf", [{}]) if it.get("type") != "null"]
    plain = {key: it for key, it in (chosen | schema).items() if key not in ("anyOf", "title")}
    if not plain.get("default"):
        plain.pop("default", None)
    if "items" in plain:
        plain["items"] = _plain(plain["items"])
    if "properties" in plain:
        plain["properties"] = {name: _plain(it) for name, it in plain["properties"].items()}
    return plain


def _schema(struct: Any) -> Json:
    """MCP wants an object at the root, and several agents cannot follow a `$ref`."""
    [root], definitions = msgspec.json.schema_components([struct], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(it) for it in node]
        if not isinstance(node, dict):
            return node
        merged = definitions.get(node.get("$ref", ""), {}) | node
        return {key: inlined(value) for key, value in merged.items() if key != "$ref"}

    schema: Json = inlined(root)
    return schema
