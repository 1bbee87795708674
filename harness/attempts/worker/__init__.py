"""The quick driver: a program of ours that keeps Lean's state between commands."""
