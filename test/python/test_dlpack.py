"""DLPack on the host."""

import array
import struct

from exporters import COPIED, CUDA, CUDA_HOST, READ_ONLY, LegacyProducer, Producer
from support import Case, need

import libpack


class OnTheHost(Case):
    def setUp(self):
        self.numbers = array.array("i", range(12))
        self.address = self.numbers.buffer_info()[0]

    def test_both_kinds_of_capsule(self):
        for kind in Producer, LegacyProducer:
            tensor = kind(self.address, [2, 3], [-1, 4], offset=4)
            self.assertEqual(libpack.pack(tensor), struct.pack("6i", 1, 5, 9, 0, 4, 8))
            self.assertEqual(libpack.Type.of(tensor), libpack.Type("ndarray([2,3],[-4,16],int)"))
            self.assertEqual((tensor.streams, tensor.loans), ([None, None], 0))

    def test_targets_without_strides(self):
        for kind in Producer, LegacyProducer:
            tensor = kind(self.address, [4, 3], device=(CUDA_HOST, 0))
            libpack.copy(tensor, array.array("i", [100, 200, 300]), op="sum")
        self.assertEqual(self.numbers[-4:].tolist(), [608, 209, 410, 611])

    def test_data_types(self):
        for dtype, text in [
            ((1, 8, 1), "uint8"),
            ((2, 16, 1), "fp16"),
            ((4, 16, 1), "bf16"),
            ((5, 128, 1), "double_complex"),
            ((6, 8, 1), "bool"),
            ((10, 8, 1), "char"),
            ((2, 32, 4), "resized(struct([4],[0],[float]),0,16)"),
        ]:
            layout = libpack.Type.of(Producer(self.address, [], dtype=dtype))
            self.assertEqual(layout, libpack.Type.ndarray([], [], text))
        for dtype in (3, 64, 1), (0, 4, 1), (0, 0, 1), (0, 8, 0), (0, 24, 1):
            tensor = Producer(self.address, [1], dtype=dtype)
            self.refuses(TypeError, "pointers|not supported", libpack.pack, tensor)
            self.assertEqual(tensor.loans, 0)

    def test_read_only_tensors_and_copies_are_no_targets(self):
        tensor = Producer(self.address, [12])
        for tensor.flags in READ_ONLY, COPIED:
            self.refuses(ValueError, "read-only", libpack.unpack, bytes(48), tensor)
            self.assertEqual(libpack.pack(tensor), struct.pack("12i", *range(12)))
        self.assertEqual(tensor.loans, 0)

    def test_tensors_that_cannot_be_used(self):
        later = Producer(self.address, [1])
        later.major = 2
        for tensor, exception, pattern in [
            (later, BufferError, "version 2"),
            (Producer(self.address, [1], device=(10, 0)), BufferError, r"device \(10, 0\)"),
            (Producer(self.address, [1], device=(CUDA, -1)), BufferError, r"device \(2, -1\)"),
            (Producer(4096, [1], device=(CUDA, 0)), RuntimeError, "driver|nvcc"),
            (Producer(self.address, [-1]), BufferError, "length -1"),
            (Producer(self.address, [2], [2**62]), OverflowError, "past any memory"),
            (Producer(None, [1]), BufferError, "no memory"),
        ]:
            self.refuses(exception, pattern, libpack.pack, tensor)
            self.assertEqual(tensor.loans, 0)

    def test_a_capsule_is_used_once(self):
        tensor = Producer(self.address, [1])
        capsule = tensor.__dlpack__(max_version=(1, 0), copy=False)
        tensor.__dlpack__ = lambda **keywords: capsule
        self.assertEqual(libpack.pack(tensor), bytes(4))
        self.refuses(BufferError, "not an unused DLPack capsule", libpack.pack, tensor)
        self.assertEqual(tensor.loans, 0)

    def test_numpy_as_the_producer(self):
        np = need("numpy")

        class OnlyDLPack:
            def __init__(self, array):
                self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__

        for dtype in "u1", "i8", "f2", "f4", "c16":
            source, target = np.arange(24).astype(dtype).reshape(4, 6), np.zeros((6, 4), dtype)
            libpack.copy(OnlyDLPack(target[::-2]), OnlyDLPack(source.T[:3]))
            self.assertEqual(target[::-2].tolist(), source.T[:3].tolist())
            libpack.copy(target, OnlyDLPack(source.T))
            self.assertEqual(target.tolist(), source.T.tolist())
