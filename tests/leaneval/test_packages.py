import json

import pytest

from harness.leaneval import GeneratorError, Renderer, load_root_dependencies
from harness.leaneval.generator.contract import Pin
from tests.leaneval.project import write

MATHLIB = '[[require]]\nname = "mathlib"\ngit = " m "\nrev = "1"\n'


def require(name, fields='git = "g"\nrev = "r"'):
    return f'[[require]]\nname = "{name}"\n{fields}\n'


def load(root, lakefile, solution_only=None):
    write(root, {"lakefile.toml": lakefile})
    if solution_only is not None:
        write(root, {"solution-dependencies.json": json.dumps(solution_only)})
    return load_root_dependencies(root)


def test_selection_keeps_the_root_order_with_mathlib_last(tmp_path):
    others = "".join(map(require, ["B", "pool", "c", "A", "B", "Unused"])) + require("Odd", 'path = ".."')
    dependencies = load(tmp_path, MATHLIB + others, [{"name": "pool", "moduleRoots": ["Pool.Inner"]}])
    pins = dependencies.select(["«A».X", "C", "B", "Pool.InnerSide", "X.Unused"])
    assert pins == [*(Pin(name, "g", "r") for name in ["B", "pool", "A"]), Pin("mathlib", "m", "1")]
    with pytest.raises(GeneratorError, match="solution-only"):
        dependencies.select(["«Pool».Inner.X"])


def test_selection_follows_local_imports(tmp_path):
    write(tmp_path, {"Main.lean": "import B", "B.lean": "import A.X"})
    renderer = Renderer(tmp_path, load(tmp_path, require("A") + require("B") + MATHLIB), "toolchain", "")
    assert [pin.name for pin in renderer.packages("Main")] == ["A", "mathlib"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('git = "g"\nrev = "r"\nsubDir = "s"\noptions = {}', "`subDir`, `options`"),
        ('git = {url = "g"}\nrev = "r"', "`git` is a table"),
        ('git = "g"\nrev = " "', "`rev` is missing"),
        ('scope = "s"', "`scope`.*`git` is missing"),
    ],
)
def test_a_require_must_be_plain_once_selected(tmp_path, fields, cause):
    dependencies = load(tmp_path, MATHLIB + require("A", fields))
    with pytest.raises(GeneratorError, match=f"`A`.*{cause}"):
        dependencies.select(["A"])


@pytest.mark.parametrize(
    ("lakefile", "solution_only", "cause"),
    [
        ("[[", None, "not valid TOML"),
        ("require = 1", None, r"\[\[require\]\]"),
        ('[[require]]\ngit = "g"', None, "without a name"),
        (require("A"), None, "not 0 times"),
        (MATHLIB * 2, None, "not 2 times"),
        (MATHLIB + 'scope = "s"', None, "`mathlib`.*`scope`"),
        (MATHLIB, [{"name": "mathlib", "moduleRoots": []}], "not pinned"),
        (MATHLIB + require("A"), [{"name": "A"}], "moduleRoots"),
        (MATHLIB + require("A"), [{"name": "A", "moduleRoots": [""]}], "moduleRoots"),
    ],
)
def test_loading_errors(tmp_path, lakefile, solution_only, cause):
    with pytest.raises(GeneratorError, match=cause):
        load(tmp_path, lakefile, solution_only)


def test_a_missing_lakefile_is_named(tmp_path):
    with pytest.raises(GeneratorError, match=r"lakefile\.toml"):
        load_root_dependencies(tmp_path)
