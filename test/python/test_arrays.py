"""Random views give NumPy's bytes, and every other byte of their memory stays as it was."""

import strategies as some
from strategies import assign, hypothesis, memory_for, np, packed, seeded, st
from support import Case

import libpack

given = hypothesis.given
orders = st.sampled_from([None, "big", "little"])
REDUCTIONS = {
    "sum": np.add,
    "prod": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
    "band": np.bitwise_and,
    "bor": np.bitwise_or,
    "bxor": np.bitwise_xor,
    "land": np.logical_and,
    "lor": np.logical_or,
    "lxor": np.logical_xor,
}
integers = st.sampled_from(["i1", "u2", "i4", "u8", "i2,u4"]).map(np.dtype)


@st.composite
def copies(draw):
    structure, shape = draw(some.structures), draw(some.shapes)
    to = draw(some.dtypes(structure))
    source = draw(st.just(to) | some.dtypes(structure))
    broadcast = tuple(draw(st.sampled_from([length] * 5 + [1])) for length in shape)
    broadcast = draw(st.sampled_from([broadcast] * 3 + [broadcast[1:], (1, *broadcast)]))
    return draw(some.layouts(shape, to)), draw(some.layouts(broadcast, source, repeats=True))


def reduce(dst, src, op):
    for target, source in zip(some.leaves(dst), [leaf.copy() for leaf in some.leaves(src)]):
        target[...] = REDUCTIONS[op](target, source)


class Arrays(Case):
    def agree(self, memory, ours, theirs):
        """Both get their own copy of the memory."""
        actual, wanted = memory.copy(), memory.copy()
        theirs(wanted)
        # A type's first use has other kernels than the later ones.
        for _ in range(2):
            actual[:] = memory
            ours(actual)
            self.assertEqual(np.flatnonzero(actual != wanted)[:10].tolist(), [])

    def agree_in_one_array(self, to, source, **options):
        oracle = (lambda a, b: reduce(a, b, options["op"])) if "op" in options else assign
        self.agree(
            memory_for(to, source),
            lambda memory: libpack.copy(to.over(memory), source.over(memory), **options),
            lambda memory: oracle(to.over(memory), source.over(memory)),
        )


class Copy(Arrays):
    @seeded
    @given(copies(), st.sampled_from([1, 1, 3]))
    def test_between_arrays(self, pair, threads):
        to, source = pair
        src = source.over(memory_for(source, seed=1))
        self.agree(
            memory_for(to),
            lambda memory: libpack.copy(to.over(memory), src, threads=threads),
            lambda memory: assign(to.over(memory), src),
        )

    @seeded
    @given(copies())
    def test_within_one_array(self, pair):
        self.agree_in_one_array(*pair)

    @seeded
    @given(some.views(), st.integers(0, 3), st.integers(0, 9), st.booleans())
    def test_by_a_shift(self, view, items, extra, is_upward):
        shift = items * view.dtype.itemsize + extra
        moved = view._replace(offset=view.offset + shift, end=view.end + shift)
        self.agree_in_one_array(*((moved, view) if is_upward else (view, moved)))

    @seeded
    @given(st.data())
    def test_between_slices_that_may_interleave(self, data):
        grid = np.arange(12 * 10 * 14, dtype="u2").reshape(12, 10, 14)
        counts = [data.draw(st.integers(1, 4)) for _ in grid.shape]

        def part():
            steps = [data.draw(st.integers(1, 3)) for _ in counts]
            room = [size - (n - 1) * step for size, n, step in zip(grid.shape, counts, steps)]
            starts = [data.draw(st.integers(0, places - 1)) for places in room]
            return tuple(slice(s, s + n * step, step) for s, n, step in zip(starts, counts, steps))

        to, source = part(), part()
        self.agree(
            grid, lambda a: libpack.copy(a[to], a[source]), lambda a: assign(a[to], a[source])
        )

    @seeded
    @given(st.lists(st.tuples(st.integers(2, 40), st.integers(-9, 9)), min_size=1, max_size=2))
    def test_to_a_target_that_overlaps_itself(self, axes):
        shape, strides = zip(*((length, 4 * step) for length, step in axes))
        to = some.Layout(shape, np.dtype("i4"), 4000, strides, 8000)
        src = np.arange(np.prod(shape), dtype="i4").reshape(shape)
        self.agree(
            memory_for(to),
            lambda memory: libpack.copy(to.over(memory), src),
            lambda memory: np.copyto(to.over(memory), src),
        )

    @seeded
    @given(st.data(), some.shapes, integers, st.sampled_from("=>"), st.sampled_from([*REDUCTIONS]))
    def test_reductions(self, data, shape, dtype, order, op):
        to = data.draw(some.layouts(shape, dtype))
        source = data.draw(some.layouts(shape, dtype.newbyteorder(order), repeats=True))
        apart = source._replace(offset=source.offset + to.end, end=source.end + to.end)
        shifted = to._replace(offset=to.offset + 8, end=to.end + 8)
        self.agree_in_one_array(to, data.draw(st.sampled_from([apart, source, shifted, to])), op=op)

    def test_reductions_of_floating_point(self):
        for dtype in "f2", "f4", "f8", "g", "c8", "c16":
            dst, src = np.arange(24, dtype=dtype).reshape(4, 6), np.arange(4, dtype=dtype)[:, None]
            wanted = (dst + src) * src
            libpack.copy(dst, src, op="sum")
            libpack.copy(dst, src, op="prod")
            self.assertEqual(dst.tolist(), wanted.tolist())

    def test_large_ones_on_threads(self):
        grid = np.random.default_rng(0).integers(0, 256, (700, 700, 3), np.uint8)
        for to, source in (
            (lambda a: a[:350], lambda a: a[:, 350:].transpose(1, 0, 2)),
            (lambda a: a[..., 0], lambda a: a[::-1, :, 1]),
            (lambda a: a[1:, 1:], lambda a: a[:-1, :-1]),
            (lambda a: a[:-1, :-1], lambda a: a[1:, 1:]),
            (lambda a: a[1:], lambda a: a[:-1]),
        ):
            self.agree(
                grid,
                lambda a, to=to, source=source: libpack.copy(to(a), source(a), threads=4),
                lambda a, to=to, source=source: assign(to(a), source(a)),
            )

    def test_the_fields_between_are_left_alone(self):
        records = np.array([(1, 2, 3), (4, 5, 6)], [("x", "f8"), ("y", "i1"), ("z", "f4")])
        libpack.copy(records[["z", "x"]], np.array([(7, 8), (9, 10)], "f4,f8"))
        self.assertEqual(records.tolist(), [(8, 2, 7), (10, 5, 9)])
        libpack.unpack(bytes(24), records[["x", "z"]])
        self.assertEqual(records.tolist(), [(0, 2, 0), (0, 5, 0)])

    def test_scalars_and_items_without_bytes(self):
        dst = np.zeros((2, 3), "f4")
        libpack.copy(dst, np.float32(7))
        self.assertEqual(dst.tolist(), [[7] * 3] * 2)
        for values in np.array([5, 6], "M8[s]"), np.array([b"ab", b"cd"]), np.array(["ab", "cd"]):
            libpack.copy(values, values[1])
            self.assertEqual(values[0], values[1])
        pixels = np.arange(6, dtype="u1")
        libpack.copy(pixels[1:], pixels[3:4])
        self.assertEqual(pixels.tolist(), [0, 3, 3, 3, 3, 3])
        records = np.array([(1, 2), (3, 4)], np.dtype("f8,i1", align=True))
        libpack.copy(records, records[1])
        self.assertEqual(records.tolist(), [(3, 4)] * 2)
        nothing = np.zeros(5, [])
        libpack.copy(nothing, nothing[::-1])
        self.assertEqual(libpack.pack(nothing), b"")


class Pack(Arrays):
    @seeded
    @given(some.views(repeats=True), orders)
    def test_pack(self, view, order):
        array = view.over(memory_for(view))
        wanted = packed(array, order)
        out = np.zeros_like(wanted)
        self.assertEqual(libpack.pack(array, byteorder=order), wanted.tobytes())
        self.assertEqual(libpack.pack(array, out, byteorder=order), wanted.nbytes)
        self.assertEqual(out.tobytes(), wanted.tobytes())

    @seeded
    @given(some.views(), orders)
    def test_unpack(self, view, order):
        stream = packed(view.over(memory_for(view, seed=1)), order)
        self.agree(
            memory_for(view),
            lambda memory: libpack.unpack(stream.tobytes(), view.over(memory), byteorder=order),
            lambda memory: assign(view.over(memory), stream),
        )

    @seeded
    @given(some.views(), orders, st.integers(1, 7))
    def test_windows(self, view, order, parts):
        memory = memory_for(view)
        array, wanted = view.over(memory), packed(view.over(memory), order).tobytes()
        target = memory_for(view, seed=1)
        window, offset = bytearray(len(wanted) // parts + 33), 0
        while offset < len(wanted):
            size = libpack.pack(array, window, offset=offset, byteorder=order)
            self.assertGreater(size, 0)
            self.assertEqual(window[:size], wanted[offset : offset + size])
            used = libpack.unpack(window, view.over(target), offset=offset, byteorder=order)
            self.assertEqual(used, size)
            offset += size
        self.assertEqual(packed(view.over(target), order).tobytes(), wanted)

    @seeded
    @given(some.views(integers), st.sampled_from([None, "big"]), st.booleans(), st.booleans())
    def test_a_packed_buffer_inside_the_array(self, view, order, packs, sums):
        dtype = some.packed_dtype(view.dtype, order)
        stream = some.Layout(view.shape, dtype, 5, None, 6 + np.empty(view.shape, dtype).nbytes)
        to, source = (stream, view) if packs else (view, stream)
        options = {"byteorder": order, "op": "sum" if sums else "replace"}
        call = libpack.pack if packs else libpack.unpack
        oracle = (lambda a, b: reduce(a, b, "sum")) if sums else assign
        self.agree(
            memory_for(view, stream),
            lambda memory: call(source.over(memory), to.over(memory), **options),
            lambda memory: oracle(to.over(memory), source.over(memory)),
        )

    @seeded
    @given(some.views(repeats=True))
    def test_the_type_of_a_view(self, view):
        memory = memory_for(view)
        array = view.over(memory)
        layout = libpack.Type.of(array)
        actual = libpack.pack(memory, type=layout, base=view.offset)
        self.assertEqual(actual, packed(array).tobytes())
        self.assertEqual(layout.size, len(actual))

    @seeded
    @given(some.views())
    def test_through_a_memoryview(self, view):
        array = view.over(memory_for(view))
        try:
            buffer = memoryview(array)
        except ValueError:  # NumPy has no format for some dtypes
            hypothesis.reject()
        self.assertEqual(libpack.pack(buffer), packed(array).tobytes())
