"""Threads, the cache, and what calls leave behind."""

import array
import contextlib
import ctypes
import gc
import os
import sys
import threading
import tracemalloc
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import Case, noise

import libpack
from libpack import Type

LARGE = 8 << 20


def tasks():
    return set(Path("/proc/self/task").iterdir())


@contextlib.contextmanager
def meanwhile(action):
    """Another thread repeats the action, but only while this one has given up the GIL."""
    stop, interval = threading.Event(), sys.getswitchinterval()

    def repeat():
        while not stop.wait(0.0001):
            action()

    sys.setswitchinterval(1000)
    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        sys.setswitchinterval(interval)


class Threads(Case):
    def test_the_gil_is_released_and_the_buffers_stay(self):
        source, target, refusals = noise(2 * LARGE), bytearray(LARGE), []
        view = memoryview(source)[::2]

        def meddle():
            libpack.cache_clear()
            for change in view.release, target.clear:
                try:
                    change()
                except BufferError:
                    refusals.append(change)

        with meanwhile(meddle):
            for _ in range(200):
                if len(refusals) < 10:
                    libpack.copy(target, view)
            result = bytes(target)
        self.assertGreaterEqual(len(refusals), 10)
        self.assertEqual(result, source[::2])

    def test_many_threads_evict_each_other(self):
        source = bytes(noise(200_000))

        def work(step):
            view = memoryview(source)[::step]
            return all(
                libpack.pack(view[skipped:]) == source[skipped * step :: step]
                for skipped in range(500)
            )

        with ThreadPoolExecutor(6) as pool:
            self.assertTrue(all(pool.map(work, range(2, 8))))

    def test_workers_start_only_when_asked(self):
        source, target = noise(LARGE), bytearray(LARGE // 2)
        before = tasks()
        libpack.copy(target, memoryview(source)[::2])
        self.assertEqual(tasks() - before, set())
        libpack.copy(target, memoryview(source)[1::2], threads=2**40)
        self.assertEqual(target, source[1::2])
        self.assertNotEqual(tasks() - before, set())


class Cache(Case):
    def setUp(self):
        libpack.cache_clear()

    def test_it_goes_by_layout_and_not_by_address(self):
        for seed in range(5):
            self.assertEqual(libpack.pack(memoryview(noise(64, seed))[::2]), noise(64, seed)[::2])
        self.assertEqual(libpack.cache_info(), (4, 1, 1024, 1))

    def test_it_is_bounded_and_keeps_what_is_in_use(self):
        view = memoryview(noise(20_000))
        for length in range(2, 5002):
            libpack.pack(view[: 2 * length : 2])
            libpack.pack(view[:30:3])
        self.assertEqual(libpack.cache_info(), (4999, 5001, 1024, 1024))
        libpack.cache_clear()
        self.assertEqual(libpack.cache_info(), (0, 0, 1024, 0))

    def test_interleaved_views_need_no_temporary(self):
        view = memoryview(noise(LARGE))
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        libpack.copy(view[::2], view[1::2])
        libpack.copy(view[::4], view[3::2][: LARGE // 4])
        libpack.copy(view[2::2], view[:-2:2])
        self.assertLess(tracemalloc.get_traced_memory()[1], 100_000)


class Leaks(Case):
    def setUp(self):
        self.numbers, self.bytes = array.array("d", range(64)), noise(512)
        self.layout = Type("vector(4, 1, 2, double)")

    def use_everything(self):
        numbers, layout = self.numbers, self.layout
        view = memoryview(numbers)
        libpack.cache_clear()
        libpack.copy(view[::2], view[:32])
        libpack.copy(view[::2], view[1::2], op="max")
        libpack.unpack(libpack.pack(view[::-3], byteorder="big"), view[::-3], byteorder="big")
        libpack.pack(numbers, self.bytes, type=layout, offset=8)
        built = Type.struct([1, 1], [0, 99], [layout, Type.indexed([1], [2], Type.of(view[::2]))])
        assert Type.from_bytes(built.to_bytes()) == Type(str(built))
        for mistake in (
            lambda: libpack.copy(numbers, self.bytes),
            lambda: libpack.copy(view[:8], memoryview(self.bytes)[:8]),
            lambda: libpack.copy(numbers, layout),
            lambda: libpack.copy(numbers, numbers, op="band"),
            lambda: libpack.copy(numbers, numbers, op="?"),
            lambda: libpack.copy(view[::-1], numbers, stream=0),
            lambda: libpack.unpack(self.bytes, view[::2]),
            lambda: libpack.pack(numbers, type=layout, count=99),
            lambda: libpack.pack(numbers, b""),
            lambda: Type.struct([1, 1], [0, 0], [layout, None]),
            lambda: Type.subarray([1], [2], [0], layout),
            lambda: Type.resized(layout, 0, None),
        ):
            self.assertRaises((TypeError, ValueError, RuntimeError), mistake)

    def growth(self, measure):
        readings = []
        for _ in range(2):
            for _ in range(1000):
                self.use_everything()
            gc.collect()
            readings.append(measure())
        return readings[1] - readings[0]

    def test_references(self):
        objects = [self.numbers, self.bytes, self.layout]
        before = [*map(sys.getrefcount, objects)]
        self.assertLess(self.growth(sys.getallocatedblocks), 200)
        self.assertEqual([*map(sys.getrefcount, objects)], before)
        self.bytes.clear()  # which raises if a buffer is still held

    @unittest.skipIf("LD_PRELOAD" in os.environ, "a sanitizer has replaced malloc")
    def test_the_heap(self):
        class Heap(ctypes.Structure):
            _fields_ = [("before", ctypes.c_size_t * 7), ("used", ctypes.c_size_t)]
            _fields_ += [("after", ctypes.c_size_t * 2)]

        mallinfo = getattr(ctypes.CDLL(None), "mallinfo2", None)
        if not mallinfo:
            self.skipTest("the C library has no mallinfo2")
        mallinfo.restype = Heap
        self.assertLess(self.growth(lambda: mallinfo().used), 16_000)
