"""Where a tactic spends its heartbeats, alternative by alternative, and where it gets stuck."""
