"""Arrays that say whatever a test wants, by the buffer protocol and by DLPack."""

import ctypes
from ctypes import (
    POINTER,
    c_char_p,
    c_int,
    c_int32,
    c_int64,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
    py_object,
    pythonapi,
)


def integers(values):
    return None if values is None else (c_int64 * len(values))(*values)


# ---- The buffer protocol ----


class Buffer(ctypes.Structure):
    _fields_ = [
        ("buf", c_void_p),
        ("obj", c_void_p),
        ("len", c_int64),
        ("itemsize", c_int64),
        ("readonly", c_int),
        ("ndim", c_int),
        ("format", c_char_p),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("suboffsets", POINTER(c_int64)),
        ("internal", c_void_p),
    ]


class Slot(ctypes.Structure):
    _fields_ = [("slot", c_int), ("function", c_void_p)]


class Spec(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("basicsize", c_int),
        ("itemsize", c_int),
        ("flags", c_uint32),
        ("slots", POINTER(Slot)),
    ]


@ctypes.PYFUNCTYPE(c_int, py_object, POINTER(Buffer), c_int)
def get_buffer(exporter, buffer, flags):
    pythonapi.Py_IncRef(py_object(exporter))
    buffer[0] = exporter.buffer
    return 0


GET_BUFFER_SLOT, IS_BASE_TYPE = 1, 1 << 10
slots = (Slot * 2)((GET_BUFFER_SLOT, ctypes.cast(get_buffer, c_void_p)))
spec = Spec(b"exporters.Base", object.__basicsize__, 0, IS_BASE_TYPE, slots)
pythonapi.PyType_FromSpec.restype = py_object


class Exporter(pythonapi.PyType_FromSpec(ctypes.byref(spec))):
    def __init__(self, memory, format, itemsize, shape, strides=None, **fields):
        self.memory = (ctypes.c_char * len(memory)).from_buffer(memory)
        address, ndim = ctypes.addressof(self.memory), len(shape)
        self.buffer = Buffer(address, id(self), len(memory), itemsize, False, ndim, format.encode())
        self.buffer.shape, self.buffer.strides = integers(shape), integers(strides)
        for name, value in fields.items():
            setattr(self.buffer, name, value)


# ---- DLPack ----

CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13
READ_ONLY, COPIED = 1, 2
INT32 = (0, 32, 1)
Deleter = ctypes.CFUNCTYPE(None, c_void_p)


class Tensor(ctypes.Structure):
    _fields_ = [
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    ]


class Legacy(ctypes.Structure):
    _fields_ = [("tensor", Tensor), ("context", c_void_p), ("deleter", Deleter)]


class Versioned(ctypes.Structure):
    _fields_ = [
        ("major", c_uint32),
        ("minor", c_uint32),
        ("context", c_void_p),
        ("deleter", Deleter),
        ("flags", c_uint64),
        ("tensor", Tensor),
    ]


new_capsule = ctypes.PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(
    ("PyCapsule_New", pythonapi)
)

# The producer of each tensor that has not been deleted, by the tensor's address.
exported = {}
deleter = Deleter(lambda address: exported.pop(address)[0].deleted())


class Producer:
    """Strides count items, as in DLPack. `streams` lists those that it has been asked for."""

    def __init__(self, address, shape, strides=None, *, dtype=INT32, device=(CPU, 0), offset=0):
        self.tensor = Tensor(address, *device, len(shape), *dtype, byte_offset=offset)
        self.tensor.shape, self.tensor.strides = integers(shape), integers(strides)
        self.major, self.flags = 1, 0
        self.streams, self.loans = [], 0

    def __dlpack_device__(self):
        return self.tensor.device_type, self.tensor.device_id

    def __dlpack__(self, *, stream=None, max_version=None, copy=None):
        assert max_version[0] == 1 and copy is False
        managed = Versioned(self.major, 0, None, deleter, self.flags, self.tensor)
        return self.lend(managed, b"dltensor_versioned", stream)

    def lend(self, managed, name, stream):
        self.streams.append(stream)
        self.loans += 1
        exported[ctypes.addressof(managed)] = self, managed
        return new_capsule(ctypes.addressof(managed), name, None)

    def deleted(self):
        self.loans -= 1


class LegacyProducer(Producer):
    def __dlpack__(self, stream=None):
        return self.lend(Legacy(self.tensor, None, deleter), b"dltensor", stream)
