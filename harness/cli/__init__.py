"""The `dmi-lean` command: thin commands over the harness."""

import io
import sys

from harness.errors import UserError

INVALID = 1
BAD_INPUT = 2


def main() -> None:
    from harness.cli.app import app
    from harness.cli.output import complain

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="dmi-lean")
    except UserError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
