"""Where the user's system shows through: standard streams, commands that we suggest, and their editor."""

import io
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from harness.errors import UserError
from harness.toolchain.programs import find_program, program_at


def use_utf8_streams() -> None:
    """Lean's text does not fit the encodings that some locales give to pipes, such as Windows' cp1252."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def quoted(word: str | Path) -> str:
    """`word` as the user would type it in a command."""
    word = str(word)
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:/-]+", word):
        return word
    # cmd and PowerShell both take double quotes, but in them PowerShell gives these characters a meaning.
    if re.search('[$`"“”„]', word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'


def run_editor(editor: str, file: Path) -> None:
    """Wait for `editor`, a value of VISUAL or EDITOR: a program's path, or a command with options."""
    try:
        name, *options = [editor] if program_at(Path(editor)) else _words(editor)
        path = Path(os.path.expanduser(name))  # noqa: PTH111
        program = find_program(name) if path.name == name else program_at(path)
        if program is None:
            raise ValueError(f"{name} was not found")
        if sys.platform == "win32" and program.suffix.lower() in (".cmd", ".bat"):
            # cmd runs these, and would act on `&` and `%` in a name. In a variable's value it leaves them be.
            paths = {"DMI_EDITOR": str(program), "DMI_EDITED": str(file.absolute())}
            command = f'"%DMI_EDITOR%" {subprocess.list2cmdline(options)} "%DMI_EDITED%"'
            subprocess.run(command, shell=True, env=os.environ | paths, check=False)
        else:
            subprocess.run([program, *options, file.absolute()], check=False)
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot run the editor {editor}: {error}.") from error


def _words(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        # Backslashes separate folders there.
        lexer.escape = ""
    return list(lexer) or [command]
