"""The language server that stands between an editor and Lean's own."""
