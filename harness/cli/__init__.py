"""The `dmi-lean` command: thin commands over `harness.service`."""

from harness.cli.app import main

__all__ = ["main"]
