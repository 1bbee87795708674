"""`lean-eval-generator [REQUEST]`. Its contract wants status 1 for every failure, usage errors included."""

import os
import sys
from pathlib import Path

from harness.errors import UserError
from harness.leaneval.generator.contract import MAX_BYTES, parse_request, to_json
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.workspace import generate
from harness.text.files import read_bytes

_USAGE = "usage: lean-eval-generator [REQUEST]"
_HELP = f"""\
{_USAGE}

Reads a LeanEval generator request (JSON, schema version 1, at most {MAX_BYTES >> 20} MiB) from the file
REQUEST or from standard input, and writes the workspaces' files to standard output as one JSON response.
"""


def main() -> None:
    arguments = sys.argv[1:]
    try:
        output = (
            _HELP if arguments in (["-h"], ["--help"]) else to_json(generate(parse_request(_read(arguments))))
        )
        sys.stdout.buffer.write(output.encode())
        sys.stdout.buffer.flush()
    except UserError as error:
        message = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(error))
        sys.stderr.buffer.write(f"lean-eval-generator: {message}\n".encode())
        sys.exit(1)
    except BrokenPipeError:
        # Python would complain again when it flushes standard output on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _read(arguments: list[str]) -> bytes:
    if len(arguments) > 1:
        raise GeneratorError(_USAGE)
    if arguments:
        return read_bytes(Path(arguments[0]), limit=MAX_BYTES)
    return read_bytes(sys.stdin.buffer, limit=MAX_BYTES, name="The request")
