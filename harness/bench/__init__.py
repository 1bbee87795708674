"""Any tactics, tried on the theorems of any Lean text."""
