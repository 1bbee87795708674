"""Results as terminal text, Markdown or HTML. Only the fronts use it."""
