"""The `lean-proofs` challenge: what its judge fixes."""

TACTIC = "dmi_auto"
HEARTBEATS = 40_000
SECONDS = 300
THREADS = 2
MAX_ERRORS = 100
"""Lean prints this many errors, and exits at the next."""
MAX_BYTES = 65_536
SET_SIZE = 40
AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
SUBMISSION_FILE = "tactic.lean"
PUBLIC_PROBLEMS = "public-problems.json"
