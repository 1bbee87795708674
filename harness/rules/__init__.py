"""From a submission's text to findings and their fixes. Nothing here runs Lean."""

from harness.rules.checker import check, declares_tactic, tactic_name_span
from harness.rules.findings import CheckResult, Finding, Fix, Severity
from harness.rules.quick_fixes import fixes
from harness.rules.size import read_submission

__all__ = [
    "CheckResult",
    "Finding",
    "Fix",
    "Severity",
    "check",
    "declares_tactic",
    "fixes",
    "read_submission",
    "tactic_name_span",
]
