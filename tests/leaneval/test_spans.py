"""The `.ilean`, and what ChallengeDeps.lean keeps."""

import json

import pytest

from harness.leaneval import GeneratorError
from tests.leaneval.project import problem, render, request, respond, write

ILEAN = ".lake/build/lib/lean/Main.ilean"
USES_A = {"t": {"sameModuleDependencies": ["a"]}}


def deps(root, text):
    return render(root, f"⟦a|def a := 1⟧{text}\n⟦t|theorem t : a = a := sorry⟧", USES_A)["ChallengeDeps.lean"]


def with_metadata(root, metadata):
    document = request(root, problem(root, "def a := '𝔸' def b := 2\n⟦t|theorem t : a = a := sorry⟧", USES_A))
    write(root, {ILEAN: metadata if isinstance(metadata, str) else json.dumps({"decls": metadata})})
    return respond(document)["ChallengeDeps.lean"]


def test_columns_count_utf16_units(tmp_path):
    assert with_metadata(tmp_path, {"b": [0, 14, 0, 24]}) == "\ndef a := '𝔸'\n"


@pytest.mark.parametrize(
    "metadata", ["{}", "[]", {"b": [0, 14, 0]}, {"b": [0, 14, 0, -1]}, {"b": [0, 14, 0, "24"]}, {"b": None}]
)
def test_malformed_entries_are_skipped(tmp_path, metadata):
    assert with_metadata(tmp_path, metadata) == "\ndef a := '𝔸' def b := 2\n"


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ("{", "not JSON"),
        ({"b": [0, 11, 0, 24]}, "surrogate pair"),
        ({"b": [0, 14, 0, 25]}, "past the end"),
        ({"b": [0, 14, 2, 0]}, "beyond"),
    ],
)
def test_stale_metadata(tmp_path, metadata, cause):
    with pytest.raises(GeneratorError, match=cause):
        with_metadata(tmp_path, metadata)


def test_the_request_has_the_last_word_on_a_hole(tmp_path):
    assert with_metadata(tmp_path, {"t": [1, 0, 1, 7]}) == "\ndef a := '𝔸' def b := 2\n"


def test_the_multi_layout_needs_metadata_only_for_support(tmp_path):
    def without_metadata(dependencies):
        hole = {"kind": "def", "sameModuleDependencies": dependencies}
        document = request(tmp_path, problem(tmp_path, "⟦d|def d : Nat := sorry⟧", {"d": hole}))
        (tmp_path / ILEAN).unlink()
        return respond(document)

    assert "ChallengeDeps.lean" not in without_metadata(["d"])
    with pytest.raises(GeneratorError, match=r"Main\.ilean"):
        without_metadata(["a"])


@pytest.mark.parametrize(
    ("before", "kept"),
    [
        ("\nopen A in ", "\n"),
        (" open A in\n", ""),
        ("\n-- stays\n  set_option a 1 in -- goes\n\nopen A\n  B in\n/- goes -/\n", "\n-- stays\n"),
        ("\nopen A\nunseal a in\n", "\n"),
        ("\nsection\n#guard_msgs in\nunseal a in\n", "\nsection\n"),
        ("\nopen Fin\n", "\nopen Fin\n"),
        ("\nopen A -- in\n", "\nopen A -- in\n"),
    ],
)
def test_a_deletion_takes_its_scoped_prefix(tmp_path, before, kept):
    assert deps(tmp_path, f"{before}⟦b|def b := 2⟧ -- end") == f"\ndef a := 1{kept} -- end\n"


def test_a_deletion_inside_another_is_ignored(tmp_path):
    assert deps(tmp_path, "\n⟦b|def b := c where ⟦b.c|c := 2⟧ d := 3⟧ -- end") == "\ndef a := 1\n -- end\n"


@pytest.mark.parametrize(
    ("command", "stays"),
    [
        ('/-- d -/ @[a [b]] @[c]\nscoped infixr:5 "+" => a', True),
        ("macro_rules | a => b", True),
        ('local syntax "a" : term', True),
        ('local  notation "a" => a', False),
        ('local macro "a" : term => a', False),
        ('notation3 "a" => a', False),
    ],
)
def test_syntax_commands_stay(tmp_path, command, stays):
    assert (command in deps(tmp_path, f"\n⟦b|{command}⟧")) == stays


def test_an_empty_local_module_gives_no_file_but_opens_the_namespace(tmp_path):
    write(tmp_path, {"Lib.lean": "import Std\n\n"})
    files = render(tmp_path, "import Lib\nnamespace N\n⟦t|theorem t : True := sorry⟧")
    assert "ChallengeDeps.lean" not in files
    assert files["Challenge.lean"] == "import Std\n\nopen N\n\ntheorem t : True := by\n  sorry\n"
