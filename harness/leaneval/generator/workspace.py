"""From problems to the files of their workspaces."""

import hashlib
import os

from harness.leaneval.checksums import with_checksums
from harness.leaneval.generator import manifests
from harness.leaneval.generator.contract import SCHEMA_VERSION, File, Pin, Problem, Request, Response
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.imports import ImportGraph
from harness.leaneval.generator.module import Module
from harness.leaneval.generator.multi import render_multi
from harness.leaneval.generator.packages import RootDependencies, load_solution_only
from harness.leaneval.generator.root import ContextRoot
from harness.leaneval.generator.single import render_single
from harness.leaneval.text import with_final_newline


class Renderer:
    """Renders the problems of the project at `root`, reading each of its sources once."""

    def __init__(
        self,
        root: str | os.PathLike[str],
        dependencies: RootDependencies,
        toolchain: str,
        workspace_test: str,
    ) -> None:
        self._graph = ImportGraph(ContextRoot(root))
        self._dependencies = dependencies
        self._toolchain = with_final_newline(toolchain)
        self._workspace_test = workspace_test

    def packages(self, module: str) -> list[Pin]:
        """What the workspace of a problem in `module` requires."""
        if self._graph.root.source(module) is None:
            raise GeneratorError(f"{self._graph.root.source_path(module)} does not exist")
        return self._dependencies.select(self._graph.imports(module).external)

    def render(self, problem: Problem) -> dict[str, str]:
        """The content of each file by its path, in the response's order."""
        try:
            return self._files(problem)
        except GeneratorError as error:
            raise GeneratorError(f"Problem `{problem.id}`: {error}") from None

    def _files(self, problem: Problem) -> dict[str, str]:
        module = Module(problem, self._graph)
        packages = self._dependencies.select(module.imports.external)
        single = [hole.kind for hole in problem.resolved_holes] == ["theorem"]
        lean = render_single(module) if single else render_multi(module)
        deps = lean.pop("ChallengeDeps.lean")
        files = {
            "README.md": manifests.readme(problem, single=single),
            "lean-toolchain": self._toolchain,
            "lakefile.toml": manifests.lakefile(problem.id, packages, with_deps=deps is not None),
            **lean,
            "Submission/Helpers.lean": "namespace Submission.Helpers\n\nend Submission.Helpers\n",
            "WorkspaceTest.lean": self._workspace_test,
            "config.json": manifests.config(module, single=single),
            "ChallengeDeps.lean": deps,
            "holes.json": manifests.holes(problem, module),
        }
        return {path: content for path, content in files.items() if content is not None}


def generate(request: Request) -> Response:
    solution_only = load_solution_only(ContextRoot(request.context_root))
    dependencies = RootDependencies(request.mathlib, tuple(request.dependencies), solution_only)
    renderer = Renderer(
        request.context_root, dependencies, request.lean_toolchain, request.templates.workspace_test
    )
    files = [
        File(problem.id, path, hashlib.sha256(content.encode()).hexdigest(), content)
        for problem in request.problems
        for path, content in with_checksums(renderer.render(problem)).items()
    ]
    return Response(SCHEMA_VERSION, files)
