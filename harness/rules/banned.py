"""The rules on a submission's words, both as they are written and as the judge's textual check has them."""

from collections.abc import Iterator
from itertools import islice

from harness.profiles.challenge import TACTIC
from harness.rules.findings import MOST_PER_CODE, Finding
from harness.rules.imports import is_core
from harness.rules.source import Source
from harness.text.header import imports_anywhere
from harness.text.lexer import split_name

# For each finding's code: the banned word, and what to do about it.
BANNED = {
    "sorry": ("sorry", "Remove it: a goal left open only costs that goal."),
    "axiom": ("axiom", "State it as a `theorem` and prove it."),
    "native-decide": ("native_decide", "Use `decide`."),
    "implemented-by": ("implemented_by", "Remove the attribute."),
    "unsafe": ("unsafe", "Use a safe definition, or a `partial` one."),
    "io": ("IO", "Remove the code that uses it."),
    "eval": ("#eval", "Remove the command."),
}


def missing_tactic(source: Source) -> Iterator[Finding]:
    judge = source.judge_text
    if name := source.tactics.name_range():
        if not judge.mentions_tactic():
            message = (
                f"Only the judge objects: its textual check takes this for part of a comment, and finds no "
                f"`{TACTIC}`. Remove the `--` or `/-` in a string or a line comment before it."
            )
            yield source.finding(*name, "missing-tactic", "error", message)
        return
    # The cause is then the unclosed comment, which has its own finding.
    swallowed = source.unclosed and source.text.find(f'"{TACTIC}"', source.unclosed.start) >= 0
    if swallowed and judge.mentions_tactic():
        return
    message = (
        f"No tactic named `{TACTIC}` is defined, so the submission is refused. "
        f'Define it with `macro "{TACTIC}" : tactic => …`.'
    )
    start = source.text.find(TACTIC)
    place = (0, source.line_end(0)) if start < 0 else (start, start + len(TACTIC))
    yield source.finding(*place, "missing-tactic", "error", message)


def banned_words(source: Source) -> Iterator[Finding]:
    for code, (word, remedy) in BANNED.items():
        written = dict(islice(_uses(source, word), MOST_PER_CODE))
        for start, end in written.items():
            message = f"`{word}` is banned, so the submission is refused. {remedy}"
            yield source.finding(start, end, code, "error", message)
        for start, end in islice(source.judge_text.objections(code), MOST_PER_CODE):
            if start not in written:
                yield source.finding(start, end, code, "error", _only_the_judge(source, start, word))


def banned_imports(source: Source) -> Iterator[Finding]:
    objections = dict(islice(source.judge_text.objections("import"), MOST_PER_CODE))
    for line in islice(imports_anywhere(source), MOST_PER_CODE):
        judge_objects = objections.pop(line.keyword, None) is not None
        if line.module and not is_core(line.module):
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
        yield source.finding(line.start, line.end, "import", "error", message)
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
