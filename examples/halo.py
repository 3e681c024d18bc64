"""Two ranks, each the other's left and right neighbour: mpiexec -n 2 python halo.py"""

import numpy as np
from mpi4py import MPI

import libpack

N = 4  # the interior's side; a ring of ghost cells lies around it
world = MPI.COMM_WORLD
rank, other = world.rank, 1 - world.rank


def interior_of(rank: int) -> list[list[int]]:
    return [[100 * rank + 10 * i + j for j in range(1, N + 1)] for i in range(1, N + 1)]


grid = np.zeros((N + 2, N + 2))
grid[1:-1, 1:-1] = interior_of(rank)

# The last column goes to the neighbour's left ghosts, and the first to its right ones.
outgoing, incoming = np.empty(N), np.empty(N)
for edge, ghost in (N, 0), (1, N + 1):
    libpack.pack(grid[1:-1, edge], outgoing)
    world.Sendrecv(outgoing, dest=other, recvbuf=incoming, source=other)
    libpack.unpack(incoming, grid[1:-1, ghost])

theirs = np.array(interior_of(other))
assert (grid[1:-1, 0] == theirs[:, -1]).all() and (grid[1:-1, -1] == theirs[:, 0]).all()
if rank == 0:
    print(grid[1, 0], grid[1, -1])  # 114.0 111.0
