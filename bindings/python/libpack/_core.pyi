from collections.abc import Iterable
from typing import Any, Literal, Protocol, SupportsIndex, final, overload

from typing_extensions import TypeAlias

__version__: str

class _Buffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...

class _Tensor(Protocol):
    def __dlpack__(self) -> Any: ...

# Before Python 3.12, NumPy's stubs do not say that its arrays and scalars are buffers.
class _NumPy(Protocol):
    @property
    def __array_interface__(self) -> Any: ...

class _CudaStream(Protocol):
    def __cuda_stream__(self) -> tuple[int, int]: ...

class _TorchStream(Protocol):
    @property
    def cuda_stream(self) -> int: ...

class _CuPyStream(Protocol):
    @property
    def ptr(self) -> int: ...

class _Datatype(Protocol):
    def Get_envelope(self) -> Any: ...

_Array: TypeAlias = _Buffer | _Tensor | _NumPy
_Stream: TypeAlias = int | _CudaStream | _TorchStream | _CuPyStream
_Element: TypeAlias = Type | str
_Integers: TypeAlias = Iterable[SupportsIndex]
_ByteOrder: TypeAlias = Literal["little", "big"]
_Op: TypeAlias = Literal[
    "replace",
    "sum",
    "prod",
    "min",
    "max",
    "land",
    "lor",
    "lxor",
    "band",
    "bor",
    "bxor",
    "minloc",
    "maxloc",
]

@final
class Type:
    def __new__(cls, text: _Element) -> Type: ...
    @property
    def size(self) -> int: ...
    @property
    def lb(self) -> int: ...
    @property
    def extent(self) -> int: ...
    @property
    def true_lb(self) -> int: ...
    @property
    def true_extent(self) -> int: ...
    @classmethod
    def contiguous(cls, count: SupportsIndex, element: _Element) -> Type: ...
    @classmethod
    def vector(
        cls, count: SupportsIndex, length: SupportsIndex, stride: SupportsIndex, element: _Element
    ) -> Type: ...
    @classmethod
    def hvector(
        cls, count: SupportsIndex, length: SupportsIndex, stride: SupportsIndex, element: _Element
    ) -> Type: ...
    @classmethod
    def indexed(cls, lengths: _Integers, displacements: _Integers, element: _Element) -> Type: ...
    @classmethod
    def hindexed(cls, lengths: _Integers, displacements: _Integers, element: _Element) -> Type: ...
    @classmethod
    def indexed_block(
        cls, length: SupportsIndex, displacements: _Integers, element: _Element
    ) -> Type: ...
    @classmethod
    def hindexed_block(
        cls, length: SupportsIndex, displacements: _Integers, element: _Element
    ) -> Type: ...
    @classmethod
    def struct(
        cls, lengths: _Integers, displacements: _Integers, members: Iterable[_Element]
    ) -> Type: ...
    @classmethod
    def subarray(
        cls,
        sizes: _Integers,
        subsizes: _Integers,
        starts: _Integers,
        element: _Element,
        *,
        order: Literal["C", "F"] = "C",
    ) -> Type: ...
    @classmethod
    def darray(
        cls,
        size: SupportsIndex,
        rank: SupportsIndex,
        sizes: _Integers,
        distributions: Iterable[Literal["none", "block", "cyclic"]],
        blocks: Iterable[SupportsIndex | None],
        grid: _Integers,
        element: _Element,
        *,
        order: Literal["C", "F"] = "C",
    ) -> Type: ...
    @classmethod
    def ndarray(cls, shape: _Integers, strides: _Integers, element: _Element) -> Type: ...
    @classmethod
    def resized(cls, element: _Element, lb: SupportsIndex, extent: SupportsIndex) -> Type: ...
    @classmethod
    def of(cls, array: _Array, /) -> Type: ...
    @classmethod
    def from_mpi(cls, datatype: _Datatype, /) -> Type: ...
    @classmethod
    def from_bytes(cls, blob: _Buffer, /) -> Type: ...
    def to_bytes(self) -> bytes: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def copy(
    dst: _Array,
    src: _Array,
    *,
    op: _Op = "replace",
    threads: SupportsIndex = 1,
    stream: _Stream | None = None,
) -> None: ...
@overload
def pack(
    array: _Array,
    out: None = None,
    *,
    type: Type | None = None,
    count: SupportsIndex = 1,
    base: SupportsIndex = 0,
    offset: SupportsIndex | None = None,
    byteorder: _ByteOrder | None = None,
    threads: SupportsIndex = 1,
) -> bytes: ...
@overload
def pack(
    array: _Array,
    out: _Array,
    *,
    type: Type | None = None,
    count: SupportsIndex = 1,
    base: SupportsIndex = 0,
    offset: SupportsIndex | None = None,
    byteorder: _ByteOrder | None = None,
    op: _Op = "replace",
    threads: SupportsIndex = 1,
    stream: _Stream | None = None,
) -> int: ...
def unpack(
    packed: _Array,
    array: _Array,
    *,
    type: Type | None = None,
    count: SupportsIndex = 1,
    base: SupportsIndex = 0,
    offset: SupportsIndex | None = None,
    byteorder: _ByteOrder | None = None,
    op: _Op = "replace",
    threads: SupportsIndex = 1,
    stream: _Stream | None = None,
) -> int: ...
def synchronize() -> None: ...
def cache_counts() -> tuple[int, int, int, int]: ...
def cache_clear() -> None: ...
