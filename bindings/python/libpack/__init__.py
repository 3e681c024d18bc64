"""Copies, packs and unpacks noncontiguous arrays, on CPUs and NVIDIA GPUs.

An array is any object with the buffer protocol or DLPack. NumPy is not needed.
"""

from typing import NamedTuple

# The extension calls the other three. If it imported them on first use, a second thread could find
# one half loaded.
from . import _core, _dlpack, _elements, _mpi  # noqa: F401
from ._core import Type, __version__, cache_clear, copy, pack, synchronize, unpack

__all__ = [
    "CacheInfo",
    "Type",
    "__version__",
    "cache_clear",
    "cache_info",
    "copy",
    "pack",
    "synchronize",
    "unpack",
]


class CacheInfo(NamedTuple):
    """The counts of cache_info(), named as in functools."""

    hits: int
    misses: int
    maxsize: int
    currsize: int


def cache_info() -> CacheInfo:
    """Say how often calls found the types for their shapes, strides and dtypes ready."""
    return CacheInfo(*_core.cache_counts())
