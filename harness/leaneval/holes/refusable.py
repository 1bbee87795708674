"""The words in a solver's file that bring in an axiom. They are shown as typed; only Lean gives a status."""

import itertools
from collections.abc import Collection, Iterator

from harness.rules.axioms import hidden_axioms
from harness.rules.findings import MOST_PER_CODE, Finding
from harness.rules.source import Source

WRITTEN_CODES = ("sorry", "axiom", "kernel-off")
_REFUSED = "comparator refuses a hole that rests on it."
_NATIVE = ("native_decide", "bv_decide", "bv_decide?", "bv_check", "decide +native")
_UNFINISHED = (
    "sorry",
    "sorryAx",
    "admit",
    "stop",
    "impossible",
    "apply?",
    "debug.byAsSorry",
    "debug.proofAsSorry",
)


def refusable(text: str, permitted: Collection[str]) -> list[Finding]:
    found = itertools.islice(_findings(Source(text), permitted), MOST_PER_CODE)
    return sorted(found, key=lambda it: (it.line, it.column))


def _findings(source: Source, permitted: Collection[str]) -> Iterator[Finding]:
    words = [
        (source.tokens[it], source.span(source.starts[it], source.end(it)))
        for it in source.find(["sorry", "axiom", "native_decide"])
    ]
    # The challenge's rules know the less obvious ones. Each of their messages begins with the word.
    words += [(it.message.split("`")[1], it.span) for it in hidden_axioms(source)]
    for word, span in words:
        if word in _UNFINISHED:
            yield Finding.at(span, "sorry", "warning", f"`{word}` leaves this unfinished, and {_REFUSED}")
        elif word in _NATIVE:
            message = f"`{word}` trusts the compiler through an axiom, and {_REFUSED}"
            yield Finding.at(span, "axiom", "warning", message)
        elif word == "debug.skipKernelTC":
            message = "comparator runs the kernel whatever this option says."
            yield Finding.at(span, "kernel-off", "warning", message)
        elif word not in permitted and f"Lean.{word}" not in permitted:
            what = "This axiom is" if word == "axiom" else f"`{word}` needs an axiom that is"
            yield Finding.at(span, "axiom", "warning", f"{what} not permitted, and {_REFUSED}")
