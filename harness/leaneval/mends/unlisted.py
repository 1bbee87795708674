"""An `.ilean` omits a declaration that mentions no constant, and upstream then leaves it in ChallengeDeps."""

from bisect import bisect_right
from itertools import accumulate

from harness.leaneval.errors import GeneratorError
from harness.leaneval.mends.declarations import Declaration, declarations
from harness.leaneval.module import Module
from harness.leaneval.spans import Span
from harness.leaneval.support import reported_support, shared_support
from harness.leaneval.text import words


def marked_unlisted(module: Module) -> list[Span]:
    """For the single layout: the holes of other problems, which have no place in a trusted file."""
    if module.source.count("eval_problem") == module.holes[0].text.count("eval_problem"):
        return []
    return [found.span for found in _unlisted(module) if "eval_problem" in found.modifiers]


def place_unlisted(module: Module, keep: set[str]) -> tuple[set[str], list[Span]]:
    """For the multi layout: `keep` with the unlisted support, and the spans that were missing.

    Without them these declarations would be both in ChallengeDeps and in the files that import it.
    """
    if not keep:
        return keep, []
    spans = [found.span for found in _unlisted(module) if "private" not in words(found.modifiers)]
    if not spans:
        return keep, []
    try:
        return shared_support(module, sorted([*module.spans, *spans])), spans
    except GeneratorError:
        # A word merely looks like a later declaration's name, which upstream would not have noticed.
        return keep | (reported_support(module) & {span.name for span in spans}), spans


def _unlisted(module: Module) -> list[Declaration]:
    starts = [span.start for span in module.spans]
    covered_to = [0, *accumulate((span.end for span in module.spans), max)]
    listed = {span.name for span in module.spans}
    return [
        found
        for found in declarations(module.source)
        if found.keyword != "namespace"
        and found.span.name not in listed
        and covered_to[bisect_right(starts, found.keyword_start)] <= found.keyword_start
    ]
