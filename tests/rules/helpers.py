from harness.rules import check
from harness.text.lines import Lines

PLAIN = 'macro "dmi_auto" : tactic => `(tactic| omega)\n'


def tactic(body):
    return f'macro "dmi_auto" : tactic => `(tactic| {body})\n'


def offsets(text, span):
    return Lines(text).offsets(span)


def text_at(text, span):
    start, end = offsets(text, span)
    return text[start:end]


def flagged(text, **options):
    """Each finding as its code and the text that it covers."""
    return [(finding.code, text_at(text, finding.span)) for finding in check(text, **options).findings]


def apply(text, edits):
    """As an editor does: every span refers to the text before any edit, and none may overlap."""
    untouched = len(text)
    for (start, end), new_text in sorted(((offsets(text, e.span), e.new_text) for e in edits), reverse=True):
        assert start <= end <= untouched
        text, untouched = text[:start] + new_text + text[end:], start
    return text
