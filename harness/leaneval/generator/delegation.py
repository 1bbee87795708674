"""A hole of the multi layout as Solution.lean has it: defined as its counterpart in the submission."""

import re
from collections.abc import Collection

from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.markers import strip_markers
from harness.leaneval.generator.module import Hole
from harness.leaneval.generator.protected import Protected
from harness.leaneval.names import basename
from harness.leaneval.signature import arguments
from harness.leaneval.text import SPACE, WHITESPACE, WORD_END, WORD_START, trim

_KEYWORD = re.compile(f"{WORD_START}(def|instance|theorem|opaque|lemma|abbrev|class|example){SPACE}++")
_DEFINITION_KEYWORD = re.compile(f"{WORD_START}(def|instance|abbrev){SPACE}++")
_NONCOMPUTABLE = re.compile(rf"{WORD_START}noncomputable{SPACE}++\Z")
_WORD_END = re.compile(WORD_END)
_REDUCIBILITY = ("reducible", "instance_reducible", "semireducible")


def delegation(hole: Hole, variables: Collection[str]) -> str:
    name = basename(hole.name)
    signature, assignment, _ = strip_markers(hole.text).rpartition(":=")
    if not assignment:
        raise GeneratorError(f"hole `{hole.name}` has no `:=`; give it the body `:= sorry`")
    signature = trim(signature)
    statement = signature[_head(_KEYWORD, signature, hole).end() + len(name) :]
    if hole.resolved.kind != "theorem":
        signature = _transparent(signature, _head(_DEFINITION_KEYWORD, signature, hole))
    return f"{signature} := Submission.{hole.name}{arguments(hole, statement, variables)}"


def _head(keywords: re.Pattern[str], signature: str, hole: Hole) -> re.Match[str]:
    """The keyword, and the whitespace, before the hole's basename."""
    name = basename(hole.name)
    for found in keywords.finditer(signature):
        if signature.startswith(name, found.end()) and _WORD_END.match(signature, found.end() + len(name)):
            return found
    raise GeneratorError(
        f"hole `{hole.name}` is not declared in its range as a {hole.resolved.kind} `{name}`"
    )


def _transparent(signature: str, head: re.Match[str]) -> str:
    """Later statements must see through the definition, and the submission's may be noncomputable."""
    before = _NONCOMPUTABLE.sub("", signature[: head.start()])
    declaration = f"noncomputable {signature[head.start() :]}"
    # An abbrev is reducible already, and Lean refuses to be told so again.
    attributes = [] if head[1] == "abbrev" else ["reducible"]
    protected = Protected(before)
    end = len(before.rstrip(WHITESPACE))
    block = next((block for block in protected.attribute_blocks() if block[1] == end), None)
    gap = " "
    if block:
        items = (trim(before[start:stop]) for start, stop in protected.items(block))
        attributes += [item for item in items if item and item not in _REDUCIBILITY]
        before, gap = before[: block[0]], before[end:]
    return before + (f"@[{', '.join(attributes)}]{gap}" if attributes else "") + declaration
