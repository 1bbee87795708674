"""`dmi-lean-lsp`: the command line of the language server."""

import argparse
import sys
from importlib.metadata import version


def main() -> None:
    arguments = sys.argv[1:]
    split = arguments.index("--") if "--" in arguments else len(arguments)
    # Clients append `--stdio` to whatever command they are given.
    command = [word for word in arguments[split + 1 :] if word != "--stdio"]
    parser = _parser()
    options = parser.parse_args(arguments[:split])
    if options.companion and command:
        parser.error("--companion starts no Lean server, so it takes no server command")

    from lsp_proxy.session import serve

    serve(command, companion=options.companion)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dmi-lean-lsp",
        usage="%(prog)s [--companion] [-- SERVER COMMAND]",
        description="A language server on standard input and output: Lean's own, plus rules and scores.",
        epilog="A command after -- is run in place of the project's `lake serve` or `lean --server`.",
    )
    parser.add_argument(
        "--companion", action="store_true", help="rules and scores only: start no Lean server"
    )
    parser.add_argument("--stdio", action="store_true", help="accepted and ignored")
    parser.add_argument("--version", action="version", version=version("dmi-lean"))
    return parser
