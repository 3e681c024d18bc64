from array import array

import libpack
from libpack import Type

matrix = array("d", range(9))  # 3 by 3, and no NumPy
upper = Type.indexed([3, 2, 1], [0, 4, 8], "double")
print(upper, upper.size)  # indexed([3,2,1],[0,4,8],double) 48

triangle = array("d", bytes(upper.size))
libpack.pack(matrix, triangle, type=upper)
print(*triangle)  # 0.0 1.0 2.0 4.0 5.0 8.0

column = Type("vector(3, 1, 3, double)")
libpack.unpack(array("d", [-1, -2, -3]), matrix, type=column, base=2 * matrix.itemsize)
print(*matrix[2::3])  # -1.0 -2.0 -3.0
