"""An `.ilean` omits a declaration that mentions no constant, and upstream then leaves it in ChallengeDeps."""

from bisect import bisect_right
from itertools import accumulate

from harness.leaneval.declarations import TYPE_KEYWORDS, Located, locate_declarations, mentions_declaration
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.module import Module
from harness.leaneval.generator.spans import DeclarationRange
from harness.leaneval.generator.support import reported_support, shared_support
from harness.leaneval.text import words
from harness.text.lines import Replacement, replaced


def marked_unlisted(module: Module) -> list[DeclarationRange]:
    """For the single layout: the holes of other problems, which have no place in a trusted file."""
    if module.source.count("eval_problem") == module.holes[0].text.count("eval_problem"):
        return []
    return [found.span for found in _unlisted(module) if "eval_problem" in found.modifiers]


def place_unlisted(module: Module, keep: set[str]) -> tuple[set[str], list[DeclarationRange]]:
    """For the multi layout: `keep` with the unlisted support, and the spans that were missing.

    Without them these declarations would be both in ChallengeDeps and in the files that import it.
    With no ChallengeDeps, each file would have its own copy of a type, and the copies would not match.
    """
    reported = reported_support(module)
    if not reported:
        return keep, []
    unlisted = [found for found in _unlisted(module) if "private" not in words(found.modifiers)]
    types = {found.span.name for found in unlisted if found.kind in TYPE_KEYWORDS}
    if not unlisted or not (keep or types & reported):
        return keep, []
    spans = [found.span for found in unlisted]
    try:
        return shared_support(module, sorted([*module.spans, *spans])), spans
    except GeneratorError:
        # A word merely looks like a later declaration's name, which upstream would not have noticed.
        return keep | (reported & {span.name for span in spans}), spans


def _unlisted(module: Module) -> list[Located]:
    if not mentions_declaration(replaced(module.source, (Replacement(*span[:2]) for span in module.spans))):
        return []
    starts = [span.start for span in module.spans]
    covered_to = [0, *accumulate((span.end for span in module.spans), max)]
    listed = {span.name for span in module.spans}
    return [
        found
        for found in locate_declarations(module.source)
        if found.span.name not in listed
        and covered_to[bisect_right(starts, found.keyword_start)] <= found.keyword_start
    ]
