"""Lean text without Lean: tokens, lines and spans."""
