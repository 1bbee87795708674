"""Submission and goals in, verdicts and a report out. Nothing else runs goals."""
