import re
from pathlib import Path

from tests.rules.test_rules import EXPECTED

ROOT = Path(__file__).parents[2]
CODE_BEFORE_SEVERITY = re.compile(r'(?<!\[)"([a-z-]+)", "(?:error|warning|information)", ')


def test_each_code_has_an_entry_in_the_manual():
    sources = [
        path.read_text("utf-8") for name in ("rules", "scoring") for path in ROOT.glob(f"harness/{name}/*.py")
    ]
    raised = {code for source in sources for code in CODE_BEFORE_SEVERITY.findall(source)}
    raised |= {row["rule"] for row in EXPECTED.values() if "rule" in row}
    entries = re.findall(r"^### (.+)", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(entries) == sorted(raised)
