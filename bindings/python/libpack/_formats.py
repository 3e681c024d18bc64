"""Reads the four descriptions of an item: NumPy's, ctypes', the buffer protocol's and DLPack's.

Neither NumPy nor ctypes is imported for that: whoever has their arrays has done so.
"""

from __future__ import annotations

import math
import re
import struct
import sys
from collections.abc import Iterator
from typing import Any

from ._items import LONG_DOUBLE, Field, Item, Record, Scalar, refusal_of_pointers, scalar

BFLOAT16 = Scalar("bfloat16", "bf16", 2, "<")


# ---- NumPy ----


def from_dtype(dtype: Any) -> Item:
    if dtype.names is not None and dtype.kind == "V":
        fields = (dtype.fields[name][:2] for name in dtype.names)
        return Record(tuple(_field(part, offset) for part, offset in fields), dtype.itemsize)
    order = ">" if dtype.byteorder == ">" else "<"
    if dtype.kind in "mM":
        return Scalar(dtype.name, "int64", 8, order)
    if dtype.name == "bfloat16":
        return BFLOAT16._replace(order=order)
    if dtype.isbuiltin == 2 and dtype.isnative:  # another package's, whose meaning is unknown
        return Scalar(dtype.name, "char", dtype.itemsize)
    if dtype.type.__module__ != "numpy":
        raise TypeError(f"the dtype {dtype} is not supported")
    return scalar(dtype.kind, dtype.itemsize, order)


def _field(dtype: Any, offset: int) -> Field:
    shape: tuple[int, ...] = ()
    while dtype.subdtype:
        dtype, shape = dtype.subdtype[0], shape + dtype.subdtype[1]
    return Field(offset, shape, from_dtype(dtype))


# ---- ctypes, whose formats leave out padding, unions and bit fields ----

_LAYOUT = ("_pack_", "_layout_")


def is_ctypes(exporter: object) -> bool:
    ctypes = sys.modules.get("ctypes")
    return bool(ctypes and isinstance(exporter, (ctypes.Array, ctypes.Structure, ctypes.Union)))


def from_ctype(ctype: Any, offset: int = 0) -> Field:
    ctypes = sys.modules["ctypes"]
    shape: tuple[int, ...] = ()
    while issubclass(ctype, ctypes.Array):
        ctype, shape = ctype._type_, (*shape, ctype._length_)
    size = ctypes.sizeof(ctype)
    if not issubclass(ctype, (ctypes.Structure, ctypes.Union)):
        # An array of one, since a subclass's __init__ may need arguments.
        return Field(offset, shape, from_format(memoryview((ctype * 1)()).format, size))

    owners = [owner for owner in reversed(ctype.__mro__) if "_fields_" in vars(owner)]
    members = [member for owner in owners for member in owner._fields_]
    offsets = _offsets(ctypes, owners)
    fields = tuple(from_ctype(member[1], start) for member, start in zip(members, offsets))
    shares_bytes = issubclass(ctype, ctypes.Union) or any(len(member) > 2 for member in members)
    return Field(offset, shape, scalar("V", size, "|") if shares_bytes else Record(fields, size))


def _offsets(ctypes: Any, owners: list[Any]) -> Iterator[int]:
    """ctypes tells offsets by name, but names may repeat. So this asks a twin with unique ones."""
    inherited = 0
    for owner in owners:
        kinds = [ctypes.c_char * inherited, *(member[1] for member in owner._fields_)]
        layout = {name: getattr(owner, name) for name in _LAYOUT if hasattr(owner, name)}
        fields = [(f"f{i}", kind) for i, kind in enumerate(kinds)]
        twin = type("Twin", (ctypes.Structure,), {**layout, "_fields_": fields})
        yield from (getattr(twin, name).offset for name, _ in fields[1:])
        inherited = ctypes.sizeof(owner)


# ---- The buffer protocol: the struct module's formats, with PEP 3118's additions ----

_PART = re.compile(
    r"\s*(?P<early>[@=<>!^]?)(?:\((?P<shape>[\d, ]+)\))?(?P<late>[@=<>!^]?)"
    r"(?P<count>\d*)(?P<code>T\{|Z[fdg]|.)"
)
_NAME = re.compile(r"(:[^:]*:)?\s*")
_STRINGS = "suwx"  # their count is their length
_KINDS = {
    "?": "b",
    "bhilqn": "i",
    "BHILQNP": "u",
    "efdg": "f",
    "FDG": "c",
    "cs": "S",
    "uw": "U",
    "x": "V",
}
_SIZES = {"g": LONG_DOUBLE, "F": 8, "D": 16, "G": 2 * LONG_DOUBLE, "u": 4, "w": 4}


class _Format:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.mode = "@"

    def record(self) -> tuple[Record, int]:
        """Reads up to a closing brace or the end. Also gives the alignment."""
        fields, offset, strictest = [], 0, 1
        while not self.text.startswith("}", self.position):
            part = _PART.match(self.text, self.position)
            if not part:
                break
            self.position = part.end()
            self.mode = part["late"] or part["early"] or self.mode
            shape = tuple(map(int, re.findall(r"\d+", part["shape"] or "")))
            code, count = part["code"], int(part["count"] or 1)
            # NumPy writes raw bytes as padding, with a name if they are a field.
            is_named = self.text.startswith(":", self.position)
            if code == "x" and not is_named and part[0] != self.text:
                offset += count * math.prod(shape)
            else:
                item, alignment = self.record() if code == "T{" else self.scalar(code, count)
                shape += (count,) if count != 1 and code not in _STRINGS else ()
                offset += -offset % alignment
                fields.append(Field(offset, shape, item))
                offset += item.size * math.prod(shape)
                strictest = max(strictest, alignment)
            name = _NAME.match(self.text, self.position)
            self.position = name.end() if name else self.position
        self.position += 1
        return Record(tuple(fields), offset + -offset % strictest), strictest

    def scalar(self, code: str, count: int) -> tuple[Item, int]:
        code = code[1].upper() if len(code) == 2 else code
        if code in "OzZ&X":
            raise refusal_of_pointers(f"the format {self.text!r}")
        kind = next((kind for codes, kind in _KINDS.items() if code in codes), None)
        if not kind:
            raise TypeError(f"the format {self.text!r} is not supported")
        is_native = self.mode in "@^" or code in "nNP"
        size = _SIZES.get(code) or struct.calcsize(("@" if is_native else "=") + code)
        alignment = size // 2 if kind == "c" else size
        order = ">" if self.mode in ">!" else "<"
        length = count if code in _STRINGS else 1
        return scalar(kind, size * length, order), alignment if self.mode == "@" else 1


def from_format(text: str, itemsize: int) -> Item:
    reader = _Format(text)
    record, _ = reader.record()
    # With any other size, the offsets would be a guess.
    if record.size != itemsize or reader.position <= len(text):
        raise BufferError(f"the format {text!r} does not describe items of {itemsize} bytes")
    if len(record.fields) == 1:
        (field,) = record.fields
        if not field.shape and field.item.size == itemsize:
            return field.item
    return record


# ---- DLPack ----

_TENSOR_KINDS = {0: "i", 1: "u", 2: "f", 5: "c", 6: "b"}
_HANDLE, _BFLOAT = 3, 4


def from_tensor(code: int, bits: int, lanes: int) -> Item:
    if code == _HANDLE:
        raise refusal_of_pointers("DLPack's type of handles")
    if bits % 8 or not bits * lanes:
        raise TypeError(f"DLPack's items of {lanes} times {bits} bits are not supported")
    kind, size = _TENSOR_KINDS.get(code), bits // 8
    if (code, bits) == (_BFLOAT, 16):
        lane = BFLOAT16
    elif kind and (size in (8, 16) if kind == "c" else size <= 8):
        lane = scalar(kind, size, "<")
    else:
        lane = Scalar(f"DLPack's type {code} of {bits} bits", "char", size)
    return lane if lanes == 1 else Record((Field(0, (lanes,), lane),), size * lanes)
