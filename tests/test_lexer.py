import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.text import lexer

# A line of Lean, and the regions in it.
LINES = [
    ("def a := 1 -- x", ["-- x"]),
    ("/- a /- b -/ c -/ def a := 1", ["/- a /- b -/ c -/"]),
    ("/-- a /- b -/ -/ def a := 1", ["/-- a /- b -/ -/"]),
    ("/-! a -/", ["/-! a -/"]),
    ("/-/- a -/", ["/-/- a -/"]),
    ("/--/ a -/ def a := 1", ["/--/ a -/"]),
    ("/-- -- a -/\n-/ def a := 1", ["/-- -- a -/\n-/"]),
    ("/- -- a -/", ["/- -- a -/"]),
    ('/- " -/', ['/- " -/']),
    ("-- /-", ["-- /-"]),
    ('def a := "-- /- \\" \\\\"', ['"-- /- \\" \\\\"']),
    ('def a := "{"', ['"{"']),
    ('def a := r"\\"', ['r"\\"']),
    ('def a := r##"a "# /- "##', ['r##"a "# /- "##']),
    ('def a := pair bar"\\""', ['"\\""']),
    ("def a := '\"'", ["'\"'"]),
    ("def a := ['\\'', '\\x22', '𝓧']", ["'\\''", "'\\x22'", "'𝓧'"]),
    ("def a := pair f'\"'\"", ['"\'"']),
    ("def a := pair α₁'\"'\"", ['"\'"']),
    ("def a := pair 1'\"'", ["'\"'"]),
    ("def a (xs : Array Nat) (h' : 0 < xs.size) := xs[0]'h'", []),
    ('def «a /- " b» := 1', ['«a /- " b»']),
    (
        'def a := s!"x{"/-" ++ s!"{({val := 1, isLt := by decide} : Fin 2)}"}\\{y"',
        ['"x{', '"/-"', '"{', '}"', '}\\{y"'],
    ),
    ("def a := {x : Int //-x = 1}", []),
]


@pytest.mark.parametrize(("text", "expected"), LINES)
def test_regions(text, expected):
    found = list(lexer.regions(text))
    assert [text[region.start : region.end] for region in found] == expected
    assert all(region.closed for region in found)


def test_lean_also_reads_each_line_as_closed(lean, tmp_path):
    file = tmp_path / "Lines.lean"
    file.write_text(
        'macro "pair " (ident <|> num) (str <|> char) : term => `(0)\n'
        + "".join(f'namespace N{n}\n{text}\n#print "{n}"\nend N{n}\n' for n, (text, _) in enumerate(LINES)),
        encoding="utf-8",
    )
    output = subprocess.run([lean.executable, file], capture_output=True, encoding="utf-8").stdout
    assert output.split() == [str(n) for n in range(len(LINES))]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("/- /- -/", "comment"),
        ("/--/", "doc"),
        ("/---- a -/", "doc"),
        ('"a\\"', "string"),
        ('r#"a"', "string"),
        ("«a", "name"),
    ],
)
def test_an_unclosed_region_runs_to_the_end(text, kind):
    assert list(lexer.regions(text)) == [lexer.Region(kind, 0, len(text), closed=False)]


def test_blank_leaves_only_code():
    text = 'a /- b\nc -/ "d" «e».f -- g'
    assert lexer.blank(text, lexer.regions(text)) == 'a     \n     """ «_».f     '


@given(st.lists(st.sampled_from([*"\"'\\{}«»#r\n a-/!", "/-", "-/", 's!"']), max_size=30).map("".join))
def test_regions_are_in_order_and_blanking_keeps_every_offset(text):
    found = list(lexer.regions(text))
    bounds = [0, *(offset for region in found for offset in (region.start, region.end)), len(text)]
    assert bounds == sorted(bounds)
    assert list(map(len, lexer.blank(text, found).split("\n"))) == list(map(len, text.split("\n")))


def test_names():
    assert lexer.split_name("A.«b.c».d'") == ["A", "b.c", "d'"]
    assert all(map(lexer.is_plain_name, ["α₁", "é", "get?", "ℕ", "𝓧"]))
    assert not any(map(lexer.is_plain_name, ["λ", "Π", "1a", "a.b", "'a", ""]))
