"""The Python half of DLPack: asks an array for its capsule, and finds a stream's number."""

from __future__ import annotations

import operator
from typing import Any

LEGACY_STREAM, PER_THREAD_STREAM = 1, 2
DEVICES_WITH_STREAMS = (2, 13)  # CUDA's device memory, and its managed memory

# Any other stream is a pointer, which is never into the first page.
POINTERS = range(4096, 2**63)


def stream_number(stream: Any) -> int:
    """The stream as both DLPack and the CUDA driver name it."""
    if hasattr(stream, "__cuda_stream__"):
        protocol = stream.__cuda_stream__
        _, stream = protocol() if callable(protocol) else protocol
    else:
        stream = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))  # PyTorch, CuPy
    if not hasattr(stream, "__index__"):
        raise TypeError(f"stream must be a CUDA stream or its handle, not {type(stream).__name__}")
    number = operator.index(stream) or LEGACY_STREAM
    if number not in (LEGACY_STREAM, PER_THREAD_STREAM) and number not in POINTERS:
        raise ValueError(f"stream is {number}, which is no CUDA stream")
    return number


def has_stream(array: Any) -> bool:
    device, _ = array.__dlpack_device__()
    return device in DEVICES_WITH_STREAMS


def export(name: str, array: Any, stream: int) -> object:
    """A capsule of the array's own memory, ready for work in that stream; 0 is the legacy one."""
    if not hasattr(array, "__dlpack__") or not hasattr(array, "__dlpack_device__"):
        raise TypeError(
            f"{name} must support the buffer protocol or DLPack, "
            f"which {type(array).__name__} does not"
        )
    consumer = (stream or LEGACY_STREAM) if has_stream(array) else None
    try:
        return array.__dlpack__(stream=consumer, max_version=(1, 0), copy=False)
    except TypeError:  # the producer is older than these keywords
        return array.__dlpack__(stream=consumer)
