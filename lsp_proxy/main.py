"""`dmi-lean-lsp`: the command line of the language server."""

import argparse
import os
import sys
from importlib.metadata import version

from lsp_proxy.launcher import ProjectLauncher
from lsp_proxy.session import serve


def main() -> None:
    arguments = sys.argv[1:]
    if sys.getfilesystemencoding() != "utf-8":
        # Editors send file names in UTF-8 whatever the locale. On Windows and macOS, Python always uses it.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-P", "-m", "lsp_proxy", *arguments])
    split = arguments.index("--") if "--" in arguments else len(arguments)
    # Clients append their options to whatever command they are given, so those may follow `--` too.
    appended, command = _client_options().parse_known_args(arguments[split + 1 :])
    parser = _parser()
    options = parser.parse_args(arguments[:split], appended)
    if options.companion and command:
        parser.error("--companion starts no Lean server, so it takes no server command")
    serve(None if options.companion else ProjectLauncher(command), options.editor_pid)


def _client_options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="dmi-lean-lsp", add_help=False, allow_abbrev=False)
    parser.add_argument("--stdio", action="store_true", help="accepted and ignored")
    parser.add_argument(
        "--clientProcessId", type=int, metavar="PID", dest="editor_pid", help="exit when this process does"
    )
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dmi-lean-lsp",
        usage="%(prog)s [--companion] [-- SERVER COMMAND]",
        description="A language server on standard input and output: Lean's own, plus rules and scores.",
        epilog="A command after -- is run in place of the project's `lake serve` or `lean --server`.",
        parents=[_client_options()],
    )
    parser.add_argument(
        "--companion", action="store_true", help="rules and scores only: start no Lean server"
    )
    parser.add_argument("--version", action="version", version=version("dmi-lean"))
    return parser
