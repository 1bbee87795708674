"""A theorem of the user's own, tried where it stands."""

from harness.profiles.profile import Profile

IN_PLACE = Profile(heartbeats=200_000, axioms=frozenset({"propext", "Classical.choice", "Quot.sound"}))
"""Lean's default limit, which the text can change, and its standard axioms."""
