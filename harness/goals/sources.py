from harness.attempts.sources import read_lean as read_lean
