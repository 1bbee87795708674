"""Put a tactic into Submission.lean, so that it works there as it does in the judge's one file."""

from harness.lean.protocol import TacticResolved
from harness.leaneval.export.goals import ResolvedGoal
from harness.profiles.challenge import HEARTBEATS, TACTIC
from harness.text.lines import Lines, Replacement, replaced

_IMPORTS_END = "import Submission.Helpers\n\n"
_NAMESPACE = "namespace Submission\n\n"
_EMPTY_PROOF = "  sorry\n\nend Submission\n"


def filled(submission: str, goal: ResolvedGoal, tactic: str, answer: TacticResolved, preambles: str) -> str:
    """The tactic goes outside `namespace Submission`, where its lemmas keep the names that it gave them.

    `preambles` are those of other goals that the tactic mentions.
    """
    imports, _, rest = submission.partition(_IMPORTS_END)
    context, _, theorem = rest.removesuffix(_EMPTY_PROOF).partition(_NAMESPACE)
    return (
        f"{imports}{_IMPORTS_END}set_option maxHeartbeats {HEARTBEATS}\n\n{context}{preambles}"
        f"{_adapted(tactic, answer, goal).rstrip()}\n\n{_NAMESPACE}{theorem}  {TACTIC}\n\nend Submission\n"
    )


def _adapted(tactic: str, answer: TacticResolved, goal: ResolvedGoal) -> str:
    # The judge carries on after a helper that fails, but Lake would not.
    insertions = [(offset, "#guard_msgs (drop all) in\n") for offset in answer.failing]
    # `+locals` finds the definitions of its own file only, and here the goal's are imported.
    for use in answer.locals_uses:
        if names := goal.preamble.grind_locals if use.grind else goal.preamble.simp_locals:
            listed = ", ".join(f"_root_.{name}" for name in names)
            insertions.append((use.offset, use.before + listed + use.after))
    offset = Lines(tactic).from_utf8
    return replaced(tactic, [Replacement(offset(byte), offset(byte), text) for byte, text in insertions])
