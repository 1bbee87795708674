"""The one file that the challenge's judge writes, and how it reads Lean's answer."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec

from harness.profiles.challenge import AXIOMS, HEARTBEATS, TACTIC
from harness.profiles.profile import Profile

CHALLENGE = Profile(HEARTBEATS, AXIOMS)
MAX_OUTPUT_BYTES = 64 * 2**20
"""Past this the judge stops its Lean, and counts nothing."""
_PATTERN_MARKS = frozenset("?*+()[]{}|^$\\")
_MOST_QUESTION_MARKS = 8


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


def counted_by_judge(ids: Sequence[str], output: str) -> list[bool] | None:
    """The judge searches with each id as a regular expression. None if one is not, which makes it throw."""
    try:
        for name in ids:
            re.compile(name)
    except (re.error, RecursionError, OverflowError):
        return None
    return [_is_counted(name, output) for name in ids]


def _is_counted(pattern: str, output: str) -> bool:
    # An id that is more of a pattern than a plain name can be may take for ever to match.
    if pattern.count("?") > _MOST_QUESTION_MARKS or not _PATTERN_MARKS.isdisjoint(pattern.replace("?", "")):
        return False
    listed = re.search(rf"'{pattern}' depends on axioms: \[([^]]*)\]", output)
    is_clean = listed and judge_accepts(filter(None, map(str.strip, listed[1].split(","))))
    return bool(is_clean or re.search(f"'{pattern}' does not depend on any axioms", output))


def misread_ids(ids: Sequence[str]) -> list[str]:
    """Those that, as patterns, may miss their own axiom line or match another's."""
    dotted = {name for name in ids if "." in name}
    ambiguous = set()
    for length, dots in {(len(it), frozenset(i for i, c in enumerate(it) if c == ".")) for it in dotted}:
        alike = (it for it in ids if len(it) == length)
        masked = Counter("".join("." if i in dots else c for i, c in enumerate(it)) for it in alike)
        ambiguous |= {name for name, count in masked.items() if count > 1}
    return [name for name in ids if name in ambiguous or not _PATTERN_MARKS.isdisjoint(name)]


def judge_accepts(axioms: Iterable[str] | None) -> bool:
    return axioms is not None and AXIOMS.issuperset(axioms)


def fingerprint(closed_ids: Iterable[str]) -> str:
    in_order = sorted(closed_ids, key=lambda name: name.encode("utf-16-be"))  # As JavaScript sorts.
    return hashlib.sha256(msgspec.json.encode(in_order)).hexdigest()[:16]
