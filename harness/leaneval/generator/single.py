"""The layout for one theorem: each file is assembled from its statement and its context."""

import re

from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.module import Hole, Module
from harness.leaneval.generator.support import DEPS_IMPORT, challenge_deps
from harness.leaneval.generator.workarounds.mutual import usable_context
from harness.leaneval.generator.workarounds.unlisted import marked_unlisted
from harness.leaneval.names import basename
from harness.leaneval.signature import arguments, body_marker
from harness.leaneval.text import WORD_END, trim

_THEOREM = re.compile(r"(?<![^ \t\r\n])theorem ")
_WORD_END = re.compile(WORD_END)


def render_single(module: Module) -> dict[str, str | None]:
    [hole] = module.holes
    name = basename(hole.name)
    keep = set(hole.resolved.same_module_dependencies)
    prefix = trim(module.source[module.prefix_start(hole.span) : hole.span.start])
    statement = _statement(hole, name)
    deps = challenge_deps(module, keep, marked_unlisted(module) if keep else ())
    context = usable_context(module, statement, f"{prefix}\n{statement}")

    imports = DEPS_IMPORT if deps else module.imports.header
    open_namespace = bool(deps or module.imports.local)
    own_context = context.text(open_namespace=open_namespace, all_syntax=not deps)
    # Solution.lean gets the syntax that is not local through its import of Submission.
    solution_context = context.text(open_namespace=open_namespace, all_syntax=False)
    declaration = (prefix and prefix + "\n") + f"theorem {name} {statement} := by\n"
    delegation = f"  exact Submission.{name}{arguments(hole, statement, context.variables)}\n"
    return {
        "Challenge.lean": f"{imports}\n{own_context}{declaration}  sorry\n",
        "Solution.lean": f"{imports}import Submission\n\n{solution_context}{declaration}{delegation}",
        "Submission.lean": (
            f"{imports}import Submission.Helpers\n\n{own_context}"
            f"namespace Submission\n\n{declaration}  sorry\n\nend Submission\n"
        ),
        "ChallengeDeps.lean": deps,
    }


def _statement(hole: Hole, name: str) -> str:
    for found in _THEOREM.finditer(hole.text):
        start = found.end() + len(name)
        if hole.text.startswith(name, found.end()) and _WORD_END.match(hole.text, start):
            marker = body_marker(hole.text)
            if marker is None or marker.position < start:
                raise GeneratorError(
                    f"the statement of `{hole.name}` cannot be separated from its body; "
                    "end it with `:= by sorry`"
                )
            return trim(hole.text[start : marker.position])
    raise GeneratorError(f"the range of hole `{hole.name}` does not contain `theorem {name}`")
