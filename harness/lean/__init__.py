"""Everything that runs Lean: finding it, confining it, and the worker. It knows nothing of any judge."""
