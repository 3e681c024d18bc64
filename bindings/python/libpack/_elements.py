"""Makes the Types of arrays' items, for the extension, which calls these and keeps the answers."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from . import _formats
from ._core import Type
from ._items import Item, Scalar, describe, has_gaps, refusal_of_pointers, scalars

REMEMBERED = 256


class Element(NamedTuple):
    type: Type  # the extension reads these two by their places
    has_gaps: bool
    item: Item

    def __str__(self) -> str:
        return describe(self.item)


def _type_of(item: Item, as_numbers: Iterator[bool]) -> Type:
    """Takes a flag for each scalar. Those without it become text, which libpack leaves as it is."""
    if isinstance(item, Scalar):
        unit = Type(item.builtin if next(as_numbers) else "char")
        # A lone "byte" would mean a packed buffer to libpack.
        is_lone = unit.size == item.size and item.builtin != "byte"
        return unit if is_lone else Type.contiguous(item.size // unit.size, unit)
    parts = [(math.prod(f.shape), f.offset, _type_of(f.item, as_numbers)) for f in item.fields]
    parts = [(count, offset, part) for count, offset, part in parts if count * part.size]
    return Type.resized(Type.struct(*zip(*parts)) if parts else "empty", 0, item.size)


@lru_cache(REMEMBERED)
def _element(item: Item) -> Element:
    """Equal items get one object, which the extension's cache knows by its address."""
    as_numbers = (each.order != ">" for each in scalars(item))
    return Element(_type_of(item, as_numbers), has_gaps(item), item)


# ---- The element of an array ----


def of_dtype(dtype: Any) -> Element:
    # Equal dtypes can differ in this: a view of some fields has it from the fields that it hides.
    if dtype.hasobject:
        raise refusal_of_pointers(f"dtype {dtype}")
    return _of_dtype(dtype)


@lru_cache(REMEMBERED)
def _of_dtype(dtype: Any) -> Element:
    return _element(_formats.from_dtype(dtype))


@lru_cache(REMEMBERED)
def _of_ctype(ctype: type) -> Element:
    return _element(_formats.from_ctype(ctype).item)


@lru_cache(REMEMBERED)
def _of_format(text: str, itemsize: int) -> Element:
    return _element(_formats.from_format(text, itemsize))


def of_buffer(exporter: Any, text: str, itemsize: int) -> Element:
    """The formats of NumPy's and ctypes' records are not exact, so it asks their owners."""
    owner = exporter.obj if isinstance(exporter, memoryview) else exporter
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(owner, numpy.void):
        return of_dtype(numpy.generic.dtype.__get__(owner))
    if numpy and isinstance(owner, numpy.ndarray):
        return of_dtype(numpy.ndarray.dtype.__get__(owner))
    if _formats.is_ctypes(owner):
        ctype: type = type(owner)
        return _of_ctype(ctype)
    return _of_format(text, itemsize)


def of_tensor(code: int, bits: int, lanes: int) -> Element:
    return _element(_formats.from_tensor(code, bits, lanes))


# ---- The Types for the target and the source of a call, and whether their bytes are swapped ----


def _check_reduction(item: Item, swaps: list[bool]) -> None:
    for each, is_swapped in zip(scalars(item), swaps):
        if each.name.startswith(("datetime", "timedelta")) or each.builtin in ("char", "wchar"):
            raise TypeError(f"op does not apply to {each.name}")
        if each.order == ">":
            raise TypeError("op needs the array in native byte order")
        if any(swaps) and not is_swapped and each.order != "|":
            raise TypeError("op needs all fields in one byte order")


def _match(
    to: Element, source: Element, swaps: list[bool], reduces: bool
) -> tuple[Type, Type, bool]:
    if reduces:
        _check_reduction(to.item, swaps)
        swaps_any, as_numbers = any(swaps), [True] * len(swaps)
    elif any(swaps):
        swaps_any, as_numbers = True, swaps
    else:
        return to.type, source.type, False
    target = _type_of(to.item, iter(as_numbers))
    return target, target if source is to else _type_of(source.item, iter(as_numbers)), swaps_any


@lru_cache(REMEMBERED)
def match(to: Element, source: Element, reduces: bool) -> tuple[Type, Type, bool]:
    """For a copy. As in NumPy, fields correspond by position."""
    if str(to) != str(source):
        raise TypeError(f"dst holds {to} and src holds {source}, and libpack does not cast")
    swaps = [a.order != b.order for a, b in zip(scalars(to.item), scalars(source.item))]
    return _match(to, source, swaps, reduces)


@lru_cache(REMEMBERED)
def match_stream(array: Element, byte_order: int, reduces: bool) -> tuple[Type, Type, bool]:
    """For an array and its packed stream, whose order is the array's (0), little (1) or big (2)."""
    unwanted = ("", ">", "<")[byte_order]
    return _match(array, array, [each.order == unwanted for each in scalars(array.item)], reduces)
