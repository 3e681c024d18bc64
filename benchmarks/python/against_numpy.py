"""Times libpack.copy() against numpy.copyto(), in turn on the same arrays, and checks its bytes.

Each figure is NumPy's time over libpack's, so more than 1 is faster.
"""

from __future__ import annotations

import argparse
import re
import statistics
import time
from collections.abc import Callable
from itertools import repeat
from typing import NamedTuple

import numpy as np
from views import Array, Case, named_cases, random_case

import libpack

HEADLINE = ("transposes", "fields", "channels", "strides")
LEAST_RATIO, MEAN_RATIO = 0.9, 3.0
SAMPLE_SECONDS = 0.0005


class Result(NamedTuple):
    ratio: float
    case: Case
    size: str
    layout: str


def memory_of(view: Array) -> Array:
    """All the bytes of the array that the view was taken from."""
    while isinstance(view.base, np.ndarray):
        view = view.base
    return view.reshape(-1).view(np.uint8)


def verify(dst: Array, src: Array) -> None:
    memory = memory_of(dst)
    before = memory.copy()
    np.copyto(dst, src)
    wanted = memory.copy()
    memory[:] = before
    libpack.copy(dst, src)
    if not np.array_equal(memory, wanted):
        raise SystemExit(f"wrong bytes: {dst.shape}, strides {dst.strides} from {src.strides}")


def seconds(copy: Callable[[Array, Array], None], dst: Array, src: Array, calls: int) -> float:
    start = time.perf_counter()
    for _ in repeat(None, calls):
        copy(dst, src)
    return time.perf_counter() - start


def measure(case: Case, size: str, samples: int) -> Result:
    dst, src = case.make(int(size[:-1]) << {"K": 10, "M": 20}[size[-1]])
    verify(dst, src)
    calls = max(1, int(SAMPLE_SECONDS / seconds(np.copyto, dst, src, 1)))
    times = [
        (seconds(np.copyto, dst, src, calls), seconds(libpack.copy, dst, src, calls))
        for _ in range(samples)
    ]
    verify(dst, src)  # a type that has been used often may have other kernels by now
    theirs, ours = map(statistics.median, zip(*times))
    return Result(theirs / ours, case, size, f"{dst.shape} at {dst.strides} from {src.strides}")


def mean(results: list[Result]) -> float:
    return statistics.geometric_mean(result.ratio for result in results)


def summarise(results: list[Result], sizes: list[str], worst: int) -> None:
    print(f"\n{'geometric mean (worst)':24}" + "".join(f"{size:>16}" for size in sizes))
    for family in dict.fromkeys(result.case.family for result in results):
        groups = [[r for r in results if (r.case.family, r.size) == (family, s)] for s in sizes]
        cells = (f"{mean(group):.2f} ({min(r.ratio for r in group):.2f})" for group in groups)
        print(f"{family:24}" + "".join(f"{cell:>16}" for cell in cells))

    headline = [result for result in results if result.case.family in HEADLINE]
    if headline:
        print(f"\nOver {', '.join(HEADLINE)}: {mean(headline):.2f}; the target is {MEAN_RATIO}")
    slow = sorted((r for r in results if r.ratio < LEAST_RATIO), key=lambda r: r.ratio)
    print(f"Below {LEAST_RATIO}: {len(slow)} of {len(results)}")
    for result in slow[:worst]:
        print(f"  {result.ratio:.2f} {result.size:>4}  {result.case.name}: {result.layout}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", default=["4K", "64K", "1M", "32M"], metavar="SIZE")
    parser.add_argument("--only", default="", help="a pattern for the family and the name")
    parser.add_argument("--random", type=int, metavar="N", help="N seeded random views instead")
    parser.add_argument("--samples", type=int, default=5, help="of which the median counts")
    parser.add_argument("--worst", type=int, default=20, help="how many slow cases to list")
    parser.add_argument("--quiet", action="store_true", help="print only the summary")
    options = parser.parse_args()
    if not all(re.fullmatch(r"[1-9]\d*[KM]", size) for size in options.sizes):
        parser.error("a size is a number with K or M")

    every = map(random_case, range(options.random)) if options.random else named_cases()
    cases = [case for case in every if re.search(options.only, f"{case.family} {case.name}")]
    print(f"libpack {libpack.__version__}, NumPy {np.__version__}")
    results = []
    for case in cases:
        row = [measure(case, size, options.samples) for size in options.sizes]
        if not options.quiet:
            print(f"{case.family:13}{case.name:38}" + "".join(f"{r.ratio:8.2f}" for r in row))
        results += row
    summarise(results, options.sizes, options.worst)


if __name__ == "__main__":
    main()
