"""Signs that a problem does not state what its author meant. Lean is asked by attempts that never close."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from harness.attempts.model import Candidate, Result, Theorem
from harness.attempts.outline import outline
from harness.attempts.proofs import with_tactic
from harness.attempts.sources import Source
from harness.attempts.verdicts import stated_only
from harness.text.phrases import some_of

# A library leaves names to be bound on purpose. A file that poses a problem has few theorems.
_MOST_THEOREMS_OF_A_PROBLEM = 8
_SORRY = re.compile(r"\b(?:sorry|admit)\b")
_UNKNOWN = re.compile(r"[Uu]nknown identifier [`'](\S+)[`']")
_QUIET = "set_option warningAsError false\n"
_ANYTHING = "_dmi_anything"


class Question(NamedTuple):
    candidate: Candidate
    note: Callable[[Result], str | None]


class Doubts:
    def __init__(self, source: Source) -> None:
        self._source = source

    def questions(self, theorem: Theorem) -> list[Question]:
        is_unproved = _SORRY.search(theorem.command[slice(*theorem.proof)])
        if not self._source.row and not (is_unproved and self._poses_a_problem):
            return []
        strictly = stated_only(theorem)._replace(lemmas=f"{_QUIET}set_option autoImplicit false")
        questions = [Question(strictly, _bound_automatically)]
        if _SORRY.search(self._source.text, 0, theorem.offset + theorem.proof[0]):
            lemmas = f"{_QUIET}noncomputable section\naxiom {_ANYTHING} {{p : Sort _}} : p"
            questions.append(Question(with_tactic(theorem, f"exact {_ANYTHING}", lemmas), _rests_on_sorry))
        return questions

    @cached_property
    def _poses_a_problem(self) -> bool:
        theorems = [it for it in outline(self._source.text) if it.kind in ("theorem", "example")]
        return len(theorems) <= _MOST_THEOREMS_OF_A_PROBLEM


def _bound_automatically(result: Result) -> str | None:
    if not (names := [f"`{it}`" for it in dict.fromkeys(_UNKNOWN.findall(result.message))]):
        return None
    return (
        f"The statement does not declare {some_of(names)}, which Lean has bound automatically "
        "(autoImplicit). If a name is misspelt or an import is missing, the theorem says something else."
    )


def _rests_on_sorry(result: Result) -> str | None:
    if "sorryAx" not in result.axioms:
        return None
    return "The statement rests on an answer or a definition that is left as `sorry`, so no proof can count."
