"""All that a user can ask for, written once for the command line, the language server and MCP."""
