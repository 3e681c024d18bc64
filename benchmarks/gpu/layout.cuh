/* A layout, with the kernel that one would write for it by hand: a thread for each word, the
 * widest word that fits, and every count a constant. */
#pragma once

#include "support.cuh"

/* What libpack should reach: 90% of the hand-written kernel, or this percentage of a plain copy. */
enum class Target { NONE, HAND, TRANSPOSE = 80, ROOF = 90 };

/* Rows in planes, for cudaMemcpy2D and 3D. There are no rows if the layout is no such box. */
struct Box {
    size_t corner, row_bytes, rows, pitch, planes = 1, plane_rows = 0;
};

using List = std::vector<int>;

struct Layout {
    std::string name;
    Target target;
    Owned<pk_type> type;
    Box box = {};
    List list = {};

    /* The hand-written kernel, and its map from packed words to words of the user buffer. */
    size_t word_bytes = 0;
    std::function<void(bool packs, char *user, char *packed, const int *list)> by_hand = {};
    std::function<int64_t(size_t word, const int *list)> word_at = {};

    size_t bytes() const
    {
        return static_cast<size_t>(pk_type_size(type.get()));
    }
};

using Visitor = std::function<void(const Layout &)>;

/* The index in the user buffer of packed word `i`, for the host and the device. */
#define MAP(...)                                                                                   \
    [=] __host__ __device__(unsigned i, const int *list) -> int64_t { return __VA_ARGS__; }

template <class Word, bool packs, class Map>
__global__ void move_words(Word *user, Word *packed, size_t words, const int *list, Map map)
{
    size_t i = thread_number();
    if (i < words && packs)
        packed[i] = user[map(static_cast<unsigned>(i), list)];
    else if (i < words)
        user[map(static_cast<unsigned>(i), list)] = packed[i];
}

template <class Word, class Map> Layout mapped(Layout layout, Map map)
{
    size_t words = layout.bytes() / sizeof(Word);
    layout.word_bytes = sizeof(Word);
    layout.word_at = [=](size_t word, const int *list) {
        return map(static_cast<unsigned>(word), list);
    };
    layout.by_hand = [=](bool packs, char *user, char *packed, const int *list) {
        Word *typed = reinterpret_cast<Word *>(user), *dense = reinterpret_cast<Word *>(packed);
        if (packs)
            move_words<Word, true>
                <<<thread_blocks_for(words), THREADS>>>(typed, dense, words, list, map);
        else
            move_words<Word, false>
                <<<thread_blocks_for(words), THREADS>>>(typed, dense, words, list, map);
    };
    return layout;
}

/* `planes` of `rows` of `length` words, from word `corner`. The type and the kernel come from the
 * same constants. */
template <class Word, unsigned length, unsigned rows, int64_t pitch, unsigned planes = 1,
          int64_t plane_pitch = 0, int64_t corner = 0>
Layout box(const char *name, Target target)
{
    constexpr int64_t size = sizeof(Word);
    Layout layout = {name, target,
                     own(layout_of("hindexed_block(1,[%ld],ndarray([%u,%u,%ld],[%ld,%ld,1],byte))",
                                   corner * size, planes, rows, length * size, plane_pitch * size,
                                   pitch * size))};
    if (pitch >= length && plane_pitch % pitch == 0)
        layout.box = {corner * size, length * size,
                      rows,          static_cast<size_t>(pitch * size),
                      planes,        static_cast<size_t>(plane_pitch / pitch)};
    return mapped<Word>(layout, MAP(corner + i % length +
                                    (planes == 1 ? i / length : i / length % rows) * pitch +
                                    i / length / rows * plane_pitch));
}

constexpr unsigned TILE = 32;

template <class Word, unsigned side> __global__ void transpose_tiles(const Word *from, Word *to)
{
    __shared__ Word tile[TILE][TILE + 1];
    unsigned x = blockIdx.x * TILE, y = blockIdx.y * TILE;
    for (unsigned row = threadIdx.y; row < TILE; row += THREADS / TILE)
        tile[row][threadIdx.x] = from[(y + row) * side + x + threadIdx.x];
    __syncthreads();
    for (unsigned row = threadIdx.y; row < TILE; row += THREADS / TILE)
        to[(x + row) * side + y + threadIdx.x] = tile[threadIdx.x][row];
}

template <class Word, unsigned side>
Layout transpose(const char *name, Target target, const char *element)
{
    static_assert(side % TILE == 0);
    Layout layout = mapped<Word>({name, target, own(columns_layout(side, side, side, element))},
                                 MAP(i % side * side + i / side));
    layout.by_hand = [](bool packs, char *user, char *packed, const int *) {
        transpose_tiles<Word, side><<<dim3(side / TILE, side / TILE), dim3(TILE, THREADS / TILE)>>>(
            reinterpret_cast<Word *>(packs ? user : packed),
            reinterpret_cast<Word *>(packs ? packed : user));
    };
    return layout;
}

/* Each layout is made just before its visit, and freed after it. */
void visit_families(const Visitor &visit);
void visit_applications(const Visitor &visit);

/* ---- baselines.cu: the CUDA toolkit's own methods of moving a layout ---- */

struct Buffers {
    char *user, *packed;
    bool packs;
};

/* Seconds for all of the layout's bytes, or 0 where that method does not apply. */
double time_pitched_copy(const Layout &layout, Buffers buffers);
double time_cub(const Layout &layout, Buffers buffers);

/* Times the first few hundred runs, and scales that up to all the bytes. */
double time_copy_per_block(const Layout &layout, Buffers buffers);

/* The faster of cudaMemcpy and a plain kernel. */
double time_roof(size_t bytes);
