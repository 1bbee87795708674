"""The request and the response, schema version 1."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Literal

import msgspec

from harness.leaneval.generator.errors import GeneratorError

SCHEMA_VERSION = 1
MAX_BYTES = 64 * 2**20
"""The limit on a request, and on each file that it makes us read."""

NonEmpty = Annotated[str, msgspec.Meta(min_length=1)]
Natural = Annotated[int, msgspec.Meta(ge=0)]
Positive = Annotated[int, msgspec.Meta(ge=1)]


class Wire(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    pass


class Pin(Wire, frozen=True):
    name: NonEmpty
    git: NonEmpty
    rev: NonEmpty


class Templates(Wire, frozen=True):
    workspace_test: str


class ResolvedHole(Wire, frozen=True, kw_only=True):
    declaration_name: NonEmpty
    module: NonEmpty
    start_line: Positive
    start_column: Natural
    end_line: Positive
    end_column: Natural
    explicit_parameters: list[str] | None = None
    same_module_dependencies: list[str] = []
    hole_dependent_dependencies: list[str] = []
    kind: Literal["theorem", "def", "instance"]


class Problem(Wire, frozen=True, kw_only=True):
    id: NonEmpty
    title: NonEmpty
    group: Literal["formalization-evaluation", "software-verification", "open-conjectures"]
    status: Literal["draft", "active", "archived"]
    visible: bool
    statement_revision: Positive
    tags: list[NonEmpty]
    module_name: NonEmpty
    holes: Annotated[list[NonEmpty], msgspec.Meta(min_length=1)]
    submitter: NonEmpty
    notes: str | None = None
    source: str | None = None
    informal_solution: str | None = None
    module_content: str
    resolved_holes: list[ResolvedHole]


class Request(Wire, frozen=True, kw_only=True):
    schema_version: Natural
    context_root: NonEmpty
    lean_toolchain: NonEmpty
    mathlib: Pin
    dependencies: list[Pin] = []
    templates: Templates
    problems: Annotated[list[Problem], msgspec.Meta(min_length=1)]


class File(Wire, frozen=True):
    problem_id: str
    path: str
    sha256: str
    content: str


class Response(Wire, frozen=True):
    schema_version: int
    files: list[File]


def to_json(value: object) -> str:
    """The standard library's layout is part of the contract."""
    return json.dumps(msgspec.to_builtins(value), indent=2) + "\n"


def parse_request(data: bytes) -> Request:
    """A request that keeps every rule which needs no file to check."""
    if len(data) > MAX_BYTES:
        raise GeneratorError(f"The request is larger than {MAX_BYTES >> 20} MiB. Split it into several.")
    try:
        document = msgspec.json.decode(data.decode("utf-8-sig"))
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise GeneratorError(f"Invalid generator request: not well-formed JSON in UTF-8 ({error})") from None
    _check_outline(document)
    try:
        request = msgspec.convert(document, Request)
    except msgspec.ValidationError as error:
        raise _invalid(*_reworded(str(error)), document) from None
    _check(request)
    return request


def first_repeat(items: Iterable[str]) -> str | None:
    seen = set()
    for item in items:
        if item in seen:
            return item
        seen.add(item)
    return None


_NESTED: dict[type[Wire], dict[str, tuple[type[Wire], str]]] = {
    Request: {
        "mathlib": (Pin, "mathlib"),
        "dependencies": (Pin, "dependency"),
        "templates": (Templates, "templates"),
        "problems": (Problem, "problem"),
    },
    Problem: {"resolvedHoles": (ResolvedHole, "resolvedHole")},
}
"""The fields that hold objects, with each object's type and its name in messages."""


def _check_outline(document: object) -> None:
    """Another version or a misspelt key explains other faults, so these are reported ahead of them."""
    version = document.get("schemaVersion") if isinstance(document, dict) else None
    if type(version) is int and version >= 0 and version != SCHEMA_VERSION:
        raise GeneratorError(f"Unsupported schemaVersion {version}; expected {SCHEMA_VERSION}")
    for complaint, path in _unknown_fields(document, Request, "request", "$"):
        raise _invalid(complaint, path, document)


def _unknown_fields(value: object, shape: type[Wire], name: str, path: str) -> Iterator[tuple[str, str]]:
    if not isinstance(value, dict):
        return
    for key, inner in value.items():
        if key not in _keys(shape):
            yield f"{name} contains an unknown field `{key}`", path
        elif nested := _NESTED.get(shape, {}).get(key):
            yield from _unknown_fields(inner, *nested, f"{path}.{key}")
            for index, item in enumerate(inner if isinstance(inner, list) else ()):
                yield from _unknown_fields(item, *nested, f"{path}.{key}[{index}]")


@cache
def _keys(shape: type[Wire]) -> frozenset[str]:
    return frozenset(field.encode_name for field in msgspec.structs.fields(shape))


def _check(request: Request) -> None:
    if request.mathlib.name != "mathlib":
        raise GeneratorError(f"mathlib.name must be `mathlib`, not `{request.mathlib.name}`")
    if any(pin.name == "mathlib" for pin in request.dependencies):
        raise GeneratorError("A dependency is named `mathlib`; pin it in the `mathlib` field alone")
    if name := first_repeat(pin.name for pin in request.dependencies):
        raise GeneratorError(f"Duplicate dependency `{name}`")
    if name := first_repeat(problem.id for problem in request.problems):
        raise GeneratorError(f"Duplicate problem id `{name}`")


def _reworded(complaint: str) -> tuple[str, str]:
    """msgspec's complaint in the words that consumers look for, and its place."""
    located = re.fullmatch(r"(.*) - at `(\$[^`]*)`", complaint, re.DOTALL)
    complaint, path = located.groups() if located else (complaint, "$")
    field, _, index = path.rpartition(".")[2].partition("[")
    if complaint.endswith("of length >= 1"):
        complaint = f"{'each of ' if index else ''}{field} must be non-empty"
        if field == "problems":
            complaint += ": at least one problem is required"
    return complaint, path


def _invalid(complaint: str, path: str, document: object) -> GeneratorError:
    if (within := re.match(r"\$\.problems\[(\d+)\]", path)) and isinstance(document, dict):
        problem = document["problems"][int(within[1])]
        if isinstance(problem, dict) and isinstance(problem.get("id"), str):
            path += f", problem `{problem['id']}`"
    return GeneratorError(f"Invalid generator request: {complaint} (at {path})")
