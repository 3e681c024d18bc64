"""Device arrays, on the driver double. The host cannot touch its device memory, and it runs no work
until something waits for it, so a missing wait or an early release shows as wrong bytes."""

import array
import ctypes
import os
import types
import unittest
from ctypes import byref, c_size_t, c_void_p

from exporters import CUDA, CUDA_MANAGED, LegacyProducer, Producer
from support import Case

import libpack

if "DRIVER_DOUBLE" not in os.environ:
    raise unittest.SkipTest("libpack was built without CUDA")

driver = ctypes.CDLL(os.environ["DRIVER_DOUBLE"])
NON_BLOCKING, ATTACH_GLOBAL = 1, 1


def cu(name, *arguments):
    result = getattr(driver, f"cu{name}")(*arguments)
    assert result == 0, f"cu{name} gave {result}"


def made(name, *arguments):
    handle = c_void_p()
    cu(name, byref(handle), *arguments)
    return handle


def setUpModule():
    cu("Init", 0)
    device = ctypes.c_int()
    cu("DeviceGet", byref(device), 0)
    cu("CtxPushCurrent_v2", made("DevicePrimaryCtxRetain", device))


def on_device(values):
    numbers = array.array("i", values)
    address, count = numbers.buffer_info()
    memory = made("MemAlloc_v2", c_size_t(count * numbers.itemsize))
    cu("Memcpy", memory, c_void_p(address), c_size_t(count * numbers.itemsize))
    cu("CtxSynchronize")
    return memory


def read(memory, count):
    numbers = (ctypes.c_int * count)()
    cu("Memcpy", numbers, memory, c_size_t(ctypes.sizeof(numbers)))
    return list(numbers)


def tensor(memory, shape, strides=None, first=0, kind=Producer):
    return kind(memory.value, shape, strides, device=(CUDA, 0), offset=4 * first)


class WithoutStream(Case):
    def test_to_and_from_the_host(self):
        grid = on_device(range(12))
        for kind in Producer, LegacyProducer:
            column = tensor(grid, [3], [4], first=1, kind=kind)
            self.assertEqual(array.array("i", libpack.pack(column)).tolist(), [1, 5, 9])
            self.assertEqual((column.streams, column.loans), ([1], 0))
        libpack.copy(tensor(grid, [2, 2], [-8, 3], first=8), array.array("i", [-1, -2]))
        self.assertEqual(read(grid, 12), [-1, 1, 2, -2, 4, 5, 6, 7, -1, 9, 10, -2])

    def test_a_transpose_with_a_sum(self):
        source, target = on_device(range(600)), on_device([1000] * 600)
        libpack.copy(tensor(target, [30, 20]), tensor(source, [30, 20], [1, 30]), op="sum")
        wanted = [1000 + row + 30 * column for row in range(30) for column in range(20)]
        self.assertEqual(read(target, 600), wanted)

    def test_a_type_with_a_window_and_byte_order(self):
        grid, layout = tensor(on_device(range(12)), [12]), libpack.Type("vector(3, 1, 4, int)")
        stream = libpack.pack(grid, type=layout, base=8, offset=4, byteorder="big")
        self.assertEqual(stream, bytes([0, 0, 0, 6, 0, 0, 0, 10]))
        self.refuses(ValueError, "reaches from", libpack.pack, grid, type=layout, base=16)

    def test_overlap(self):
        line = on_device(range(8))
        libpack.copy(tensor(line, [7], first=1), tensor(line, [7]))
        libpack.copy(tensor(line, [8]), tensor(line, [8], [-1], first=7))
        self.assertEqual(read(line, 8), [6, 5, 4, 3, 2, 1, 0, 0])

    def test_dlpack_comes_before_a_buffer(self):
        class Both(Producer, bytearray):
            pass

        both = tensor(on_device([7]), [1], kind=Both)
        self.assertEqual(libpack.pack(both), bytes(ctypes.c_int(7)))

    def test_managed_memory(self):
        memory = made("MemAllocManaged", c_size_t(16), ATTACH_GLOBAL)
        managed = Producer(memory.value, [4], [-1], device=(CUDA_MANAGED, 0), offset=12)
        libpack.copy(managed, tensor(on_device(range(4)), [4]))
        self.assertEqual((read(memory, 4), managed.streams), ([3, 2, 1, 0], [1]))


class InStreams(Case):
    def setUp(self):
        self.stream = made("StreamCreate", NON_BLOCKING)
        self.addCleanup(libpack.synchronize)

    def shut(self):
        """Stops the stream. To wait for it before the gate is opened ends the process."""
        gate = ctypes.c_bool(False)
        driver.double_gate(self.stream, byref(gate))
        self.addCleanup(setattr, gate, "value", True)
        return gate

    def test_calls_keep_their_order_and_their_arrays(self):
        grid, edge = on_device(range(12)), on_device([0] * 3)
        tensors = [tensor(grid, [3], [4], first=3), tensor(edge, [3]), tensor(grid, [3], [4])]
        right, packed, left = tensors
        result, stream = bytearray(12), self.stream.value
        libpack.pack(right, packed, stream=stream)  # a first use may wait
        libpack.pack(right, result, stream=stream)
        libpack.synchronize()

        gate = self.shut()
        self.assertEqual(libpack.pack(right, packed, stream=stream), 12)
        self.assertEqual(libpack.unpack(packed, left, stream=stream, op="sum"), 12)
        libpack.pack(left, result, stream=stream)
        self.assertEqual([each.loans for each in tensors], [1, 2, 2])
        self.refuses(BufferError, "re-sized", result.clear)
        libpack.cache_clear()

        gate.value = True
        libpack.synchronize()
        self.assertEqual(array.array("i", result).tolist(), [3, 11, 19])
        self.assertEqual([each.loans for each in tensors], [0, 0, 0])
        self.assertEqual({asked for each in tensors for asked in each.streams}, {stream})
        result.clear()

    def test_a_later_call_releases_what_is_done(self):
        held, done, later = (tensor(on_device(range(4)), [2], [2]) for _ in range(3))
        source, other = tensor(on_device([7, 8]), [2]), made("StreamCreate", NON_BLOCKING)
        libpack.copy(held, source)
        self.shut()
        libpack.copy(held, source, stream=self.stream.value)
        libpack.copy(done, source, stream=other.value)
        cu("StreamSynchronize", other)
        libpack.copy(later, source, stream=other.value)
        self.assertEqual((held.loans, done.loans, later.loans), (1, 0, 1))

    def test_overlap_and_a_source_that_only_libpack_holds(self):
        line, stream = on_device([0] * 8), self.stream.value
        libpack.copy(tensor(line, [8]), array.array("i", range(8)), stream=stream)
        libpack.copy(tensor(line, [8]), tensor(line, [8], [-1], first=7), stream=stream)
        litter = [array.array("i", [-1] * 8) for _ in range(100)] + [b"x" * n for n in range(99)]
        cu("StreamSynchronize", self.stream)
        self.assertEqual((read(line, 8), len(litter)), ([7, 6, 5, 4, 3, 2, 1, 0], 199))

    def test_the_ways_to_name_a_stream(self):
        handle, target = self.stream.value, tensor(on_device([0]), [])
        for stream in (
            types.SimpleNamespace(__cuda_stream__=lambda: (0, handle)),
            types.SimpleNamespace(cuda_stream=handle),
            types.SimpleNamespace(ptr=handle),
            0,
            1,
        ):
            libpack.copy(target, ctypes.c_int(1), stream=stream, op="sum")
            libpack.synchronize()
        self.assertEqual(target.streams, [handle, handle, handle, 1, 1])
        self.assertEqual(libpack.pack(target), bytes(ctypes.c_int(5)))

    def test_a_failure_holds_nothing_for_long(self):
        target, source = tensor(on_device([0]), [1]), tensor(on_device([0]), [1])
        options = {"stream": self.stream.value, "op": "minloc"}
        self.refuses(TypeError, "PK_MINLOC", libpack.copy, target, source, **options)
        libpack.synchronize()
        self.assertEqual((target.loans, source.loans), (0, 0))

    def test_a_capture_is_refused_and_left_intact(self):
        target, source = tensor(on_device([0]), [1]), tensor(on_device([1]), [1])
        cu("StreamBeginCapture_v2", self.stream, 0)
        self.refuses(
            RuntimeError, "captured", libpack.copy, target, source, stream=self.stream.value
        )
        cu("StreamEndCapture", self.stream, byref(c_void_p()))
        self.assertEqual((target.loans, source.loans), (0, 0))
