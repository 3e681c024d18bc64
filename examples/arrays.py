import numpy as np

import libpack

image = np.arange(24, dtype=np.uint8).reshape(2, 4, 3)  # rows, columns, channels
planes = np.empty((3, 2, 4), np.uint8)
libpack.copy(planes, image.transpose(2, 0, 1))
print(planes[0, 0])  # [0 3 6 9]

particles = np.array([(1, 2, 3), (4, 5, 6)], [("x", "f8"), ("mass", "f4"), ("id", "i4")])
message = libpack.pack(particles[["x", "id"]])
print(len(message))  # 24

received = np.zeros_like(particles)
libpack.unpack(message, received[["x", "id"]])
print(received.tolist())  # [(1.0, 0.0, 3), (4.0, 0.0, 6)]
