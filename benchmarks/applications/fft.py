"""A 3-D transform with mpi4py-fft, whose transposes are MPI_Alltoallw of subarrays."""

from __future__ import annotations

import numpy as np
from driver import save_result, time_phase, world
from mpi4py_fft import PFFT, newDistArray

SHAPE = (128, 128, 128)


def run_on(grid: tuple[int, int, int], blocks: str) -> None:
    # A measured plan may differ between runs, and the rounding with it.
    fft = PFFT(world, SHAPE, dtype=complex, grid=grid, planner_effort="FFTW_ESTIMATE")
    field, spectrum = newDistArray(fft, False), newDistArray(fft, True)
    field[:] = np.random.default_rng(world.rank).random(field.shape)

    time_phase(f"transform, {blocks}", 7, lambda: fft.backward(fft.forward(field, spectrum), field))
    save_result(spectrum.tobytes() + field.tobytes())

    transfer = next(transfer for transfer in fft.transfer if transfer.comm.size > 1)
    before = field.reshape(transfer.subshapeA)
    after = np.zeros(transfer.subshapeB, complex)

    def transpose() -> None:
        transfer.forward(before, after)
        transfer.backward(after, before)

    time_phase(f"its transposes, {blocks}", 25, transpose)
    save_result(after.tobytes() + before.tobytes())
    fft.destroy()


# A large run has a grid of two axes, and makes both kinds of transpose. A few ranks can fill only
# one axis at a time.
run_on((-1, 1, 1), "planes")
run_on((1, -1, 1), "rows")
