"""Checked copies of the declarations in .olean files.

A Lean that imports a module runs its code, which can then make `#print axioms` say anything. And Lean uses an
.olean unchecked. So each object is checked here against the type that it should have, and the kernel is given
only a copy of what was checked.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from harness.leaneval.holes.plain.olean import BIG_NUMBER, STRING, MalformedError, Olean, OleanWriter

Ref = int
"""As in Lean, an odd number is a boxed scalar. An even one is twice an index in `Objects`."""

NIL = 1
_MOST_OBJECTS = 5_000_000

# For each type and constructor, the types of its fields. `[T]` is a list.
_CONSTRUCTORS = {
    "Name": {1: "Name String", 2: "Name Nat"},
    "Level": {0: "", 1: "Level", 2: "Level Level", 3: "Level Level", 4: "Name", 5: "Name"},
    "Expr": dict(
        enumerate(
            [
                *("Small", "Name", "Name", "Level", "Name [Level]", "Expr Expr", "Name Expr Expr"),
                *("Name Expr Expr", "Name Expr Expr Expr", "Literal", "Ignored Expr", "Name Small Expr"),
            ]
        )
    ),
    "Literal": {0: "Nat", 1: "String"},
    "ConstantVal": {0: "Name [Name] Expr"},
    "Hints": {2: ""},
    "RecursorRule": {0: "Name Small Expr"},
    "Axiom": {0: "ConstantVal"},
    "Definition": {0: "ConstantVal Expr Hints [Name]"},
    "Theorem": {0: "ConstantVal Expr [Name]"},
    "Inductive": {0: "ConstantVal Small Small [Name] [Name] Small"},
    "Constructor": {0: "ConstantVal Name Small Small Small"},
    "Recursor": {0: "ConstantVal [Name] Small Small Small Small [RecursorRule]"},
    "ConstantInfo": {
        **{0: "Axiom", 1: "Definition", 2: "Theorem", 3: "Theorem"},
        **{5: "Inductive", 6: "Constructor", 7: "Recursor"},
    },
    **{f"[{it}]": {1: f"{it} [{it}]"} for it in ("Name", "Level", "RecursorRule")},
}
_FIELDS = {(type_, tag): it.split() for type_, all_ in _CONSTRUCTORS.items() for tag, it in all_.items()}
_LARGEST_BOXED = {"Nat": 2**63, "Small": 2**32 - 1, "Hints": 1, "Name": 0, "Level": 0}
_LARGEST_BOXED |= {it: 0 for it in _CONSTRUCTORS if it.startswith("[")}
_LEAST_SCALAR_BYTES = {"Name": 8, "Level": 8, "Expr": 8, "Hints": 4, "Inductive": 3, "Recursor": 2}
_LEAST_SCALAR_BYTES |= dict.fromkeys(("Axiom", "Definition", "Constructor"), 1)
BVAR, FVAR, MVAR, SORT, CONST, APP, LAMBDA, FORALL, LET, LITERAL, MDATA, PROJECTION = range(12)


class Object(NamedTuple):
    type: str
    tag: int
    fields: tuple[Ref, ...]
    scalars: bytes


class Objects:
    """Checked copies of objects from any number of files. Equal ones are kept once."""

    def __init__(self) -> None:
        self._all: list[Object] = []
        self._refs: dict[Object, Ref] = {}

    def __getitem__(self, ref: Ref) -> Object:
        return self._all[ref >> 1]

    def items(self, list_: Ref) -> Iterator[Ref]:
        while list_ != NIL:
            item, list_ = self[list_].fields
            yield item

    def copy(self, olean: Olean, address: int, type_: str) -> Ref:
        copies, pending = olean.copies, [(address, type_)]
        while pending:
            if (wanted := pending[-1]) not in copies:
                if len(pending) > _MOST_OBJECTS or len(self._all) > _MOST_OBJECTS:
                    raise MalformedError(f"the proofs have over {_MOST_OBJECTS:,} parts, which is the limit")
                if (ref := self._copy_one(olean, *wanted, pending)) is None:
                    continue
                copies[wanted] = ref
            pending.pop()
        return copies[address, type_]

    def _copy_one(self, olean: Olean, address: int, type_: str, pending: list[tuple[int, str]]) -> Ref | None:
        """None if its fields must be copied first, which it adds to `pending`."""
        if type_ == "Ignored":
            return NIL
        if address & 1:
            if address >> 1 > _LARGEST_BOXED.get(type_, -1):
                raise MalformedError(f"a number stands for a `{type_}`")
            return address
        size, count, tag = olean.header(address)
        if (type_, tag) in (("String", STRING), ("Nat", BIG_NUMBER)):
            content = olean.string(address) if tag == STRING else olean.limbs(address)
            return self._add(Object(type_, tag, (), content))
        types = _FIELDS.get((type_, tag))
        if types is None or len(types) != count or size - 8 - 8 * count < _LEAST_SCALAR_BYTES.get(type_, 0):
            raise MalformedError(f"an object is not the `{type_}` that it should be")
        fields = list(zip(olean.words(address + 8, count), types, strict=True))
        if missing := [it for it in fields if it not in olean.copies]:
            # Lean writes an object after its fields, so no cycle passes this.
            if any(it >= address and not it & 1 for it, _ in missing):
                raise MalformedError("a pointer leads forward")
            pending += missing
            return None
        scalars = olean.bytes_at(address + 8 + 8 * count, size - 8 - 8 * count)
        padded = scalars + bytes(-len(scalars) % 8)
        made = Object(type_, tag, tuple([olean.copies[it] for it in fields]), padded)
        if type_ in ("Expr", "Level") and _stated(made) != self._recomputed(made):
            raise MalformedError("a term misstates which variables it has")
        return self._add(made)

    def _add(self, made: Object) -> Ref:
        if (ref := self._refs.setdefault(made, 2 * len(self._all))) == 2 * len(self._all):
            self._all.append(made)
        return ref

    def _cached(self, ref: Ref) -> tuple[int, int]:
        return (0, 0) if ref == NIL else _stated(self[ref])

    def _recomputed(self, made: Object) -> tuple[int, int]:
        """What `_stated` should give, going by the fields."""
        flags, number = 0, 0
        if made.type == "Level":
            for level in made.fields if made.tag < 4 else ():
                own, depth = self._cached(level)
                flags, number = flags | own, max(number, depth + 1)
            return {4: 2, 5: 1}.get(made.tag, flags), number
        if made.tag in (SORT, CONST):
            for level in made.fields if made.tag == SORT else self.items(made.fields[1]):
                flags |= self._cached(level)[0] << 2
            return flags, 0
        if made.tag == BVAR:
            return 0, (made.fields[0] >> 1) + 1
        if made.tag in (FVAR, MVAR):
            return made.tag, 0
        terms = [it for it in made.fields if not it & 1 and self[it].type == "Expr"]
        for place, term in enumerate(terms, 1):
            own, loose = self._cached(term)
            is_body = made.tag in (LAMBDA, FORALL, LET) and place == len(terms)
            flags, number = flags | own, max(number, loose - is_body)
        return flags, number

    def written_into(self, empty: bytes, names: Sequence[Ref], constants: Sequence[Ref]) -> bytes:
        """`empty` is an .olean of this Lean's that declares nothing. The result declares `constants`."""
        writer, addresses = OleanWriter(empty), dict[Ref, int]()

        def pointers(refs: Sequence[Ref]) -> list[int]:
            return [it if it & 1 else addresses[it] for it in refs]

        for ref in sorted(self.reachable(constants)):
            addresses[ref] = writer.add(self[ref].tag, pointers(self[ref].fields), self[ref].scalars)
        return writer.declaring(pointers(names), pointers(constants))

    def reachable(self, roots: Iterable[Ref]) -> set[Ref]:
        found: set[Ref] = set()
        pending = list(roots)
        while pending:
            if not (ref := pending.pop()) & 1 and ref not in found:
                found.add(ref)
                pending += self._all[ref >> 1].fields
        return found


def _stated(made: Object) -> tuple[int, int]:
    """What the kernel believes unchecked: the kinds of variables, and a level's depth or a term's range."""
    data = int.from_bytes(made.scalars[:8], "little")
    return (data >> 32 & 3, data >> 40) if made.type == "Level" else (data >> 40 & 15, data >> 44)
