"""An .olean file: a header, and then Lean's objects as they lie in memory, in the layout of `lean.h`."""

import struct
from collections.abc import Sequence

ARRAY, STRING, BIG_NUMBER = 246, 249, 250
_HEADER_BYTES = 88
_WORD = struct.Struct("<Q")
_OBJECT_HEADER = struct.Struct("<iHBB")


class MalformedError(Exception):
    """The file is not as Lean writes it, or comes from a Lean that lays it out in a new way."""


class Olean:
    """The parts of one module. A later part points into the earlier ones, and has all the declarations."""

    def __init__(self, parts: Sequence[bytes]) -> None:
        if not parts or any(it[:5] != b"olean" or len(it) < _HEADER_BYTES + 8 for it in parts):
            raise MalformedError("it is no .olean file")
        self._parts = [(_WORD.unpack_from(it, _HEADER_BYTES - 8)[0], it) for it in parts]
        self.copies: dict[tuple[int, str], int] = {}
        """What `Objects` has made of each address, as each type."""
        self.root = self.words(self._parts[-1][0] + _root_offset(parts[-1]), 1)[0]
        module_data = self.fields(self.root)
        if len(module_data) < 5:
            raise MalformedError("its root is no `ModuleData`")
        self.constants, self.entries = self.array(module_data[2]), self.array(module_data[4])

    def bytes_at(self, address: int, count: int) -> bytes:
        for base, content in self._parts:
            if 0 <= (offset := address - base) <= len(content) - count and count >= 0:
                return content[offset : offset + count]
        raise MalformedError("a pointer leads out of it")

    def words(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}Q", self.bytes_at(address, 8 * count))

    def header(self, address: int) -> tuple[int, int, int]:
        """An object's size in bytes, its number of fields, and its tag."""
        _, size, count, tag = _OBJECT_HEADER.unpack(self.bytes_at(address, 8))
        return size, count, tag

    def fields(self, address: int) -> tuple[int, ...]:
        return self.words(address + 8, self.header(address)[1])

    def array(self, address: int) -> tuple[int, ...]:
        if self.header(address)[2] != ARRAY:
            raise MalformedError("an array is missing")
        return self.words(address + 24, self.words(address + 8, 1)[0])

    def string(self, address: int) -> bytes:
        content = self.bytes_at(address + 32, self.words(address + 8, 1)[0] - 1)
        if content.decode(errors="replace").encode() != content:
            raise MalformedError("a string is not UTF-8")
        return content

    def limbs(self, address: int) -> bytes:
        """Of a natural number in GMP's form. Lean boxes every number that it can."""
        _, count, limbs = struct.unpack("<iiQ", self.bytes_at(address + 8, 16))
        content = self.bytes_at(limbs, 8 * count)
        if not any(content[-8:]) or int.from_bytes(content, "little") < 2**63:
            raise MalformedError("a number is not in its normal form")
        return content


class OleanWriter:
    """Adds objects to an .olean that declares nothing, and so keeps its Lean's header and its imports."""

    def __init__(self, empty: bytes) -> None:
        self._empty = Olean([empty])
        self._base: int = _WORD.unpack_from(empty, _HEADER_BYTES - 8)[0]
        self._root_offset = _root_offset(empty)
        self._is_sized = self._root_offset > _HEADER_BYTES
        end = self._root_offset + _WORD.unpack_from(empty, _HEADER_BYTES)[0] if self._is_sized else len(empty)
        self._image, self._trailer = bytearray(empty[:end]), empty[end:]

    def add(self, tag: int, fields: Sequence[int], content: bytes) -> int:
        """Give the new object's address. `content` is its scalars, its text or its limbs."""
        address, count, body = self._base + len(self._image), len(fields), _packed(*fields) + content
        if tag == ARRAY:
            count, body = 0, _packed(count, count) + body
        elif tag == STRING:
            body = _packed(len(content) + 1, len(content) + 1, len(content.decode())) + content + b"\0"
        elif tag == BIG_NUMBER:
            body = struct.pack("<iiQ", len(content) // 8, len(content) // 8, address + 24) + content
        body += bytes(-len(body) % 8)
        size = 1 if tag in (ARRAY, STRING) else (8 + len(body)) & 0xFFFF
        self._image += _OBJECT_HEADER.pack(0, size, count, tag) + body
        return address

    def declaring(self, names: Sequence[int], constants: Sequence[int]) -> bytes:
        empty = self._empty
        size, count, tag = empty.header(empty.root)
        imports, _, _, *rest = empty.fields(empty.root)
        fields = [imports, self.add(ARRAY, names, b""), self.add(ARRAY, constants, b""), *rest]
        root = self.add(tag, fields, empty.bytes_at(empty.root + 8 + 8 * count, size - 8 - 8 * count))
        _WORD.pack_into(self._image, self._root_offset, root)
        if self._is_sized:
            _WORD.pack_into(self._image, _HEADER_BYTES, len(self._image) - self._root_offset)
        return bytes(self._image) + self._trailer


def _root_offset(content: bytes) -> int:
    """From version 3 on, the size of the objects comes first, and a table follows them."""
    return _HEADER_BYTES if content[5] <= 2 else _HEADER_BYTES + 8


def _packed(*words: int) -> bytes:
    return struct.pack(f"<{len(words)}Q", *words)
