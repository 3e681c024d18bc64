"""Rebuilds an mpi4py datatype from the constructors that its MPI reports."""

from __future__ import annotations

import sys
from typing import Any, Callable

from ._core import Type

# By the names that Datatype.decode() gives to combiners and to their arguments.
CONSTRUCTORS: dict[str, tuple[Callable[..., Type], str]] = {
    "CONTIGUOUS": (Type.contiguous, "count"),
    "VECTOR": (Type.vector, "count blocklength stride"),
    "HVECTOR": (Type.hvector, "count blocklength stride"),
    "INDEXED": (Type.indexed, "blocklengths displacements"),
    "HINDEXED": (Type.hindexed, "blocklengths displacements"),
    "INDEXED_BLOCK": (Type.indexed_block, "blocklength displacements"),
    "HINDEXED_BLOCK": (Type.hindexed_block, "blocklength displacements"),
    "SUBARRAY": (Type.subarray, "sizes subsizes starts"),
    "DARRAY": (Type.darray, "size rank gsizes distribs dargs psizes"),
}

# Predefined datatypes whose names libpack's text lacks.
ALIASES = {
    "MPI_2REAL": "contiguous(2, float)",
    "MPI_2DOUBLE_PRECISION": "contiguous(2, double)",
    "MPI_FLOAT16_T": "fp16",
    "MPI_BFLOAT16_T": "bf16",
    **{f"MPI_LOGICAL{size}": f"integer{size}" for size in (1, 2, 4, 8)},
}


def translate(datatype: Any) -> Type:
    mpi = sys.modules.get("mpi4py.MPI")
    if not mpi or not isinstance(datatype, mpi.Datatype):
        raise TypeError(f"expected an mpi4py datatype, not {type(datatype).__name__}")
    # An MPI ends the process for any of these.
    if not mpi.Is_initialized() or mpi.Is_finalized():
        raise RuntimeError("MPI is not initialised, or already finalised")
    if datatype == mpi.DATATYPE_NULL:
        raise ValueError("the datatype is null, or has been freed")
    return _translate(mpi, datatype)


def _translate(mpi: Any, datatype: Any) -> Type:
    """The MPIs' rules for bounds differ, so every part gets those that this one gives it."""
    size, (lb, extent) = datatype.Get_size(), datatype.Get_extent()
    if size == 0:
        built = Type("empty")
    elif datatype.is_predefined:
        built = _predefined(mpi, datatype)
    else:
        built = _derived(mpi, datatype)
    if built.size != size:
        raise ValueError(f"MPI gives {size} bytes to a datatype whose contents have {built.size}")
    return built if (built.lb, built.extent) == (lb, extent) else Type.resized(built, lb, extent)


def _predefined(mpi: Any, datatype: Any) -> Type:
    size, combiner = datatype.Get_size(), datatype.Get_envelope()[-1]
    kinds = {
        mpi.COMBINER_F90_INTEGER: "integer",
        mpi.COMBINER_F90_REAL: "real",
        mpi.COMBINER_F90_COMPLEX: "complex",
    }
    name = f"{kinds[combiner]}{size}" if combiner in kinds else datatype.Get_name()
    try:
        return Type(ALIASES.get(name, name))
    except ValueError:
        raise ValueError(f"libpack has no type for the predefined datatype {name}") from None


def _derived(mpi: Any, datatype: Any) -> Type:
    element, combiner, contents = datatype.decode()
    handles = contents.pop("datatypes", [element])
    try:
        parts = [_translate(mpi, handle) for handle in handles]
    finally:
        for handle in handles:
            if not handle.is_predefined:
                handle.Free()
    if combiner == "STRUCT":
        # A member without data would count in the true bounds.
        lengths = [n if part.size else 0 for n, part in zip(contents["blocklengths"], parts)]
        return Type.struct(lengths, contents["displacements"], parts)
    return _around(mpi, combiner, contents, parts[0])


def _around(mpi: Any, combiner: str, contents: dict[str, Any], element: Type) -> Type:
    if combiner in ("DUP", "RESIZED"):
        return element
    if combiner not in CONSTRUCTORS:
        raise ValueError(f"MPI's constructor {combiner} is not supported")
    constructor, names = CONSTRUCTORS[combiner]
    if combiner == "DARRAY":
        ways = {
            mpi.DISTRIBUTE_NONE: "none",
            mpi.DISTRIBUTE_BLOCK: "block",
            mpi.DISTRIBUTE_CYCLIC: "cyclic",
        }
        default = mpi.DISTRIBUTE_DFLT_DARG
        contents["distribs"] = [ways[way] for way in contents["distribs"]]
        contents["dargs"] = [None if block == default else block for block in contents["dargs"]]
    arguments = [contents[name] for name in names.split()]
    if "order" in contents:
        return constructor(*arguments, element, order="CF"[contents["order"] != mpi.ORDER_C])
    return constructor(*arguments, element)
