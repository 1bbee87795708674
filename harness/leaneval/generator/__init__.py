"""LeanEval's generator: from a marked module to the files of a workspace."""
