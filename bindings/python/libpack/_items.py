"""What one item of an array holds, in the same terms whichever library describes it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple, Union

from ._core import Type


class Scalar(NamedTuple):
    name: str  # as NumPy has it. Scalars of one name can be copied to each other
    builtin: str  # the libpack type that it is made of
    size: int
    order: str = "|"  # "<" or ">", unless it is made of single bytes


class Field(NamedTuple):
    offset: int
    shape: tuple[int, ...]
    item: Item


class Record(NamedTuple):
    fields: tuple[Field, ...]
    size: int


Item = Union[Scalar, Record]

LONG_DOUBLE = Type("long_double").size

# By NumPy's letter for the kind, and by size.
NUMBERS = {
    ("b", 1): ("bool", "bool"),
    **{("i", bits // 8): (f"int{bits}",) * 2 for bits in (8, 16, 32, 64)},
    **{("u", bits // 8): (f"uint{bits}",) * 2 for bits in (8, 16, 32, 64)},
    ("f", LONG_DOUBLE): ("longdouble", "long_double"),
    **{("f", bits // 8): (f"float{bits}",) * 2 for bits in (16, 32, 64)},
    ("c", 2 * LONG_DOUBLE): ("clongdouble", "long_double_complex"),
    ("c", 8): ("complex64", "float_complex"),
    ("c", 16): ("complex128", "double_complex"),
}


def scalar(kind: str, size: int, order: str) -> Scalar:
    """A number, a string or raw bytes, by NumPy's letter for its kind."""
    if kind == "S":
        return Scalar(f"S{size}", "char", size)
    if kind == "U":
        return Scalar(f"U{size // 4}", "wchar", size, order)
    if kind == "V":
        return Scalar(f"V{size}", "byte", size)
    if (kind, size) not in NUMBERS:
        raise TypeError(f"items of kind {kind!r} and {size} bytes are not supported")
    name, builtin = NUMBERS[kind, size]
    return Scalar(name, builtin, size, order if size > 1 else "|")


def refusal_of_pointers(what: object) -> TypeError:
    return TypeError(f"items of {what} hold objects or pointers, which cannot be copied as bytes")


def scalars(item: Item) -> Iterator[Scalar]:
    """One for each field, in the order of the packed stream."""
    if isinstance(item, Scalar):
        yield item
    else:
        for field in item.fields:
            yield from scalars(field.item)


def has_gaps(item: Item) -> bool:
    """Sizes cannot tell, since fields that overlap may count for as many bytes as the gaps have."""
    if isinstance(item, Scalar):
        return False
    end = 0
    for field in sorted(item.fields, key=lambda each: each.offset):
        size = math.prod(field.shape) * field.item.size
        if size == 0:
            continue
        if field.offset > end or has_gaps(field.item):
            return True
        end = max(end, field.offset + size)
    return end < item.size


def describe(item: Item) -> str:
    """Leaves out what a copy can change: the offsets, the fields' names and the byte order."""
    if isinstance(item, Scalar):
        return item.name
    fields = (describe(each.item) + str(list(each.shape) or "") for each in item.fields)
    return "{" + ", ".join(fields) + "}"
