"""Random dtypes and views for Hypothesis, and what NumPy makes of them."""

import math
import os
import tempfile
from typing import NamedTuple

from support import need

np = need("numpy")
hypothesis = need("hypothesis")
st = need("hypothesis.strategies")

# Hypothesis would keep its files in the current folder.
storage = tempfile.TemporaryDirectory()
need("hypothesis.configuration").set_hypothesis_home_dir(storage.name)

# EXAMPLES=5000 searches longer, and SHRINK=1 reduces a failure, which can take minutes.
seeded = hypothesis.settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "300")),
    phases=[hypothesis.Phase.generate, *[hypothesis.Phase.shrink] * ("SHRINK" in os.environ)],
    suppress_health_check=list(hypothesis.HealthCheck),
)

SCALARS = [
    "u1",
    "f8",
    "f4",
    "i2",
    "i1",
    "?",
    "u2",
    "i4",
    "u4",
    "i8",
    "u8",
    "f2",
    "g",
    "c8",
    "c16",
    "G",
    "S1",
    "S5",
    "U1",
    "U3",
    "V3",
    "V16",
    "M8[ns]",
    "m8[D]",
]

# A shape of nested records: a scalar's name, or a list of (shape of the field, such a shape).
structures = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: st.lists(
        st.tuples(st.sampled_from([(), (), (), (1,), (3,), (2, 2)]), inner), min_size=1, max_size=3
    ),
    max_leaves=5,
)


@st.composite
def dtypes(draw, structure):
    """Chooses all that a copy may change: byte orders, padding and the fields' order in memory."""
    if isinstance(structure, str):
        return np.dtype(structure).newbyteorder(draw(st.sampled_from("===>")))
    formats = [np.dtype((draw(dtypes(inner)), shape)) for shape, inner in structure]
    offsets, end = [0] * len(formats), 0
    gaps = st.sampled_from([0, 0, 0, 1, 8])
    for field in draw(st.permutations(range(len(formats)))):
        offsets[field] = end + draw(gaps)
        end = offsets[field] + formats[field].itemsize
    names = [f"f{field}" for field in range(len(formats))]
    return np.dtype(dict(names=names, formats=formats, offsets=offsets, itemsize=end + draw(gaps)))


any_dtype = structures.flatmap(dtypes)

lengths = st.sampled_from([2, 3, 1, 4, 5, 8, 17, 33, 70, 0, 300])
shapes = (
    st.lists(lengths, max_size=5).map(tuple).filter(lambda s: math.prod(filter(None, s)) < 6000)
)


class Layout(NamedTuple):
    shape: tuple
    dtype: object
    offset: int
    strides: tuple
    end: int

    def over(self, memory):
        return np.ndarray(self.shape, self.dtype, memory, self.offset, self.strides)


@st.composite
def layouts(draw, shape, dtype, repeats=False):
    """A view at any alignment, none of whose items overlap unless a stride of 0 repeats them."""
    strides, span, spread = [0] * len(shape), dtype.itemsize, 1
    offset = start = draw(st.sampled_from([0, 0, 1, dtype.itemsize, 3 * dtype.itemsize, 13]))
    for axis in draw(st.permutations(range(len(shape)))):
        step = draw(st.sampled_from([1, 1, 1, -1] + [2, -3] * (spread < 6) + [0] * repeats))
        spread *= abs(step) or 1
        strides[axis] = step * (span + draw(st.sampled_from([0, 0, 0, 1, dtype.itemsize])))
        span = max(span, abs(strides[axis]) * shape[axis])
        offset += max(shape[axis] - 1, 0) * max(-strides[axis], 0)
    return Layout(shape, dtype, offset, tuple(strides), start + span + 1)


@st.composite
def views(draw, dtypes=any_dtype, repeats=False):
    return draw(layouts(draw(shapes), draw(dtypes), repeats))


def memory_for(*layouts, seed=0):
    size = max(layout.end for layout in layouts)
    return np.random.default_rng(seed).integers(0, 256, size, np.uint8)


def leaves(array):
    """A view of each scalar field. NumPy itself may copy the padding of whole records."""
    if array.dtype.names is None:
        return [array]
    return [leaf for name in array.dtype.names for leaf in leaves(array[name])]


def assign(dst, src):
    """numpy.copyto(), with the whole source read first."""
    src = np.broadcast_to(src.reshape(src.shape[max(src.ndim - dst.ndim, 0) :]), dst.shape)
    for target, source in zip(leaves(dst), [leaf.copy() for leaf in leaves(src)]):
        np.copyto(target, source)


def packed_dtype(dtype, order=None):
    if dtype.subdtype:
        return np.dtype((packed_dtype(dtype.base, order), dtype.shape))
    if dtype.names is None:
        return dtype.newbyteorder({None: "|", "big": ">", "little": "<"}[order])
    return np.dtype([(name, packed_dtype(dtype[name], order)) for name in dtype.names])


def packed(array, order=None):
    result = np.zeros(array.shape, packed_dtype(array.dtype, order))
    assign(result, array)
    return result
