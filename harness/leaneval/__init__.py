"""Render LeanEval problems as Lake workspaces. docs/leaneval.md describes the names exported here."""

from harness.leaneval.generator.contract import Pin, Problem, Request, ResolvedHole, Response, parse_request
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.packages import (
    Require,
    RootDependencies,
    SolutionOnly,
    load_root_dependencies,
)
from harness.leaneval.generator.workspace import Renderer, generate

__all__ = [
    "GeneratorError",
    "Pin",
    "Problem",
    "Renderer",
    "Request",
    "Require",
    "ResolvedHole",
    "Response",
    "RootDependencies",
    "SolutionOnly",
    "generate",
    "load_root_dependencies",
    "parse_request",
]
