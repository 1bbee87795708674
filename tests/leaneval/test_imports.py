import pytest

from harness.leaneval import GeneratorError
from harness.leaneval.generator.imports import ImportGraph, parse_imports
from harness.leaneval.generator.root import ContextRoot
from harness.leaneval.text import header
from tests.leaneval.project import write


def imports(root, sources):
    write(root, {f"{name}.lean": text for name, text in sources.items()})
    return ImportGraph(ContextRoot(root)).imports("Main")


def test_the_header_grammar():
    source = "/- a -/ import /- b -/\n -- c\n  A.«b.c» import «D»\r\nimport allied\n/-! doc -/\nimport E"
    assert parse_imports(source) == ["A.«b.c»", "D", "allied"]
    assert parse_imports("import A\nmeta def modules := 1") == ["A"]
    assert parse_imports("modules") == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("prelude\nimport A", "`prelude`"),
        ("import all A", "`import all`"),
        ("meta import A", "`meta import`"),
        ("public meta import A", "`public import`"),
        ("import", "unparsable"),
        ("import A.\n", "unparsable"),
        ("import A\n/- never closed", "unparsable"),
        ("import EvalTools", "EvalTools"),
        ("\ufeffimport A", "byte order mark"),
    ],
)
def test_unsupported_headers_name_their_module(tmp_path, source, cause):
    with pytest.raises(GeneratorError, match=f"module Lib .*{cause}"):
        imports(tmp_path, {"Main": "import Lib", "Lib": source})


def test_the_walk(tmp_path):
    found = imports(
        tmp_path,
        {
            "Main": "import X\nimport A\nimport EvalTools.Markers\nimport B\nimport Mathlib.Here\nimport Y",
            "A": "import B\nimport Y\nimport Main",
            "B": "import Z\nimport X\nimport LeanEvalGenerator.Core.Markers",
            "EvalTools/Markers": "import Lean",
            "LeanEvalGenerator/Core/Markers": "import Hidden",
            "Mathlib/Here": "",
        },
    )
    assert (found.local, found.external) == (["B", "A"], ["X", "Z", "Y", "Lean"])


def test_markers_without_a_file_leave_an_empty_header(tmp_path):
    assert imports(tmp_path, {"Main": "import EvalTools.Markers"}).header == ""


def test_a_long_chain_of_imports(tmp_path):
    chain = {f"M{n}": f"import M{n + 1}" for n in range(1200)}
    found = imports(tmp_path, {"Main": "import M0", **chain})
    assert (found.local, found.external) == (list(chain)[::-1], ["M1200"])


@pytest.mark.parametrize(
    "parts",
    [
        ("", "/- import A -/\n", "important"),
        ("-- a\nimport A -- b\n\n  import\tB\n", "\n/-- doc -/\n", "def a"),
        ("import A", "", ""),
    ],
)
def test_import_end_and_body_start(parts):
    assert header("".join(parts)) == (len(parts[0]), len(parts[0] + parts[1]))
