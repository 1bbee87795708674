"""The check before a task's one submission. It never submits, and uses no network."""

from harness.service.ready.readiness import Readiness
from harness.service.ready.steps import check_ready, check_rules

__all__ = ["Readiness", "check_ready", "check_rules"]
