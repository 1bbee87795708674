"""Work on anyone's Lean. An attempt is a place in a source, a text to put there, and a budget."""
