"""The file that `prove --out` writes. docs/prove.md describes the format."""

import contextlib
import hashlib

import msgspec

from harness.attempts.journal import Journal
from harness.attempts.run import Task
from harness.prove.findings import Finding
from harness.prove.plan import ProvePlan

VERSION = 1


class _Record(msgspec.Struct):
    key: str
    finding: Finding


class KeptFindings:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._findings: dict[str, dict[int, Finding]] = {}
        for _, line in journal.lines():
            with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
                record = msgspec.json.decode(line, type=_Record)
                self.of(record.key)[record.finding.offset] = record.finding

    def of(self, key: str) -> dict[int, Finding]:
        """By offset in their source."""
        return self._findings.setdefault(key, {})

    def add(self, key: str, finding: Finding) -> None:
        if self.of(key).get(finding.offset) != finding:
            self.of(key)[finding.offset] = finding
            self._journal.append(_Record(key, finding))


def key_of(task: Task, plan: ProvePlan) -> str:
    """Findings hold for as long as this stays the same."""
    limits = [plan.seconds, plan.memory_mb, plan.tactics, plan.theorems]
    inputs = [task.source, task.extended.replacements, task.setup.digest, limits]
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:24]
