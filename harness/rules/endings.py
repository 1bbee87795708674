"""Ways for a file to end that spoil the goals which the judge appends to it."""

from collections.abc import Iterator

from harness.rules.findings import Finding
from harness.rules.source import Source
from harness.text.tokens import MODIFIERS


def exits(source: Source) -> Iterator[Finding]:
    for index in source.find(["#exit"]):
        # Lean stops only at an `#exit` that is a whole command.
        if source.is_command(index) and source.token(index - 1) != "in":
            message = (
                "Lean stops at `#exit`, so the judge's goals are never read and none is closed. Remove it."
            )
            yield source.flag(index, index, "exit", "error", message)


def unterminated(source: Source) -> Iterator[Finding]:
    if not (region := source.unclosed):
        return
    start = region.start
    if region.kind in ("comment", "doc"):
        end = start + (3 if region.kind == "doc" else 2)
        remedy = "Close it with `-/`."
        if source.text[end:].lstrip().startswith("--") and region.kind == "doc":
            remedy = "A `--` at its very start hides the rest of that line, even a `-/`: remove the dashes."
        elif "-/" in source.text[end:]:
            remedy = "Comments nest, so every `/-` inside it needs a `-/` of its own."
        message = (
            f"This comment is never closed, so it swallows the judge's goals and none is closed. {remedy}"
        )
    else:
        end = start + 1
        what, closer = ("name", "»") if region.kind == "name" else ("string", '"')
        message = (
            f"This {what} is never closed, so Lean drops the command around it, and it can swallow the "
            f"judge's goals. Close it with `{closer}`."
        )
    yield source.finding(start, end, "unterminated-comment", "error", message)


def unfinished_command(source: Source) -> Iterator[Finding]:
    """A last few words that Lean joins to the judge's first theorem."""
    last = len(source.tokens) - 1
    token = source.token(last)
    if source.unclosed:
        return
    if token in MODIFIERS:
        first, effect = last, "which can cost that goal"
    elif token == "in":
        first, effect = source.command_around(last).start, "and to no other"
    elif token == "]" and (opener := _attribute_opener(source, last)) is not None:
        first, effect = opener, "which can change what later goals see"
    else:
        return
    message = f"No declaration follows, so the judge applies this to its first goal, {effect}. Remove it."
    yield source.flag(first, last, "unfinished-command", "warning", message)


def _attribute_opener(source: Source, closer: int) -> int | None:
    return next((index for index in source.find(["@["]) if source.closer(index) == closer), None)
