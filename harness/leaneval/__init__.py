"""LeanEval's workspaces. docs/leaneval.md shows the names exported here."""

from harness.leaneval.generator.contract import Problem, ResolvedHole, parse_request
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.packages import load_root_dependencies
from harness.leaneval.generator.workspace import Renderer, generate

__all__ = [
    "GeneratorError",
    "Problem",
    "Renderer",
    "ResolvedHole",
    "generate",
    "load_root_dependencies",
    "parse_request",
]
