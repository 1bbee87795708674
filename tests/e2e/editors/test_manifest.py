"""The extension's manifest, as VS Code's palette reads it."""

import json
import re

from tests.e2e.editors.support import EDITORS


def test_typing_a_commands_title_finds_that_command_first():
    """The palette matches the typed words in order, skipping others, and sorts the matches by title."""
    commands = json.loads((EDITORS / "vscode/package.json").read_text("utf-8"))["contributes"]["commands"]
    titles = sorted(it["title"].lower() for it in commands)
    for title in titles:
        typed = r"\b" + r".*\b".join(map(re.escape, title.rstrip("…?").split()))
        assert next(it for it in titles if re.search(typed, it)) == title
