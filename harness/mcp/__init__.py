"""`dmi-lean mcp`: thin tools over `harness.service`, for coding agents."""
