"""Ways for a file to end that spoil the goals which the judge appends to it."""

from collections.abc import Iterator

from harness.rules.findings import Finding
from harness.rules.source import Source

# No doc comment, attribute or modifier can stand before these commands.
_TAKE_NO_MODIFIERS = ("end", "namespace", "open", "variable", "universe", "set_option")


def exits(source: Source) -> Iterator[Finding]:
    for index in source.find_commands(["#exit"]):
        # Lean stops only at an `#exit` that is a whole command.
        if source.token(index - 1) != "in":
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


def unfinished_commands(source: Source) -> Iterator[Finding]:
    """The beginning of a command with nothing to apply to. At the end, it joins the judge's first theorem."""
    if source.unclosed:
        return
    last = len(source.tokens) - 1
    for following in [*source.find_commands(_TAKE_NO_MODIFIERS), last + 1]:
        start, stop = source.modifiers_start(following), source.starts[following]
        if following > last and source.token(source.index_at(start) - 1) == "in":
            start = source.starts[source.command_around(source.index_at(start) - 1).start]
        if start == stop:
            continue
        docs = source.doc_comments(start, stop)
        end = max(source.end(following - 1) if following else 0, docs[-1].end if docs else 0)
        effect = "the judge applies this to its first goal" if following > last else "this is an error"
        only_docs = source.index_at(start) == following
        remedy = "Start an ordinary comment with `/-`." if only_docs else "Remove it."
        message = f"No declaration follows, so {effect}. {remedy}"
        yield source.finding(start, end, "unfinished-command", "warning", message)
