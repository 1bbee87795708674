import pytest

from harness.text.header import header_of, imports_anywhere
from harness.text.tokens import Tokens


@pytest.mark.parametrize(
    ("header", "body", "modules"),
    [
        ("", "/- import A -/ def modules := 1", []),
        ("", "/-! A doc comment is a token. -/\nimport A", []),
        ("/- a /- nested -/ licence -/\nimport A -- why\n\timport B.«c d»", "\ndef a := 1", ["A", "B.«c d»"]),
        ("\ufeffimport A\r\nimport allied", "\r\n", ["A", "allied"]),
        ("module\nprelude\npublic meta import A import all B", "\npublic section", ["A", "B"]),
        ("module", "\nmeta def a := 1", []),
        ("import\nimport A", " /- never closed", ["A"]),
    ],
)
def test_a_header_ends_where_lean_ends_it(header, body, modules):
    read = header_of(header + body)
    assert (read.end, read.modules, read.is_module) == (len(header), modules, header.startswith("module"))


def test_imports_below_the_header_are_found_outside_comments_and_strings():
    text = 'import A\ndef a := "import B" -- import C\npublic import all D'
    found = [(text[it.start : it.end], it.modifiers) for it in imports_anywhere(Tokens(text))]
    assert found == [("import A", ()), ("public import all D", ("public", "all"))]
