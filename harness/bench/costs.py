"""What a proof costs its reader and Lean."""

import re

from harness.attempts.model import Result
from harness.bench.report import Outcome
from harness.text import lexer
from harness.text.lines import Replacement, replaced

# Lean counts heartbeats in one thread. These tactics leave work to others, to native code or to a solver.
_WORKING_ELSEWHERE = re.compile(r"(?<![\w.])(?:try\?|native_decide|bv_decide|\+native)")
# A macro can hide such a tactic. In one thread, even a busy machine does a heartbeat in a few milliseconds.
_SUSPECT_MS, _SUSPECT_MS_A_HEARTBEAT = 3000, 50


def without_comments(text: str) -> str:
    return replaced(
        text, [Replacement(it.start, it.end, " ") for it in lexer.regions(text) if it.kind == "comment"]
    )


def length_of(proof: str) -> int:
    """In characters, after any `:=`. Comments are left out, and each run of blanks counts as one."""
    return len(" ".join(without_comments(proof).strip().removeprefix(":=").split()))


def was_stopped(it: Outcome | Result) -> bool:
    return it.status == "crashed" or (it.status == "timeout" and "deterministic" not in it.message)


def outcome_of(result: Result, proof: str) -> Outcome:
    is_slow = result.ms > max(_SUSPECT_MS, _SUSPECT_MS_A_HEARTBEAT * result.heartbeats)
    has_run = result.status != "altered" and not result.syntax_error
    return Outcome(
        status=result.status,
        message=result.message,
        ms=result.ms,
        heartbeats=result.heartbeats,
        axioms=result.axioms,
        length=length_of(proof),
        uncounted=has_run and (was_stopped(result) or is_slow or bool(_WORKING_ELSEWHERE.search(proof))),
    )
