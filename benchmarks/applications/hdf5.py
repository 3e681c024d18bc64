"""Writes and reads cubes that have ghost cells, with h5py on parallel HDF5."""

from __future__ import annotations

import h5py
import numpy as np
from driver import save_result, time_phase, world


def run_on(file: h5py.File, name: str, cubes: int, edge: int, ghosts: int) -> None:
    field = np.random.default_rng(world.rank).random((cubes, *[edge + 2 * ghosts] * 3))
    restored = np.zeros_like(field)
    interior = (slice(None), *[slice(ghosts, -ghosts)] * 3)
    own_part = slice(world.rank * cubes, (world.rank + 1) * cubes)
    dataset = file.create_dataset(name, (world.size * cubes, edge, edge, edge), field.dtype)
    with dataset.collective:
        time_phase(f"write, {name}", 15, lambda: dataset.write_direct(field, interior, own_part))
        time_phase(f"read, {name}", 15, lambda: dataset.read_direct(restored, own_part, interior))
    save_result(restored.tobytes())


# Each rank has one part of a uniform mesh, or many patches of an adaptive one.
with h5py.File("data", "w", driver="mpio", comm=world) as file:
    run_on(file, "one cube", cubes=1, edge=128, ghosts=2)
    run_on(file, "patches", cubes=512, edge=16, ghosts=4)
