"""The standard library's arrays, and exporters that are odd or lie. NumPy cannot be imported."""

import array
import ctypes
import mmap
import struct
import sys

from exporters import Exporter, integers
from support import Case, noise

sys.modules["numpy"] = None

import libpack  # noqa: E402


class Point(ctypes.Structure):
    _fields_ = [("flag", ctypes.c_int8), ("where", ctypes.c_double * 2)]


class Labelled(Point):
    _fields_ = [("label", ctypes.c_int16)]


class Squeezed(ctypes.BigEndianStructure):
    _pack_ = 1
    _layout_ = "ms"
    _fields_ = [("flag", ctypes.c_int8), ("where", ctypes.c_double * 2)]


def record(*members, kind=ctypes.Structure):
    fields = [(f"f{i}", *member) for i, member in enumerate(members)]
    return type("Record", (kind,), {"_fields_": fields})


class StandardLibrary(Case):
    def test_every_kind_of_array(self):
        for code in "bBhHiIlLqQfd":
            source, target = array.array(code, range(9)), array.array(code, [0] * 5)
            libpack.copy(target, memoryview(source)[::-2])
            self.assertEqual(target.tolist(), [8, 6, 4, 2, 0])
            big = libpack.pack(target, byteorder="big")
            target.byteswap()
            self.assertEqual(big, target.tobytes())

    def test_bytes_and_maps(self):
        with mmap.mmap(-1, 6) as mapped:
            libpack.copy(mapped, b"abcdef")
            target = bytearray(b"......")
            libpack.copy(memoryview(target)[::2], memoryview(mapped)[3:])
        self.assertEqual(target, b"d.e.f.")

    def test_several_dimensions(self):
        grid = ((ctypes.c_int * 3) * 2)()
        libpack.copy(grid, array.array("i", [1, 2, 3]))
        libpack.copy(grid, memoryview(struct.pack("2i", 10, 20)).cast("i", (2, 1)), op="sum")
        self.assertEqual([list(row) for row in grid], [[11, 12, 13], [21, 22, 23]])
        self.assertEqual(libpack.pack(ctypes.c_double(2)), struct.pack("d", 2))

    def test_structures_keep_their_padding(self):
        memory = noise(2 * ctypes.sizeof(Labelled))
        wanted = bytearray(memory)
        for point in (Labelled * 2).from_buffer(wanted):
            point.flag, point.where[:], point.label = 1, (2, 3), 4
        points, stream = (Labelled * 2).from_buffer(memory), struct.pack("=b2dh", 1, 2, 3, 4) * 2
        libpack.unpack(stream, points)
        self.assertEqual(memory, wanted)
        self.assertEqual(libpack.pack(memoryview(points)[::-1]), stream)

    def test_structures_of_another_packing_and_order(self):
        point, squeezed = Point(), Squeezed(1)
        squeezed.where[:] = 2, 3
        libpack.copy(point, squeezed)
        self.assertEqual((point.flag, *point.where), (1, 2, 3))

    def test_fields_that_share_a_name(self):
        class Repeats(Point):
            _fields_ = [("spare", ctypes.c_int8), ("x", ctypes.c_int16), ("spare", ctypes.c_int8)]

        class Shadowed(ctypes.Structure):
            _anonymous_ = ["point"]
            _fields_ = [("flag", ctypes.c_int8), ("point", Point)]

        for kind, kept in [
            (Repeats, [0, *range(8, 24), 24, 26, 27, 28]),
            (Shadowed, [0, 8, *range(16, 32)]),
        ]:
            self.assertEqual(libpack.pack(kind.from_buffer_copy(bytes(range(32)))), bytes(kept))

    def test_a_field_whose_class_needs_arguments(self):
        class Colour(ctypes.c_int16):
            def __init__(self, name):
                self.value = ["red", "green"].index(name)

        self.assertEqual(libpack.pack(record([Colour])(Colour("green"))), struct.pack("h", 1))

    def test_unions_and_bit_fields_are_raw_bytes(self):
        for kind in (
            record([ctypes.c_int8], [ctypes.c_double], kind=ctypes.Union),
            record([ctypes.c_uint32, 3], [ctypes.c_uint32, 29], [ctypes.c_uint32]),
        ):
            self.assertEqual(libpack.pack((kind * 2).from_buffer(noise(16))), noise(16))

    def test_pointers_are_refused(self):
        union = record([ctypes.c_int64], [ctypes.py_object], kind=ctypes.Union)
        pointers = [
            ctypes.c_char_p,
            ctypes.c_wchar_p,
            ctypes.POINTER(Point),
            ctypes.CFUNCTYPE(None),
        ]
        for kind in [ctypes.py_object, union, record([ctypes.py_object * 1]), *pointers]:
            for target in (kind * 1)(), memoryview((kind * 1)()):
                self.refuses(TypeError, "objects or pointers", libpack.unpack, bytes(8), target)
                self.refuses(TypeError, "objects or pointers", libpack.pack, bytes(8), target)


class Formats(Case):
    def test_records(self):
        for format, itemsize, kept in [
            ("bi", 8, [0, 4, 5, 6, 7]),
            ("=bi", 5, range(5)),
            ("^bl", 9, range(9)),
            ("<l", 4, range(4)),
            ("T{h:a:b:b:}", 4, [0, 1, 2]),
            ("T{b:a:xxT{(2)b:c:x}:b:2x:raw:}", 8, [0, 3, 4, 6, 7]),
            ("2h3s", 8, range(7)),
            ("5x", 5, range(5)),
            ("b Zf", 12, [0, *range(4, 12)]),
        ]:
            with self.subTest(format):
                exporter = Exporter(bytearray(range(itemsize)), format, itemsize, [1])
                self.assertEqual(libpack.pack(exporter), bytes(kept))

    def test_byte_orders_within_a_record(self):
        exporter = Exporter(bytearray(range(12)), "<h>h2w", 12, [])
        little = [0, 1, 3, 2, 7, 6, 5, 4, 11, 10, 9, 8]
        self.assertEqual(libpack.pack(exporter, byteorder="little"), bytes(little))

    def test_those_that_are_refused(self):
        for format, itemsize, exception, pattern in [
            ("d", 4, BufferError, "items of 4 bytes"),
            ("T{<b:a:<d:b:}", 16, BufferError, "items of 16 bytes"),
            ("999999999999999999999d", 8, BufferError, "items of 8 bytes"),
            ("b}b", 1, BufferError, "items of 1 bytes"),
            ("", 1, BufferError, "items of 1 bytes"),
            ("3t", 1, TypeError, "not supported"),
            ("T{i:a:T{O:b:}:c:}", 16, TypeError, "objects or pointers"),
        ]:
            self.refuses(
                exception, pattern, libpack.pack, Exporter(noise(16), format, itemsize, [])
            )

    def test_layouts_that_cannot_be(self):
        for shape, strides, fields, exception, pattern in [
            ([17], None, {}, BufferError, "less than its shape needs"),
            ([-1], None, {}, BufferError, "length -1"),
            ([1] * 65, None, {}, BufferError, "65 dimensions"),
            ([], None, {"ndim": 1, "shape": None}, BufferError, "no valid shape"),
            ([2], None, {"buf": None}, BufferError, "no memory"),
            ([2], [8], {"suboffsets": integers([0])}, BufferError, "suboffsets"),
            ([2**40, 2**40], [0, 0], {}, OverflowError, "past any memory"),
            ([3], [2**62], {}, OverflowError, "past any memory"),
            ([2], [-(2**63)], {}, OverflowError, "past any memory"),
            ([2], [-(2**59)], {}, OverflowError, "past any memory"),
        ]:
            exporter = Exporter(noise(16), "B", 1, shape, strides)
            for name, value in fields.items():
                setattr(exporter.buffer, name, value)
            self.refuses(exception, pattern, libpack.copy, exporter, b"x")
            self.refuses(exception, pattern, libpack.pack, exporter)

    def test_the_strides_of_an_empty_array_are_not_used(self):
        empty = Exporter(noise(1), "B", 1, [2**62, 0, 2**62], [-(2**63), 1, 2**62], buf=None)
        libpack.copy(empty, empty)
        self.assertEqual(libpack.pack(empty), b"")

    def test_the_most_dimensions(self):
        exporter = Exporter(noise(4), "B", 1, [2] + [1] * 62 + [2], [1] * 63 + [2])
        self.assertEqual(libpack.pack(exporter), noise(4)[::2] + noise(4)[1::2])
