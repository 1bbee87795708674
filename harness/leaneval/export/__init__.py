"""Our goals as LeanEval workspaces. Here we are the renderer's consumer, and ask Lean what it needs."""
