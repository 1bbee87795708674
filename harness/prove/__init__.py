"""Prove or refute each `sorry` of any Lean text."""
