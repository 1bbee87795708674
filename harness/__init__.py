"""Everything that knows the challenge: its rules, its goals and how they are scored."""
