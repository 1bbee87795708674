"""The driver that needs nothing of ours compiled: it has only Lean's command line."""
