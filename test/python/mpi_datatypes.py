"""Type.from_mpi() against the MPI's own MPI_Pack. It runs as one rank, started by test_mpi.py."""

import random
import unittest

from mpi4py import MPI
from support import Case, noise

import libpack
from libpack import Type

LEAVES = [MPI.BYTE, MPI.SHORT, MPI.INT, MPI.DOUBLE, MPI.C_FLOAT_COMPLEX, MPI.DOUBLE_INT]
MEMORY = noise(1 << 20)
BASE = len(MEMORY) // 2


def random_datatype(rng, depth):
    if depth == 0:
        return rng.choice(LEAVES)
    old, count = random_datatype(rng, depth - 1), rng.randint(1, 3)

    def numbers(low, high):
        return [rng.randint(low, high) for _ in range(count)]

    order = rng.choice([MPI.ORDER_C, MPI.ORDER_FORTRAN])
    ways = [rng.choice([MPI.DISTRIBUTE_BLOCK, MPI.DISTRIBUTE_CYCLIC]), MPI.DISTRIBUTE_NONE]
    blocks = [rng.choice([3, MPI.DISTRIBUTE_DFLT_DARG]), MPI.DISTRIBUTE_DFLT_DARG]
    members = [old] + [random_datatype(rng, rng.randrange(depth)) for _ in range(count - 1)]
    return rng.choice(
        [
            old.Dup,
            lambda: old.Create_contiguous(count),
            lambda: old.Create_vector(count, rng.randint(1, 2), rng.choice([-3, 2, 4])),
            lambda: old.Create_hvector(count, rng.randint(1, 2), rng.choice([-99, 3, 50])),
            lambda: old.Create_indexed(numbers(1, 2), numbers(-4, 4)),
            lambda: old.Create_hindexed(numbers(1, 2), numbers(-99, 99)),
            lambda: old.Create_indexed_block(2, numbers(-4, 4)),
            lambda: old.Create_hindexed_block(2, numbers(-99, 99)),
            lambda: old.Create_resized(rng.randint(-9, 9), rng.randint(1, 99)),
            lambda: old.Create_subarray([3, 4], [2, 2], [1, rng.randint(0, 2)], order),
            lambda: old.Create_darray(2, rng.randint(0, 1), [5, 2], ways, blocks, [2, 1], order),
            lambda: MPI.Datatype.Create_struct(numbers(1, 2), numbers(-99, 99), members),
        ]
    )()


class Datatypes(Case):
    def agrees(self, datatype, count=1):
        layout = Type.from_mpi(datatype)
        self.assertEqual((layout.lb, layout.extent), datatype.Get_extent())
        wanted = bytearray(count * datatype.Get_size())
        # mpi4py counts the copies by the buffer's length.
        window = memoryview(MEMORY)[BASE : BASE + count * layout.extent]
        datatype.Pack(window, wanted, 0, MPI.COMM_SELF)
        self.assertEqual(libpack.pack(MEMORY, type=layout, count=count, base=BASE), wanted, layout)

    def test_random_ones(self):
        for seed in range(500):
            with self.subTest(seed):
                self.agrees(random_datatype(random.Random(seed), 1 + seed % 3).Commit(), count=2)

    def test_predefined_ones(self):
        names = "CHAR WCHAR LONG UNSIGNED LONG_DOUBLE C_BOOL UINT16_T AINT SHORT_INT TWOINT PACKED"
        for name in f"{names} INTEGER REAL DOUBLE_PRECISION COMPLEX DOUBLE_COMPLEX LOGICAL".split():
            self.agrees(getattr(MPI, name), count=3)
        self.assertEqual(Type.from_mpi(MPI.UNSIGNED_SHORT), Type("uint16"))
        self.assertEqual(Type.from_mpi(MPI.Datatype.Create_f90_real(15, 300)), Type("double"))
        self.assertEqual(Type.from_mpi(MPI.Datatype.Create_f90_integer(9)), Type("int32"))

    def test_parts_without_data(self):
        nothing = MPI.INT.Create_contiguous(0)
        self.assertEqual(Type.from_mpi(nothing).size, 0)
        record = MPI.Datatype.Create_struct([1, 1], [0, 999], [MPI.INT, nothing])
        self.assertEqual(libpack.pack(b"abcd", type=Type.from_mpi(record)), b"abcd")

    def test_the_datatype_and_its_parts_stay_the_callers(self):
        inner = MPI.INT.Create_vector(2, 1, 3)
        outer = inner.Create_contiguous(2)
        layouts = {Type.from_mpi(outer) for _ in range(3)}
        self.agrees(inner.Commit())
        inner.Free()
        self.agrees(outer.Commit())
        outer.Free()
        self.assertEqual([layout.size for layout in layouts], [16])
        self.refuses(ValueError, "freed", Type.from_mpi, outer)
        self.refuses(TypeError, "mpi4py datatype, not Intracomm", Type.from_mpi, MPI.COMM_WORLD)


def tearDownModule():
    MPI.Finalize()
    Case().refuses(RuntimeError, "finalised", Type.from_mpi, MPI.INT)


unittest.main()
