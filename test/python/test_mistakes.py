"""A mistake raises an exception that names it, and moves no byte."""

import sys
import unittest
import warnings

from support import Case, need

import libpack
from libpack import Type, copy, pack, unpack

np = need("numpy")


class Mistakes(Case):
    def setUp(self):
        self.array = np.arange(6.0).reshape(2, 3)

    def tearDown(self):
        self.assertEqual(self.array.tolist(), [[0, 1, 2], [3, 4, 5]])

    def test_arguments(self):
        a, ones = self.array, np.ones((2, 3))
        self.refuses(TypeError, "missing the argument 'src'", copy, a)
        self.refuses(TypeError, "at most 2 positional", copy, a, ones, "sum")
        self.refuses(TypeError, "multiple values for 'dst'", copy, a, dst=ones)
        self.refuses(TypeError, "unexpected keyword argument 'offset'", copy, a, ones, offset=0)
        self.refuses(TypeError, "unexpected keyword", copy, a, ones, **{"op\0": "sum"})
        self.refuses(TypeError, "src must support the buffer protocol or DLPack", copy, a, 1.0)
        self.refuses(TypeError, "array must support", pack, None)
        self.refuses(
            ValueError, "op is 'add', not one of 'replace', 'sum'", copy, a, ones, op="add"
        )
        self.refuses(TypeError, "op is <ufunc", copy, a, ones, op=np.add)
        self.refuses(ValueError, "threads is -1", copy, a, ones, threads=-1)
        self.refuses(ValueError, "'little', 'big'", pack, a, byteorder=">")
        self.refuses(TypeError, "libpack.Type, not str", pack, a, type="double")
        self.refuses(TypeError, "need a type", pack, a, count=2)
        self.refuses(TypeError, "op needs out", pack, a, op="sum")
        self.refuses(TypeError, "stream needs out", pack, a, stream=0)
        self.refuses(TypeError, "stream must be", copy, a, ones, stream="default")
        self.refuses(ValueError, "no CUDA stream", copy, a, ones, stream=-1)
        self.refuses(ValueError, "no CUDA stream", copy, a, ones, stream=7)
        self.refuses(RuntimeError, "no CUDA driver", copy, a, ones, stream=0)
        for name in "count", "base", "offset":
            self.refuses(ValueError, f"{name} is -1", pack, a, type=Type("double"), **{name: -1})
            self.refuses(OverflowError, "64 bits", pack, a, type=Type("double"), **{name: 2**64})
            self.refuses(TypeError, f"{name} must be an integer", pack, a, **{name: 1.0})
        self.assertEqual(pack(out=None, array=a, type=None, offset=None), a.tobytes())

    def test_shapes_and_lengths(self):
        a = self.array
        self.refuses(
            ValueError, r"src of shape \(2,\) to dst of shape \(2, 3\)", copy, a, np.ones(2)
        )
        self.refuses(ValueError, "broadcast", copy, a, np.ones((2, 2, 3)))
        self.refuses(ValueError, "broadcast", copy, a, np.ones((0, 3)))
        self.refuses(ValueError, "broadcast", copy, a[:1], np.ones((2, 3)))
        self.refuses(ValueError, "packed has 47 bytes, but .* has 48", unpack, bytes(47), a)
        self.refuses(ValueError, "packed has 49 bytes", unpack, bytes(49), a)
        self.refuses(ValueError, "out has 48 bytes", pack, np.ones(7), a)
        self.refuses(ValueError, "offset is 49", unpack, b"", a, offset=49)
        self.refuses(ValueError, "inside the element", unpack, bytes(8), a, offset=4, op="sum")
        self.refuses(MemoryError, "", pack, np.broadcast_to(a[0, :1], 2**59))

    def test_buffers_that_must_be_contiguous(self):
        a = self.array
        self.refuses(ValueError, "out must be contiguous", pack, np.ones(6), a.T)
        self.refuses(ValueError, "packed must be contiguous", unpack, np.ones(12)[::2], a)
        for view in a[:, :2], a[::-1], np.broadcast_to(a, (9, 2, 3)):
            self.refuses(
                ValueError, "contiguous to be used with a type", pack, view, type=Type("int")
            )
        self.refuses(ValueError, "gaps", pack, np.ones(6), a.view("f8,f8,f8")[["f0", "f2"]])
        self.assertEqual(pack(a.T, type=Type("double"), count=6), a.tobytes())

    def test_gaps_are_found_where_fields_overlap(self):
        def records(*offsets):
            names, formats = [f"at{i}" for i in range(len(offsets))], ["f8"] * len(offsets)
            fields = {"names": names, "formats": formats, "offsets": offsets, "itemsize": 24}
            return self.array.view(np.dtype(fields))

        for offsets in (0, 0, 16), (0, 4, 8), (8, 16, 16), (0, 0, 0, 16):
            self.refuses(ValueError, "gaps", pack, np.ones(6), records(*offsets))
        nested = self.array.view([("inner", records(0, 0, 16).dtype)])
        self.refuses(ValueError, "gaps", pack, np.ones(6), nested)
        for offsets in (16, 0, 8), (0, 4, 8, 16):
            out = np.zeros(6)
            self.assertEqual(pack(self.array, out.view(records(*offsets).dtype)), 48)
            self.assertEqual(out.tobytes(), self.array.tobytes())

    def test_read_only_targets(self):
        frozen = self.array.view()
        frozen.flags.writeable = False
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            for target in frozen, memoryview(self.array).toreadonly(), bytes(48), np.float64(1):
                self.refuses(ValueError, "dst is read-only", copy, target, np.ones(3))
                self.refuses(ValueError, "array is read-only", unpack, bytes(48), target)
                self.refuses(ValueError, "out is read-only", pack, np.ones(6), target)

    def test_there_are_no_casts(self):
        self.refuses(TypeError, "float64 and src holds int64", copy, self.array, np.ones(3, "i8"))
        for to, source in [
            ("f4", "f8"),
            ("i4", "u4"),
            ("?", "u1"),
            ("S3", "S4"),
            ("S4", "U1"),
            ("S4", "V4"),
            ("M8[s]", "M8[ms]"),
            ("m8[s]", "i8"),
            ("f4,f4", "c8"),
            ("f4,i4", "i4,f4"),
            ("(2,3)u1,u1", "(3,2)u1,u1"),
        ]:
            for length in 0, 2:
                self.refuses(
                    TypeError, "not cast", copy, np.zeros(length, to), np.zeros(length, source)
                )

    def test_reductions_that_mean_nothing(self):
        for to, source, op, pattern in [
            ("f8", "f8", "band", "PK_BAND"),
            ("?", "?", "sum", "PK_SUM"),
            ("V2", "V2", "sum", "PK_SUM"),
            ("S2", "S2", "max", "does not apply to S2"),
            ("M8[s]", "M8[s]", "min", "does not apply to datetime64"),
            (">i4", ">i4", "sum", "native byte order"),
            ("i4,i4", "i4,>i4", "sum", "one byte order"),
        ]:
            self.refuses(TypeError, pattern, copy, np.zeros(2, to), np.zeros(2, source), op=op)

    def test_objects(self):
        nested = np.zeros(2, [("x", "f8"), ("inner", [("y", "i4"), ("thing", "O", (2,))])])
        arrays = [np.array([1, "a"], object), nested, memoryview(nested), nested[0]]
        if hasattr(getattr(np, "dtypes", None), "StringDType"):
            arrays.append(np.array(["a"], np.dtypes.StringDType()))
        for array in arrays:
            self.refuses(TypeError, "objects", pack, array)
            self.refuses(TypeError, "objects", Type.of, array)
            self.refuses(TypeError, "objects", unpack, array, self.array, offset=0)
        for array in *arrays[:3], nested[["x"]]:
            self.refuses(TypeError, "objects", copy, array, array)
            self.refuses(TypeError, "objects", unpack, b"x", array, type=Type("byte"), base=12)
        self.assertEqual(pack(nested["x"]), bytes(16))

    def test_a_subclass_cannot_disguise_its_items(self):
        class Disguised(np.ndarray):
            dtype = np.dtype("f8")

        self.refuses(TypeError, "objects", unpack, bytes(8), np.zeros(1, object).view(Disguised))
        self.assertEqual(pack(np.arange(3, dtype="u1").view(Disguised)), b"\0\1\2")

    @unittest.skipIf(sys.version_info < (3, 12), "Python code cannot define a buffer")
    def test_nor_lend_its_dtype_to_other_memory(self):
        class Forwards(np.ndarray):
            def __buffer__(self, flags):
                return memoryview(np.zeros(1, [("thing", "O")]))

        self.refuses(TypeError, "objects", unpack, bytes(8), np.zeros(1).view(Forwards))

    def test_a_buffer_that_shrinks_while_the_arguments_are_read(self):
        class Shrinks:
            def __index__(self):
                del target[1:]
                libpack.cache_clear()
                return 1000

        target = bytearray(1000)
        options = {"type": Type("byte"), "count": Shrinks()}
        self.refuses(ValueError, "only 0 to 1$", unpack, bytes(1000), target, **options)

    def test_an_array_that_changes_while_the_other_is_opened(self):
        class Meddler:
            def __dlpack_device__(self):
                return 1, 0

            def __dlpack__(self, stream=None):
                target.clear()

        target = bytearray(8)
        self.refuses(BufferError, "re-sized", copy, target, Meddler())
        target.clear()
