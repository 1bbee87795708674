import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.leaneval.declarations import locate_declarations
from harness.leaneval.generator.markers import strip_markers
from harness.leaneval.generator.protected import Protected
from harness.leaneval.signature import body_marker

M = "@[eval_problem]"
IMPORT = "import EvalTools.Markers"


@pytest.mark.parametrize(
    ("text", "stripped"),
    [
        (f"a\n\n \n{IMPORT}\n\n\t\n  b", "a\n  b"),
        (f"\n\n{IMPORT}", ""),
        (f"{IMPORT} /- a -/ /- b -/ -- c\r\nb", "b"),
        (f"/- a -/ {IMPORT} \nb", "/- a -/\nb"),
        (f"{IMPORT} /- a -/ /- b\n-/", "/- b\n-/"),
        (f"{IMPORT} /-- doc -/\ndef a", "/-- doc -/\ndef a"),
        (f"import A\n\n{IMPORT}\n\nimport Local.One\n\nb", "import A\nb"),
        (f"a\r\n\r\n  {M}\r\n\r\ndef b", "a\r\ndef b"),
        (f"/-- d -/ {M}  \ndef b", "/-- d -/\ndef b"),
        (f"{M} -- why\ndef b", "-- why\ndef b"),
        (f"  {M} \t private noncomputable def b", "  private noncomputable def b"),
        (f"@[simp] {M} @[grind] lemma b", "@[simp] @[grind] lemma b"),
        (f"{M}\n@[simp]\n-- c\nprotected\ntheorem b", "@[simp]\n-- c\nprotected\ntheorem b"),
        ("@[\n  eval_problem -- c\n]\n\ndef b", "def b"),
        ("@[eval_problem, «eval_problem»] def b", "def b"),
        ("@[a, eval_problem, b] def c", "@[a,b] def c"),
        ("@[eval_problem, eval_problem,\n a] def c", "@[a] def c"),
        ("@[a \t, eval_problem, eval_problem ] def c", "@[a] def c"),
        ('@[a (b, c) ⟨d, e⟩ "f, ]", eval_problem] def c', '@[a (b, c) ⟨d, e⟩ "f, ]"] def c'),
        (f"def a := '\"'\n{M} def b", "def a := '\"'\ndef b"),
        (f'def a := "\\""\n{M} def b', 'def a := "\\""\ndef b'),
        (f'def a := r"\\"\n{M} def b', 'def a := r"\\"\ndef b'),
        (f'def a := bar"\\""\n{M} def b', 'def a := bar"\\""\ndef b'),
        (f'def a := s!"{{f "x"}}"\n{M} def b', 'def a := s!"{f "x"}"\ndef b'),
        (f'def a := "{{x}}"\n{M} def b', 'def a := "{x}"\ndef b'),
        (f'{M} def a := "{{"\n{M} def b', f'def a := "{{"\n{M} def b'),
        (f'"{{"\n{M} def b := "}}"\n{M} def c', f'"{{"\n{M} def b := "}}"\ndef c'),
    ],
)
def test_stripping(text, stripped):
    assert strip_markers(text, {"Local.One"}) == stripped


@pytest.mark.parametrize(
    "text",
    [
        f"{IMPORT}\r\n",
        f"{IMPORT} import A\n",
        f"import A {IMPORT}\n",
        f"{IMPORT}.More\n",
        "import «Local».One\n",
        f"def a := 1 {M} def b",
        f"begin {M} def b",
        f"{M} attribute b",
        f"{M} defined",
        "@[eval_problem 1] def b",
        "@[eval_problems] def b",
        "@[a (eval_problem, b)] def c",
        "@[eval_problem def b",
        f"`(a (b)\n{M} def b)",
        f"«\n{M} def b»",
        f'r##"a"#\n{M} def b"##',
        f'"\n{M} def b',
        f"/- /- -/\n{M} def b",
    ],
)
def test_lookalikes_stay(text):
    assert strip_markers(text, {"Local.One"}) == text


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('m! "{f "a"}" b', "m! b"),
        ('throwError /- c -/ "{"a"}" b', "throwError b"),
        ('rethrowError "{"a"}" b', "rethrowError a b"),
        ('s!"{" b', "s! b"),
        ("xs[i']'h '\\'' `(a ')' `(b)) c", "xs[i']'h c"),
    ],
)
def test_what_is_left_as_code(text, code):
    assert " ".join(Protected(text).mask.replace('"', " ").replace("`", " ").split()) == code


PIECES = [
    "@[",
    "]",
    ",",
    "eval_problem",
    IMPORT,
    "\n",
    " ",
    "def a",
    ":=",
    "s!",
    "r#",
    "`(",
    "/-",
    "-/",
    "--",
]


@given(st.lists(st.sampled_from([*PIECES, *"\"'{}()«»\\\r"]), max_size=30).map("".join))
def test_any_text_can_be_scanned_and_stripping_only_deletes(text):
    remaining = iter(text)
    assert all(character in remaining for character in strip_markers(text))
    assert len(Protected(text).mask) == len(text)
    marker = body_marker(text)
    assert marker is None or text.startswith(":=", marker.position)
    assert all(found.span.start <= found.span.end for found in locate_declarations(text))
