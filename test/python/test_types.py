"""Type: its constructors and forms, and the bounds of the buffers that it is laid over."""

import array
import copy
import itertools
import pickle
import struct

from support import Case, noise

import libpack
from libpack import Type

# Each with its text, and the numbers of the int16 that it picks.
TYPES = [
    (Type.contiguous(3, "short"), "contiguous(3,short)", [0, 1, 2]),
    (Type.vector(2, 2, 5, "short"), "vector(2,2,5,short)", [0, 1, 5, 6]),
    (Type.hvector(count=2, length=1, stride=6, element="short"), "hvector(2,1,6,short)", [0, 3]),
    (Type.indexed([2, 1], [4, 1], "short"), "indexed([2,1],[4,1],short)", [4, 5, 1]),
    (Type.hindexed((2, 1), iter([4, 0]), "short"), "hindexed([2,1],[4,0],short)", [2, 3, 0]),
    (Type.indexed_block(2, range(0, 8, 4), "short"), "indexed_block(2,[0,4],short)", [0, 1, 4, 5]),
    (Type.hindexed_block(1, [6, 2], "short"), "hindexed_block(1,[6,2],short)", [3, 1]),
    (
        Type.struct([1, 2], [8, 0], [Type("int"), "short"]),
        "struct([1,2],[8,0],[int,short])",
        [4, 5, 0, 1],
    ),
    (
        Type.subarray([3, 4], [2, 1], [1, 2], "short"),
        "subarray([3,4],[2,1],[1,2],short)",
        [6, 10],
    ),
    (
        Type.subarray([3, 4], [2, 1], [1, 2], "short", order="F"),
        "subarray([3,4],[2,1],[1,2],fortran,short)",
        [7, 8],
    ),
    (
        Type.darray(2, 1, [2, 7], ["none", "cyclic"], [None, 2], [1, 2], "short"),
        "darray(2,1,[2,7],[none,cyclic],[-1,2],[1,2],c,short)",
        [2, 3, 6, 9, 10, 13],
    ),
    (Type.ndarray([2, 2], [2, 8], "short"), "ndarray([2,2],[2,8],short)", [0, 4, 1, 5]),
    (Type.resized("short", -2, 8), "resized(short,-2,8)", [0]),
    (Type.indexed([], [], "short"), "indexed([],[],short)", []),
]


class Forms(Case):
    def test_constructors(self):
        numbers = array.array("h", range(16))
        for layout, text, picked in TYPES:
            with self.subTest(text):
                self.assertEqual(layout, Type(text))
                self.assertEqual(
                    array.array("h", libpack.pack(numbers, type=layout)).tolist(), picked
                )

    def test_round_trips(self):
        for layout, _, _ in TYPES:
            forms = [Type(str(layout)), eval(repr(layout)), Type.from_bytes(layout.to_bytes())]
            forms += [pickle.loads(pickle.dumps(layout, protocol)) for protocol in (0, 5)]
            self.assertEqual({layout, copy.deepcopy(layout), *forms}, {layout})
        self.assertEqual(len({layout for layout, _, _ in TYPES}), len(TYPES))
        self.assertNotEqual(Type("int"), "int32")

    def test_bounds(self):
        layout = Type("resized(hvector(3, 1, -10, int), -1, 50)")
        bounds = layout.size, layout.lb, layout.extent, layout.true_lb, layout.true_extent
        self.assertEqual(bounds, (12, -1, 50, -20, 24))
        self.refuses(AttributeError, "", setattr, layout, "true_extent", 0)

    def test_mistakes(self):
        self.refuses(ValueError, 'at "flaot', Type, "vector(1, 1, 1, flaot)")
        self.refuses(ValueError, "column", Type, "int\0")
        self.refuses(TypeError, "Type or its text", Type, b"int")
        self.refuses(TypeError, "Type or its text", Type.struct, [1], [0], [None])
        self.refuses(TypeError, "integer", Type.contiguous, 1.0, "int")
        self.refuses(TypeError, "iterable", Type.indexed, 1, [0], "int")
        self.refuses(TypeError, "base type", type, "Subclass", (Type,), {})
        self.refuses(ValueError, "count is -1", Type.contiguous, -1, "int")
        self.refuses(OverflowError, "64 bits", Type.contiguous, 2**63, "int")
        self.refuses(OverflowError, "pk_type_contiguous", Type.contiguous, 2**62, "int")
        self.refuses(ValueError, "differ in length", Type.indexed, [], [0], "int")
        self.refuses(ValueError, "differ in length", Type.struct, [1], [0], [])
        self.refuses(ValueError, "differ in length", Type.subarray, [2], [1], [0, 0], "int")
        self.refuses(ValueError, "'C', 'F'", Type.subarray, [2], [1], [0], "int", order="X")
        self.refuses(ValueError, "'cyclic'", Type.darray, 1, 0, [2], ["x"], [None], [1], "int")
        self.refuses(
            ValueError, "pk_type_deserialize", Type.from_bytes, Type("int").to_bytes()[:-1]
        )
        self.refuses(TypeError, "mpi4py datatype", Type.from_mpi, "MPI_INT")

    def test_the_deepest_type(self):
        layout = Type("byte")
        for _ in range(1024):
            layout = Type.hvector(1, 1, 3, layout)
        self.assertEqual(libpack.pack(b"x", type=pickle.loads(pickle.dumps(layout))), b"x")
        self.refuses(ValueError, "1024|1,024", Type.contiguous, 1, layout)

    def test_a_list_that_changes_while_it_is_read(self):
        class Clears:
            def __index__(self):
                lengths.clear()
                return 1

        lengths = [Clears(), 2, 3]
        self.assertEqual(Type.indexed(lengths, [0, 1, 3], "byte").size, 6)


class OverBuffers(Case):
    def test_exactly_the_types_that_fit_are_accepted(self):
        memory = noise(12)
        for stride, extent, count, base in itertools.product(
            range(-4, 5), range(-5, 6), range(4), range(15)
        ):
            layout = Type.resized(Type.hvector(2, 2, stride, "byte"), 3, extent)
            places = [
                base + copy * extent + block * stride + byte
                for copy, block, byte in itertools.product(range(count), (0, 1), (0, 1))
            ]
            options = {"type": layout, "count": count, "base": base}
            if all(0 <= place < len(memory) for place in places):
                self.assertEqual(libpack.pack(memory, **options), bytes(memory[i] for i in places))
            else:
                self.refuses(ValueError, "reaches from", libpack.pack, memory, **options)
                stream = bytes(len(places))
                self.refuses(ValueError, "reaches from", libpack.unpack, stream, memory, **options)
        self.assertEqual(memory, noise(12))

    def test_counts_that_wrap_around(self):
        for text, count, base in [
            ("double", 2**61, 0),
            ("resized(byte, 0, 4)", 2**62 + 1, 0),
            ("resized(byte, 0, -4)", 2**62 + 1, 0),
            ("hindexed([1], [1], byte)", 1, 2**63 - 1),
            ("byte", 1, 2**63 - 1),
        ]:
            options = {"type": Type(text), "count": count, "base": base, "offset": 0}
            self.refuses(OverflowError, "past any", libpack.unpack, b"x", noise(8), **options)

    def test_a_window_of_a_vast_stream(self):
        options = {"type": Type("resized(short, 0, 0)"), "count": 2**61}
        window = bytearray(3)
        self.assertEqual(libpack.pack(b"ab", window, offset=2**60 + 1, **options), 3)
        self.assertEqual(window, b"bab")
        self.refuses(MemoryError, "", libpack.pack, b"ab", **options)

    def test_byte_order_and_reductions(self):
        pairs = bytearray(struct.pack("di4x", 5, 1) * 2)
        options = {"type": Type("double_int"), "count": 2, "byteorder": "big"}
        libpack.unpack(struct.pack(">didi", 3, 7, 6, 8), pairs, op="minloc", **options)
        self.assertEqual(libpack.pack(pairs, **options), struct.pack(">didi", 3, 7, 5, 1))

    def test_windows_of_plain_bytes(self):
        memory, options = bytearray(b"abcdefgh"), {"type": Type("byte"), "count": 6, "base": 1}
        self.assertEqual(libpack.unpack(b"XYZ", memory, offset=4, **options), 2)
        self.assertEqual(libpack.unpack(memoryview(memory)[:3], memory, offset=1, **options), 3)
        self.assertEqual(libpack.pack(memory, offset=1, **options), b"abcXY")
