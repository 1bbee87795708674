"""`mcp`."""

import asyncio


def mcp() -> None:
    """Serve the commands to a coding agent, as an MCP server on standard input and output."""
    # The SDK takes a second to load, which `--help` should not pay.
    from harness.mcp.server import serve

    asyncio.run(serve())
