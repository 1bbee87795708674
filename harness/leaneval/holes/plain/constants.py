"""The constants that some compiled modules declare, with what each uses and means."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from harness.errors import UserError
from harness.lean.protocol import Range
from harness.leaneval.holes.driver import OLEAN_PARTS
from harness.leaneval.holes.plain.objects import (
    CONST,
    FORALL,
    LAMBDA,
    LET,
    MDATA,
    NIL,
    PROJECTION,
    Objects,
    Ref,
)
from harness.leaneval.holes.plain.olean import MalformedError, Olean
from harness.leaneval.names import printed
from harness.text.files import read_bytes

AXIOM, DEFINITION, THEOREM, OPAQUE, _, INDUCTIVE, CONSTRUCTOR, RECURSOR = range(8)
Parts = tuple[str | int, ...]
_MOST_BYTES = 1 << 30


def read_olean(stem: Path) -> Olean:
    files = filter(Path.is_file, (Path(f"{stem}{suffix}") for suffix in OLEAN_PARTS))
    try:
        return Olean([read_bytes(it, limit=_MOST_BYTES, name="its .olean") for it in files])
    except UserError as error:
        raise MalformedError(str(error).rstrip(".")) from None


class Terms:
    """Names and terms, across files."""

    def __init__(self) -> None:
        self.objects = Objects()
        self.parts: dict[str, Parts] = {}
        """Of each name that was asked for."""
        self._named: dict[str, Ref] = {}
        self._meanings: dict[Ref, int] = {}
        self._distinct: dict[object, int] = {}
        self.name = cache(self._name)

    def _name(self, ref: Ref) -> str:
        """As Lean prints it."""
        parts: list[str | int] = []
        above = ref
        while above != NIL:
            above, last = self.objects[above].fields
            parts.append(last >> 1 if last & 1 else self.objects[last].scalars.decode(errors="replace"))
        text = ".".join(str(it) if isinstance(it, int) else printed([it]) for it in reversed(parts))
        # A name with a forged hash would be one constant to us, and another to the kernel.
        if self._named.setdefault(text, ref) != ref:
            raise MalformedError(f"two names are both written `{text}`")
        self.parts[text] = tuple(reversed(parts))
        return text

    def mentioned(self, root: Ref) -> list[str]:
        """The constants in a term or a declaration, and the structure of each projection."""
        inside = map(self.objects.__getitem__, sorted(self.objects.reachable([root])))
        naming = (it for it in inside if it.type == "Expr" and it.tag in (CONST, PROJECTION))
        return list(dict.fromkeys(self.name(it.fields[0]) for it in naming))

    def meaning(self, root: Ref) -> int:
        """Equal for two objects that differ only in annotations, and in the names and kinds of binders."""
        meanings = self._meanings
        for ref in sorted(self.objects.reachable([root]) - meanings.keys()):
            type_, tag, fields, scalars = self.objects[ref]
            inner = [it if it & 1 else meanings[it] for it in fields]
            if type_ == "Expr" and tag == MDATA:
                meanings[ref] = inner[1]
                continue
            is_binder = type_ == "Expr" and tag in (LAMBDA, FORALL, LET)
            key = type_, tag, *inner[is_binder:], b"" if type_ == "Expr" else scalars
            meanings[ref] = self._distinct.setdefault(key, 2 * len(self._distinct))
        return meanings[root]


class Constant:
    def __init__(self, terms: Terms, module: Olean, address: int) -> None:
        self.ref = terms.objects.copy(module, address, "ConstantInfo")
        _, self.kind, [info], _ = terms.objects[self.ref]
        _, _, fields, self.flags = terms.objects[info]
        self.signature = fields[0]
        self.name, self.levels, self.type = terms.objects[self.signature].fields
        if max(self.flags, default=0) > 2 or (self.kind == OPAQUE and not self.flags):
            raise MalformedError(f"`{terms.name(self.name)}` is neither safe nor unsafe")
        # The kernel takes a group of inductive types, with their constructors, as one declaration.
        lists = {INDUCTIVE: fields[3:5], RECURSOR: fields[1:2]}.get(self.kind, ())
        group = (
            [fields[1]]
            if self.kind == CONSTRUCTOR
            else [it for each in lists for it in terms.objects.items(each)]
        )
        self.uses = [*terms.mentioned(self.ref), *map(terms.name, group)]


class Constants:
    """Each is read when it is first asked for. Lean lets two modules prove one theorem: the first counts."""

    def __init__(self, terms: Terms, modules: Iterable[Olean]) -> None:
        self._terms = terms
        self._places: dict[str, tuple[Olean, int]] = {}
        self._read: dict[str, Constant] = {}
        for module in modules:
            for address in module.constants:
                name = _first_field(module, _first_field(module, _first_field(module, address)))
                self._places.setdefault(
                    terms.name(terms.objects.copy(module, name, "Name")), (module, address)
                )

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Constant:
        if name not in self._read:
            self._read[name] = Constant(self._terms, *self._places[name])
        return self._read[name]

    def reached_from(self, roots: Iterable[str], ends: Iterable[str] = ()) -> list[str]:
        """`roots` and all that they lead to, going on from those that are here and not among `ends`."""
        found, ends = list(dict.fromkeys(roots)), set(ends)
        seen = set(found)
        for name in found:
            if name in self and name not in ends:
                fresh = [it for it in dict.fromkeys(self[name].uses) if it not in seen]
                seen.update(fresh)
                found += fresh
        return found


def declaration_ranges(module: Olean) -> list[tuple[str, Range, Range]]:
    """Where each constant and its name are written. No verdict rests on these, so they may be missing."""
    terms, found = Terms(), []

    def name(address: int) -> str:
        return terms.name(terms.objects.copy(module, address, "Name"))

    def ranges(address: int) -> Iterator[Range]:
        for start, _, end, _ in map(module.fields, module.fields(address)):
            yield Range(*(it >> 1 for position in (start, end) for it in module.fields(position)))

    with suppress(MalformedError, ValueError, TypeError):
        for extension, entries in map(module.fields, module.entries):
            if name(extension) == "Lean.declRangeExt":
                for constant, both in map(module.fields, module.array(entries)):
                    whole, its_name = ranges(both)
                    found.append((name(constant), whole, its_name))
    return found


def _first_field(module: Olean, address: int) -> int:
    return module.words(address + 8, 1)[0]
