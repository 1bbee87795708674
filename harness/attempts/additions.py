"""Put the user's `--with` file and `--import`s into a text, as they would have to be written there."""

from dataclasses import dataclass
from functools import cached_property

from harness.errors import UserError
from harness.text.header import header_of
from harness.text.lines import Replacement, replaced
from harness.text.scopes import Scopes
from harness.text.tokens import Tokens

COPY_MARK = "-- Copied here by dmi-lean, for the proofs below."


@dataclass(frozen=True)
class Helpers:
    """A file of the user's own macros and lemmas."""

    name: str
    text: str

    @cached_property
    def body(self) -> str:
        """In a section, which keeps its `open`s, options and variables to itself."""
        left_open = reversed(Scopes(Tokens(self.text)).stack)
        closing = "".join(f"\nend {scope.name}".rstrip() for scope in left_open)
        return f"section\n{self.text[header_of(self.text).end :].strip()}{closing}"

    def line_at(self, offset: int) -> int:
        """The line of the file that is at this offset of `body`."""
        rest = self.text[header_of(self.text).end :]
        above = self.text.count("\n", 0, len(self.text) - len(rest.lstrip()))
        return above + max(self.body.count("\n", 0, offset), 1)


@dataclass(frozen=True)
class Additions:
    helpers: tuple[Helpers, ...] = ()
    imports: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for module in self.imports:
            if not all(part.replace("'", "").isidentifier() for part in module.split(".")):
                raise UserError(f"`{module}` is not the name of a module, such as `Std.Tactic.BVDecide`.")

    def __bool__(self) -> bool:
        return bool(self.helpers or self.imports)

    @property
    def name(self) -> str:
        """For the subject of a sentence."""
        return " or ".join(
            [*(it.name for it in self.helpers), *(f"the import of {it}" for it in self.imports)]
        )

    def put_into(self, text: str, row_start: int | None = None) -> "Extended":
        """The helpers go below the imports, or below a row's header. They replace an earlier copy."""
        header = header_of(text)
        wanted = [*self.imports, *(module for it in self.helpers for module in header_of(it.text).modules)]
        forms = ["public import", "public meta import"] if header.is_module else ["import"]
        modules = [it for it in dict.fromkeys(wanted) if header.is_module or it not in header.modules]
        lines = [
            line
            for it in modules
            for form in forms
            if f"{(line := f'{form} {it}')}\n" not in text[: header.end] + "\n"
        ]
        # A comment may follow the last import on its line.
        rest_of_line = text[header.end :].partition("\n")[0]
        below = header.end + (
            len(rest_of_line) if header.end and rest_of_line.lstrip().startswith("--") else 0
        )
        imports = "".join(f"\n{it}" for it in lines) if below else "".join(f"{it}\n" for it in lines)
        if not self.helpers:
            return Extended(text, (Replacement(below, below, imports),) if imports else (), self)
        copy = "\n".join(
            [COPY_MARK, *(["section"] * (len(self.helpers) > 1)), *(it.body for it in self.helpers)]
        )
        copy += "\nend" * (len(self.helpers) > 1)
        if earlier := _copy_in(text):
            return Extended(text, (Replacement(below, below, imports), Replacement(*earlier, copy)), self)
        at = row_start if row_start and row_start > below and _ends_a_command(text[:row_start]) else below
        block = f"\n\n{copy}\n" if at else f"{copy}\n\n"
        if at == below:
            return Extended(text, (Replacement(at, at, imports + block),), self)
        return Extended(text, (Replacement(below, below, imports), Replacement(at, at, block)), self)


@dataclass(frozen=True)
class Extended:
    """A text with the additions in it."""

    original: str
    replacements: tuple[Replacement, ...]
    additions: Additions

    @cached_property
    def text(self) -> str:
        return replaced(self.original, self.replacements)

    @property
    def added(self) -> tuple[range, ...]:
        """The offsets of the additions in `text`."""
        stretches, shift = [], 0
        for start, end, new_text in self.replacements:
            stretches.append(range(start + shift, start + shift + len(new_text)))
            shift += len(new_text) - (end - start)
        return tuple(stretches)

    def moved(self, offset: int) -> int:
        """From the original to `text`."""
        return offset + sum(
            len(it.new_text) - (it.end - it.start) for it in self.replacements if it.end <= offset
        )

    def original_offset(self, offset: int) -> int | None:
        """None within the additions."""
        for start, end, new_text in self.replacements:
            if offset < start:
                break
            if offset < start + len(new_text):
                return None
            offset -= len(new_text) - (end - start)
        return offset

    def describe(self, offset: int) -> str:
        """A place within the additions, for the user."""
        for helpers in self.additions.helpers:
            if 0 <= (inside := offset - self.text.find(helpers.body)) <= len(helpers.body):
                return f"line {helpers.line_at(inside)} of {helpers.name}"
        return self.additions.name


def has_copied_helpers(text: str) -> bool:
    """Such a file may declare the tactic, but is not a submission."""
    return COPY_MARK in text


def _copy_in(text: str) -> tuple[int, int] | None:
    if (start := text.find(f"{COPY_MARK}\nsection\n")) < 0:
        return None
    tokens = Tokens(text)
    scopes, section = Scopes(tokens), tokens.index_at(start)
    ends = (it for it in tokens.find_commands(["end"]) if scopes.around[it].keyword == section)
    return next(((start, tokens.end(it)) for it in ends), None)


def _ends_a_command(header: str) -> bool:
    """A row's header may end with a doc comment or an `open … in` that belongs to its statement."""
    tokens = Tokens(header)
    last = len(tokens.tokens) - 1
    return tokens.token(last) != "in" and tokens.modifiers_start(last + 1) == len(header)
