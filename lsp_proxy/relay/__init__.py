"""Bytes between an editor and Lean's server. Nothing here knows the challenge."""
