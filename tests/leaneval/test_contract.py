"""The request's shape, the shipped schemas, and the files that a request may reach."""

import copy
import json
import tomllib
from importlib.resources import files

import jsonschema
import pytest

from harness.leaneval import GeneratorError, generate, parse_request
from harness.leaneval.generator.contract import to_json
from tests.leaneval.project import CASES, problem, render, request, respond, write

THEOREM = "⟦t|theorem t : True := sorry⟧\n"
ABSENT = object()


def validator(name):
    schema = json.loads(
        (files("harness.leaneval.generator") / "schemas" / f"{name}-v1.schema.json").read_bytes()
    )
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.fixture
def document(tmp_path):
    hole = {"explicitParameters": [], "sameModuleDependencies": ["a"], "holeDependentDependencies": ["a"]}
    optional = {"notes": "Some notes", "source": "A book", "informalSolution": "By thought", "tags": ["easy"]}
    pins = [{"name": "Other", "git": "g", "rev": "r"}]
    return request(tmp_path, problem(tmp_path, THEOREM, {"t": hole}) | optional, dependencies=pins)


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))
    if isinstance(value, dict):
        yield (*path, "colour")


def changed(document, path, value):
    document = parent = copy.deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if value is not ABSENT:
        parent[path[-1]] = value
    elif path[-1] != "colour":
        del parent[path[-1]]
    return document


def refusal(document):
    with pytest.raises(GeneratorError) as error:
        respond(document)
    return str(error.value)


def test_the_request_schema_accepts_what_the_code_accepts(document):
    schema = validator("request")
    verdicts = set()
    for path in list(paths(document))[1:]:
        for value in [ABSENT, None, True, -1, 0, 1, 2, 1.5, "", "1", "mathlib", [], [""], [1], {}]:
            mutant = changed(document, path, value)
            try:
                accepted = all(p.resolved_holes for p in parse_request(json.dumps(mutant).encode()).problems)
            except GeneratorError:
                accepted = False
            assert schema.is_valid(mutant) == accepted, (path, value)
            verdicts.add(accepted)
    assert verdicts == {True, False}


@pytest.mark.parametrize("case", ["two_problems", "multi_support"])
def test_the_schemas_describe_real_exchanges(case, monkeypatch):
    monkeypatch.chdir(CASES / case)
    data = (CASES / case / "request.json").read_bytes()
    validator("request").validate(json.loads(data))
    response = json.loads(to_json(generate(parse_request(data))))
    validator("response").validate(response)
    assert not validator("response").is_valid(changed(response, ("files", 0, "sha256"), "ABC"))


@pytest.mark.parametrize(
    ("path", "value", "fragment"),
    [
        (("colour",), 1, "request contains an unknown field"),
        (("mathlib", "colour"), 1, "mathlib contains an unknown field"),
        (("dependencies", 0, "colour"), 1, "dependency contains an unknown field"),
        (("templates", "colour"), 1, "templates contains an unknown field"),
        (("problems", 0, "colour"), 1, "problem contains an unknown field"),
        (("problems", 0, "title"), "", "title must be non-empty"),
        (("problems", 0, "statementRevision"), 1.0, "Invalid generator request"),
        (("problems", 0, "title"), "\ud800", "Invalid generator request"),
        (("schemaVersion",), 0, "Unsupported schemaVersion 0; expected 1"),
        (("problems", 0, "holes"), ["t", "u"], "holes has 2 entries"),
        (("problems", 0, "resolvedHoles", 0, "module"), "Else", "module Else"),
        (("problems", 0, "resolvedHoles", 0, "endLine"), 3, "line 3"),
        (("problems", 0, "moduleName"), "Gone", "Gone.lean"),
        (("contextRoot",), "a\0b", "NUL"),
    ],
)
def test_refusals(document, path, value, fragment):
    assert fragment in refusal(changed(document, path, value))


def test_the_version_and_unknown_fields_come_before_other_faults(document):
    empty = document | {"leanToolchain": "", "problems": []}
    assert "Unsupported schemaVersion 2" in refusal(empty | {"schemaVersion": 2, "newer": 1})
    assert "request contains an unknown field" in refusal(empty | {"colour": 1})
    assert "templates contains an unknown field" in refusal(changed(empty, ("templates", "colour"), 1))


@pytest.mark.parametrize("name", ["«..».Outside", "«../Outside»", "../Outside", "«{outside}»", "«»", "."])
def test_module_names_stay_inside_the_context_root(tmp_path, name):
    outside = problem(tmp_path, THEOREM, {"t": {}}, module="Outside")
    (tmp_path / "root").mkdir()
    name = name.format(outside=tmp_path / "Outside")
    assert "inside contextRoot" in refusal(request(tmp_path / "root", outside | {"moduleName": name}))


def test_imports_and_links_stay_inside_the_context_root(tmp_path):
    write(tmp_path, {"Outside.lean": "def outside := 1"})
    root = tmp_path / "root"
    with pytest.raises(GeneratorError, match="inside contextRoot"):
        render(root, "import «..».Outside\n" + THEOREM)
    (root / "Link.lean").symlink_to(tmp_path / "Outside.lean")
    if not (root / "Link.lean").is_symlink():
        pytest.skip("Wine only pretends to make links")
    with pytest.raises(GeneratorError, match="outside contextRoot"):
        render(root, "import Link\n" + THEOREM)


def test_the_lakefile_quotes_any_id(document):
    awkward = 'a"b\\c\n\t\x01\x7fé'
    workspace = respond(changed(document, ("problems", 0, "id"), awkward))
    assert workspace["lakefile.toml"].startswith('name = "a\\"b\\\\c\\n\\t\\u0001\\u007fé"\n')
    assert tomllib.loads(workspace["lakefile.toml"])["name"] == awkward
    assert workspace["lean-toolchain"] == "leanprover/lean4:v4.33.0\n"


def test_the_readme_gives_the_facts_and_the_instructions(document):
    readme = respond(changed(document, ("problems", 0, "resolvedHoles", 0, "kind"), "theorem"))["README.md"]
    facts = ["`main`", "A title", "formalization-evaluation", "active", "Visible: yes", "revision: 1", "easy"]
    facts += ["Tests", "Some notes", "A book", "By thought", "lake build Solution", "COMPARATOR_BIN"]
    assert [fact for fact in facts if fact not in readme] == []


def test_the_readme_lists_holes_and_keeps_text_as_text(tmp_path):
    holes = problem(tmp_path, "⟦A.d|def d : Nat := sorry⟧", {"A.d": {"kind": "def"}})
    readme = respond(request(tmp_path, holes | {"title": "<b>`x`", "notes": "a\n# b"}))["README.md"]
    assert readme.startswith("# `` <b>`x` ``\n")
    assert "```text\na\n# b\n```" in readme
    assert "`namespace Submission`:\n\n- `A.d` (def)" in readme
