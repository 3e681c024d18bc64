"""Fails if an #include points up the layers, or goes past a back end's one header."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Folders of src, from the lowest. A file belongs to the longest one that holds it.
LAYERS = (
    "frontend/base",
    "frontend/type",
    "frontend/format",
    "frontend/plan",
    "backend",  # arithmetic that both back ends share
    "backend/seq/isa",
    "backend/seq/strategy",
    "backend/seq",
    "frontend/exec",
    "backend/cuda/kernels",
    "backend/cuda/driver",
    "backend/cuda/plan",
    "backend/cuda/exec",
    "backend/cuda",
    "frontend/api",
)

# The folders of src/mpi, from the lowest.
MPI_LAYERS = ("base", "type", "inside", "staging", "calls")

# All that the rest of the library may include of a back end.
INTERFACES = {"backend/seq": "seq.h", "backend/cuda": "gpu.h"}

# These use the library as any program does.
CLIENTS = ("src/fabric", "src/mpi", "src/yaksa", "benchmarks", "bindings", "examples", "tools")

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)
SUFFIXES = (".c", ".h", ".cu", ".cuh", ".def", ".in")


def layer_of(path: Path) -> str | None:
    holders = [layer for layer in LAYERS if path.is_relative_to(Path("src", layer))]
    return max(holders, key=len, default=None)


def home_of(path: Path) -> Path:
    """A template counts as a file of the layer whose kernels it writes."""
    if not path.is_relative_to("src/gen"):
        return path
    folder = "cuda/kernels" if path.name.startswith("gpu_") else "seq/isa"
    return Path("src/backend", folder, path.name)


def fault_of(source: Path, header: Path) -> str | None:
    if source.is_relative_to("src/mpi") and header.is_relative_to("src/mpi"):
        lower, upper = (MPI_LAYERS.index(path.parts[2]) for path in (source, header))
        return (
            f"mpi/{MPI_LAYERS[upper]} is above mpi/{MPI_LAYERS[lower]}" if upper > lower else None
        )
    own, other = layer_of(source), layer_of(header)
    if other is None:
        is_client = any(header.is_relative_to(client) for client in CLIENTS)
        return "the library may not depend on its clients" if own and is_client else None
    if own is None:
        return "only the library's layers may go past its public headers"
    if LAYERS.index(other) > LAYERS.index(own):
        return f"{other} is above {own}"
    for back_end, interface in INTERFACES.items():
        is_inside = header != Path("src", back_end, interface) and other.startswith(back_end)
        if is_inside and not own.startswith(back_end):
            return f"{back_end} shows only {interface}"
    return None


def faults(root: Path) -> Iterator[str]:
    folders = ("src/frontend", "src/backend", "src/gen", *CLIENTS)
    for path in sorted(p for f in folders for p in (root / f).rglob("*") if p.suffix in SUFFIXES):
        source = path.relative_to(root)
        if source.is_relative_to("src/frontend") and layer_of(source) is None:
            yield f"{source}: is in no layer"
            continue
        for name in INCLUDE.findall(path.read_text()):
            places = (
                Path(os.path.normpath(folder / name)) for folder in (source.parent, Path("src"))
            )
            header = next((place for place in places if (root / place).is_file()), None)
            if header and (fault := fault_of(home_of(source), header)):
                yield f"{source}: includes {header}, but {fault}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).parents[1])
    found = list(faults(parser.parse_args().root))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
