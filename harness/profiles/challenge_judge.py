"""The one file that the challenge's judge writes, and how it reads Lean's answer."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec

from harness.profiles.challenge import AXIOMS, HEARTBEATS, TACTIC
from harness.profiles.profile import Profile

CHALLENGE = Profile(HEARTBEATS, AXIOMS)


class Body(NamedTuple):
    """The file from the submission down. Lines count from 1 at the submission's first."""

    text: str
    theorem_lines: list[int]
    print_lines: list[int]


def head_of(preambles: Iterable[str]) -> str:
    """All that stands above the submission."""
    return f"set_option maxHeartbeats {HEARTBEATS}\n" + "\n".join(preambles) + "\n"


def theorem_text(name: str, sig: str, proof: str = TACTIC) -> str:
    return f"theorem {name} {sig} := by\n  " + proof.replace("\n", "\n  ")


def body_of(submission: str, names: Sequence[str], theorems: Sequence[str]) -> Body:
    parts = [submission, "", *theorems, "", *(f"#print axioms {name}" for name in names), ""]
    starts = list(accumulate((part.count("\n") + 1 for part in parts), initial=1))
    first_print = 3 + len(theorems)
    return Body("\n".join(parts), starts[2 : first_print - 1], starts[first_print : first_print + len(names)])


def printed_axioms(name: str, output: str) -> list[str] | None:
    """The axioms that the judge would read for this theorem, or None if it would find no answer."""
    if f"'{name}' does not depend on any axioms" in output:
        return []
    listed = re.search(rf"'{re.escape(name)}' depends on axioms: \[([^]]*)\]", output)
    return [axiom.strip() for axiom in listed[1].split(",")] if listed else None


def judge_accepts(axioms: Iterable[str] | None) -> bool:
    return axioms is not None and AXIOMS.issuperset(axioms)


def fingerprint(closed_ids: Iterable[str]) -> str:
    return hashlib.sha256(msgspec.json.encode(sorted(closed_ids))).hexdigest()[:16]
