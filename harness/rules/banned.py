"""The banned words and imports, by the written rules and by the judge's textual check."""

from collections.abc import Iterator
from itertools import islice

from harness.rules.findings import MOST_PER_CODE, Finding
from harness.rules.imports import imports
from harness.rules.judge_text import JudgeText
from harness.rules.source import Source
from harness.text.lexer import split_name

# Code: the banned word, and what to do about it.
_BANNED = {
    "sorry": ("sorry", "Remove it: a goal left open only costs that goal."),
    "axiom": ("axiom", "State it as a `theorem` and prove it."),
    "native-decide": ("native_decide", "Use `decide`."),
    "implemented-by": ("implemented_by", "Remove the attribute."),
    "unsafe": ("unsafe", "Use a safe definition, or a `partial` one."),
    "io": ("IO", "Remove the code that uses it."),
    "eval": ("#eval", "Remove the command."),
}


def banned_words(source: Source, judge: JudgeText) -> Iterator[Finding]:
    for code, (word, remedy) in _BANNED.items():
        written = dict(islice(_uses(source, word), MOST_PER_CODE))
        for start, end in written.items():
            message = f"`{word}` is banned, so the submission is refused. {remedy}"
            yield source.finding(start, end, code, "error", message)
        for start, end in islice(judge.objections(code), MOST_PER_CODE):
            if start not in written:
                yield source.finding(start, end, code, "error", _only_the_judge(source, start, word))


def banned_imports(source: Source, judge: JudgeText) -> Iterator[Finding]:
    objections = dict(islice(judge.objections("import"), MOST_PER_CODE))
    for line in islice(imports(source), MOST_PER_CODE):
        judge_objects = objections.pop(source.starts[line.keyword], None) is not None
        if line.module and not line.is_core:
            message = (
                "Imports other than `Init` and `Lean` are banned, so the submission is refused. "
                "Remove the import."
            )
        elif judge_objects:
            message = (
                "Only the judge objects: it refuses an `import` unless one space and `Init` or `Lean` "
                "follow. Remove the import, which could not work in the judge's file anyway."
            )
        else:
            continue
        yield source.flag(line.first, line.last, "import", "error", message)
    for start, end in objections.items():
        yield source.finding(start, end, "import", "error", _only_the_judge(source, start, "import"))


def _uses(source: Source, word: str) -> Iterator[tuple[int, int]]:
    """Where Lean reads `word` as itself."""
    if word not in source.text:
        return
    if word == "IO":
        yield from _uses_of_io(source)
        return
    # A command's name needs no blank after it, and `#eval!` is `#eval` too.
    spellings = [t for t in source.vocabulary if t.startswith(word)] if word[0] == "#" else [word]
    for index in source.find(spellings):
        yield source.starts[index], source.starts[index] + len(word)


def _uses_of_io(source: Source) -> Iterator[tuple[int, int]]:
    for index in source.find([token for token in source.vocabulary if "IO" in token or "«__»" in token]):
        name = source.written(index)
        if split_name(name.lstrip("`").removeprefix("_root_."))[:1] == ["IO"]:
            start = source.starts[index] + name.index("IO")
            yield start, start + len("IO")


def _only_the_judge(source: Source, offset: int, word: str) -> str:
    region = source.region_at(offset)
    if region is None or region.kind == "name":
        cause, remedy = "even as part of a name", "Choose another name."
    elif region.kind in ("string", "character"):
        cause, remedy = "even in a string", "Reword the string."
    elif not region.closed:
        cause, remedy = "in a comment that is never closed", "Close the comment."
    else:
        cause = "in this comment, since it ends every block comment at the first `-/`"
        remedy = "Reword the comment, or do not nest comments."
    return f"Only the judge objects: its textual check refuses `{word}` {cause}. {remedy}"
