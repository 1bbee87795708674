"""What each judge decides: its budgets, its axioms, and the file in which it puts a goal."""
