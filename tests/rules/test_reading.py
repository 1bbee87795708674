import pytest

from harness.errors import UserError
from harness.rules import read_submission
from tests.rules.helpers import PLAIN


def test_the_text_is_what_the_judge_gets(tmp_path):
    text = "\ufeff-- é\r\n-- \r" + PLAIN + "-" * 100_000
    (tmp_path / "tactic.lean").write_bytes(text.encode())
    assert read_submission(tmp_path / "tactic.lean") == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PLAIN.encode("utf-16"), "UTF-16"),
        (PLAIN.encode("utf-16-le"), "UTF-16"),
        (PLAIN.encode("utf-16-be"), "UTF-16"),
        (f"{PLAIN}-- é".encode("latin-1"), "0xE9 on line 2"),
    ],
)
def test_another_encoding_is_named(tmp_path, content, cause):
    (tmp_path / "tactic.lean").write_bytes(content)
    with pytest.raises(UserError, match=f"{cause}.*Save it as UTF-8"):
        read_submission(tmp_path / "tactic.lean")


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge.lean").open("wb") as file:
        file.truncate(16 * 2**20 + 1)
    for name, cause in [("gone.lean", "does not exist"), (".", "is a folder"), ("huge.lean", "over 16 MB")]:
        with pytest.raises(UserError, match=cause):
            read_submission(tmp_path / name)
