"""What the drivers in Python share. job.py describes how a driver is run."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from mpi4py import MPI

world = MPI.COMM_WORLD
turns = Path("turns").open("rb", buffering=0)  # noqa: SIM115


def await_turn() -> None:
    world.Barrier()
    if world.rank == 0:
        print("ready", flush=True)
    if not turns.read(1):
        world.Abort(1)
    world.Barrier()


def time_phase(name: str, repetitions: int, run: Callable[[], object]) -> None:
    """Collective."""
    for _ in range(repetitions):
        await_turn()
        start = MPI.Wtime()
        run()
        world.Barrier()
        if world.rank == 0:
            print(f"phase {MPI.Wtime() - start:.9f} {name}")


def save_result(data: bytes) -> None:
    with Path(f"result.{world.rank}").open("ab") as results:
        results.write(data)
