import io

import numpy as np

import libpack

field = np.arange(12, dtype=np.int32).reshape(3, 4).T

# Writes a view in big-endian, through a buffer of 16 bytes.
file, window = io.BytesIO(), bytearray(16)
while size := libpack.pack(field, window, offset=file.tell(), byteorder="big"):
    file.write(window[:size])
print(np.frombuffer(file.getvalue(), ">i4")[:4])  # [0 4 8 1]

# Adds what was written to the view.
libpack.unpack(file.getvalue(), field, byteorder="big", op="sum")
print(field[0])  # [ 0  8 16]
