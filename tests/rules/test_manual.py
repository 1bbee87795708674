"""docs/rules.md has an entry for each code that `check` or a run can raise."""

import ast
import re
from itertools import pairwise
from pathlib import Path
from typing import get_args

from harness.rules import Severity
from harness.rules.banned import BANNED

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "rules.md").read_text("utf-8")
ENTRIES = re.findall(r"^### (.+)", MANUAL, re.MULTILINE)


def is_severity(node):
    if isinstance(node, ast.IfExp):
        return is_severity(node.body)
    name = getattr(node, "id", None) or getattr(node, "attr", None)
    return name == "severity" or (isinstance(node, ast.Constant) and node.value in get_args(Severity))


def codes_in(*packages):
    """Every text that some call passes just before a severity, or as its `code`."""
    paths = [path for package in packages for path in (ROOT / "harness" / package).rglob("*.py")]
    calls = [
        node
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
    ]
    codes = [code for call in calls for code, following in pairwise(call.args) if is_severity(following)]
    codes += [keyword.value for call in calls for keyword in call.keywords if keyword.arg == "code"]
    return {code.value for code in codes if isinstance(code, ast.Constant) and isinstance(code.value, str)}


def test_each_code_has_an_entry():
    assert codes_in("rules", "scoring", "profiles") | BANNED.keys() <= set(ENTRIES)


def test_each_entry_is_for_a_code_that_is_raised():
    assert set(ENTRIES) <= codes_in(".") | BANNED.keys()
