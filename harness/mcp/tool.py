"""What a tool is: a function from typed arguments to a short text and a typed result."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args

import msgspec
from mcp import types

from harness.mcp.session import Call
from harness.render.brief import within_limit
from harness.render.lines import Line

Result = TypeVar("Result", bound=msgspec.Struct)


@dataclass(frozen=True)
class Answer(Generic[Result]):
    result: Result | None
    lines: Iterable[Line]
    """Most important first, since a long text is cut."""
    more: str = ""
    """How to ask for more."""

    def as_result(self, *, is_error: bool = False) -> types.CallToolResult:
        return types.CallToolResult(
            content=[types.TextContent(text=within_limit(self.lines, self.more))],
            structured_content=msgspec.json.decode(msgspec.json.encode(self.result)),
            is_error=is_error,
        )


Tool = Callable[[Any, Call], Awaitable[Answer[Any]]]
"""Its annotations give its schemas, and its docstring its description."""


def arguments_type(tool: Tool) -> Any:
    return inspect.get_annotations(tool)["arguments"]


def described(name: str, tool: Tool) -> types.Tool:
    [result_type] = get_args(inspect.get_annotations(tool)["return"])
    return types.Tool(
        name=name,
        description=" ".join((tool.__doc__ or "").split()),
        input_schema=_schema(arguments_type(tool)),
        output_schema=_schema(result_type),
        # No tool changes the user's files. A score is added to our own history.
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
    )


def _schema(struct: Any) -> dict[str, Any]:
    """MCP wants an object at the root, and several agents cannot follow a `$ref`."""
    [root], definitions = msgspec.json.schema_components([struct], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(it) for it in node]
        if not isinstance(node, dict):
            return node
        merged = definitions.get(node.get("$ref", ""), {}) | node
        return {key: inlined(value) for key, value in merged.items() if key != "$ref"}

    schema: dict[str, Any] = inlined(root)
    return schema
