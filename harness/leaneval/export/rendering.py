"""A resolved goal through the renderer."""

from importlib.resources import files
from pathlib import Path

from harness.leaneval.export.goals import ResolvedGoal
from harness.leaneval.export.naming import theorem_name
from harness.leaneval.export.preambles import names_in
from harness.leaneval.generator.contract import Problem, ResolvedHole
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.packages import RootDependencies
from harness.leaneval.generator.root import ContextRoot
from harness.leaneval.generator.workspace import Renderer
from harness.leaneval.signature import explicit_names
from harness.toolchain import Lean, toolchain_to_pin

_MODULE = "Goal"


def render_goal(lean: Lean, goal: ResolvedGoal, scratch: Path) -> dict[str, str]:
    source = goal.draft.head + goal.draft.hole.text
    root = ContextRoot(scratch)
    root.source_path(_MODULE).write_bytes(source.encode())
    root.metadata_path(_MODULE).parent.mkdir(parents=True, exist_ok=True)
    root.metadata_path(_MODULE).write_bytes(goal.hole.ilean)
    test = (files(__package__) / "WorkspaceTest.lean").read_text(encoding="utf-8")
    renderer = Renderer(scratch, RootDependencies(mathlib=None), toolchain_to_pin(lean), test)

    parameters = [binder.name for binder in goal.hole.binders if binder.name and binder.explicit]
    if len(parameters) == len(goal.hole.binders):
        try:
            return renderer.render(_problem(goal, source, parameters))
        except GeneratorError:
            pass  # It could not read the binders, which a comment among them is enough to cause.
    workspace = renderer.render(_problem(goal, source, explicit_names(goal.draft.sig)))
    statement = workspace["Solution.lean"].rpartition("  exact Submission.")[0]
    return workspace | {"Solution.lean": statement + _delegation(goal)}


def _delegation(goal: ResolvedGoal) -> str:
    """Passes on every binder: the renderer leaves implicit and unnamed ones to inference, which can fail."""
    taken = names_in(goal.draft.head + goal.draft.hole.text)
    binders = goal.hole.binders
    fresh = {i: theorem_name(f"x{i + 1}", taken) for i, binder in enumerate(binders) if binder.name is None}
    naming = f"  rename_i {' '.join(fresh.values())}\n" if fresh else ""
    arguments = "".join(f" {binder.name or fresh[i]}" for i, binder in enumerate(binders))
    return f"{naming}  exact @Submission.{goal.draft.theorem}{arguments}\n"


def _problem(resolved: ResolvedGoal, source: str, parameters: list[str]) -> Problem:
    draft, hole = resolved.draft, resolved.hole
    goal, goal_set = draft.goal, draft.goal_set
    return Problem(
        id=draft.folder,
        title=f"Goal {goal.id}",
        group="formalization-evaluation",
        status="active",
        visible=True,
        statement_revision=1,
        tags=list(dict.fromkeys(filter(None, [goal.family, "hard" if goal.hard else ""]))),
        module_name=_MODULE,
        holes=[hole.name],
        submitter="dmi-lean",
        notes="It needs core Lean only.",
        source=f"Seed {goal_set.seed} of dmi-lean's {goal_set.tier} tier" if goal_set.tier else None,
        module_content=source,
        resolved_holes=[
            ResolvedHole(
                declaration_name=hole.name,
                module=_MODULE,
                start_line=hole.start[0],
                start_column=hole.start[1],
                end_line=hole.stop[0],
                end_column=hole.stop[1],
                explicit_parameters=parameters,
                # More than the statement reaches: at the judge a proof may use the preamble's lemmas too.
                same_module_dependencies=resolved.preamble.constants,
                kind="theorem",
            )
        ],
    )
