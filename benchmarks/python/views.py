"""The pairs of views that against_numpy.py times."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Pair = tuple[Array, Array]  # the target and the source


class Case(NamedTuple):
    family: str
    name: str
    make: Callable[[int], Pair]  # from about how many bytes to copy


def filled(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Random bytes, so that a misplaced one shows, on pages that are all mapped."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    noise = np.random.default_rng(size).integers(0, 256, 8191, np.uint8)
    return np.resize(noise, size).view(dtype).reshape(shape)


def box(items: float, ndim: int) -> tuple[int, ...]:
    """A shape of at least that many items, whose sides are nearly equal."""
    side = max(2, round(items ** (1 / ndim)))
    return (max(2, math.ceil(items / side ** (ndim - 1))),) + (side,) * (ndim - 1)


def packed_like(view: Array) -> Array:
    names = view.dtype.names
    return filled(view.shape, [(name, view.dtype[name]) for name in names] if names else view.dtype)


def both_ways(family: str, name: str, view: Callable[[int], Array]) -> Iterator[Case]:
    def gather(size: int) -> Pair:
        source = view(size)
        return packed_like(source), source

    yield Case(family, f"from {name}", gather)
    yield Case(family, f"to {name}", lambda size: gather(size)[::-1])


def of_box(
    dtype: str, shape: Callable[[float], tuple[int, ...]], view: Callable[[Array], Array]
) -> Callable[[int], Array]:
    return lambda size: view(filled(shape(size / np.dtype(dtype).itemsize), dtype))


def transposes(dtype: str) -> Iterator[Case]:
    def permuted(*axes: int) -> Callable[[int], Array]:
        return of_box(dtype, lambda n: box(n, len(axes)), lambda a: a.transpose(axes))

    yield next(both_ways("transposes", f"{dtype} a.T", permuted(1, 0)))
    odd = of_box(dtype, lambda n: tuple(side + 3 for side in box(n, 2)), lambda a: a[1:, 2:].T)
    yield from both_ways("transposes", f"{dtype} a[1:, 2:].T", odd)
    for axes in (2, 1, 0), (0, 2, 1), (1, 0, 2), (3, 1, 0, 2):
        yield next(both_ways("transposes", f"{dtype} a.transpose{axes}", permuted(*axes)))


def fields() -> Iterator[Case]:
    particle = [(name, "f8") for name in ("x", "y", "z", "u", "v", "w")] + [("id", "i4")]
    event = [("flag", "u1"), ("code", "i2"), ("value", "f4"), ("tag", "S5"), ("time", "M8[ns]")]

    def chosen(dtype: np.dtype[Any], names: list[str]) -> Callable[[int], Array]:
        item = sum(dtype[name].itemsize for name in names)
        return lambda size: filled((-(-size // item),), dtype)[names if names[1:] else names[0]]

    for record, align, names in (
        (particle, True, "x"),
        (particle, True, "x z"),
        (particle, True, "x y z id"),
        (event, False, "value"),
        (event, False, "flag value"),
        (event, False, "code tag time"),
    ):
        view = chosen(np.dtype(record, align=align), names.split())
        yield from both_ways("fields", f"a{names.split()}", view)


def channels(dtype: str) -> Iterator[Case]:
    def image(count: int, used: int, view: Callable[[Array], Array]) -> Callable[[int], Array]:
        return of_box(dtype, lambda n: (*box(n / used, 2), count), view)

    for count in 3, 4:
        planes = image(count, count, lambda a: a.transpose(2, 0, 1))
        yield from both_ways("channels", f"{dtype} HW{count} as CHW", planes)
    yield from both_ways("channels", f"{dtype} HW3[..., 1]", image(3, 1, lambda a: a[..., 1]))
    yield from both_ways("channels", f"{dtype} HW4[..., :3]", image(4, 3, lambda a: a[..., :3]))
    yield from both_ways("channels", f"{dtype} HW3[..., ::-1]", image(3, 3, lambda a: a[..., ::-1]))


def strides(dtype: str) -> Iterator[Case]:
    def line(step: int) -> Callable[[int], Array]:
        return of_box(dtype, lambda n: (int(n) * abs(step),), lambda a: a[::step])

    for step in 2, 5, -1, -2:
        yield from both_ways("strides", f"{dtype} a[::{step}]", line(step))
    grid = of_box(dtype, lambda n: tuple(2 * side for side in box(n, 2)), lambda a: a[::2, ::2])
    yield from both_ways("strides", f"{dtype} a[::2, ::2]", grid)
    yield Case("strides", f"{dtype} a[::3] from b[::2]", lambda n: (line(3)(n), line(2)(n)))


def faces(dtype: str) -> Iterator[Case]:
    def face(axis: int) -> Callable[[int], Array]:
        def shape(items: float) -> tuple[int, ...]:
            sides = [side + 4 for side in box(items / 2, 2)]
            return (*sides[:axis], 12, *sides[axis:])

        index = tuple(slice(2, 4) if each == axis else slice(2, -2) for each in range(3))
        return of_box(dtype, shape, lambda a: a[index])

    for axis in range(3):
        yield from both_ways("faces", f"{dtype} face {axis}", face(axis))


def others(dtype: str) -> Iterator[Case]:
    def flat(size: int) -> Array:
        return filled((size // np.dtype(dtype).itemsize,), dtype)

    def grid(size: int) -> Array:
        return filled(box(size / np.dtype(dtype).itemsize, 2), dtype)

    def within(scale: int, to: slice, source: slice) -> Callable[[int], Pair]:
        return lambda size: ((array := flat(size * scale))[to], array[source])

    def swapped(size: int) -> Pair:
        return flat(size), flat(size).view(np.dtype(dtype).newbyteorder())

    yield Case("contiguous", dtype, lambda n: (flat(n), flat(n)))
    yield Case("contiguous", f"{dtype} swapped", swapped)
    yield Case("broadcasts", f"{dtype} one item", lambda n: (flat(n), flat(n)[:1]))
    yield Case("broadcasts", f"{dtype} a row", lambda n: (grid(n), grid(n)[:1]))
    yield Case("broadcasts", f"{dtype} a column", lambda n: (grid(n), grid(n)[:, :1]))
    even, odd = slice(0, None, 2), slice(1, None, 2)
    yield Case("in one array", f"{dtype} a[::2] from a[1::2]", within(2, even, odd))
    yield Case("in one array", f"{dtype} a[1:] from a[:-1]", within(1, slice(1, None), slice(-1)))
    yield Case("in one array", f"{dtype} a from a[::-1]", within(1, np.s_[:], np.s_[::-1]))


def named_cases() -> Iterator[Case]:
    yield from fields()
    for family, dtypes in (
        (transposes, "u1 f4 f8 c16"),
        (channels, "u1 u2 f4"),
        (strides, "u1 i2 f4 f8"),
        (faces, "f4 f8"),
        (others, "u1 f8"),
    ):
        for dtype in dtypes.split():
            yield from family(dtype)


def random_case(seed: int) -> Case:
    """Each side is contiguous, or else a slice with steps and margins, perhaps transposed."""
    rng = random.Random(seed)
    dtype = np.dtype(rng.choice(["u1", "i2", "f4", "f4", "f8", "f8", "c16"]))
    weights = [rng.random() + 0.1 for _ in range(rng.choice([1, 2, 2, 3, 3, 4]))]

    def side() -> tuple[str, Callable[[list[int]], Array]]:
        if rng.random() < 0.3:
            return "dense", lambda shape: filled(tuple(shape), dtype)
        axes = list(range(len(weights)))
        if rng.random() < 0.5:
            rng.shuffle(axes)
        steps = [rng.choice([1, 1, 1, 1, 1, -1, 2, 3, -2]) for _ in axes]
        margins = [rng.choice([0, 0, 1, 3]) for _ in axes]

        def view(shape: list[int]) -> Array:
            spans = [shape[axis] * abs(step) for axis, step in zip(axes, steps)]
            array = filled(tuple(map(sum, zip(spans, margins))), dtype)
            array = array[tuple(slice(margin, None) for margin in margins)]
            return array[tuple(slice(None, None, s) for s in steps)].transpose(np.argsort(axes))

        return "view", view

    (to_name, to), (source_name, source) = side(), side()

    def make(size: int) -> Pair:
        items = size / dtype.itemsize
        shape = [math.ceil(items ** (weight / sum(weights))) for weight in weights]
        return to(shape), source(shape)

    return Case("random", f"{seed}: {dtype} {to_name} from {source_name}", make)
