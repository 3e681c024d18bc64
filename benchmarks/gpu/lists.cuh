/* Layouts with an index list. */
#pragma once

#include <numeric>

#include "layout.cuh"

/* The indices that the catalogue's random layouts use for the same two numbers. */
inline List random_list(long count, long among)
{
    Owned<int> indices(random_indices(count, among), free);
    return {indices.get(), indices.get() + count};
}

template <unsigned floats> Layout gather(const char *name, Target target, long count, long among)
{
    List list = random_list(count, among);
    return mapped<float>(
        {name, target, own(gather_layout(count, list.data(), floats, PK_FLOAT)), {}, list},
        MAP(static_cast<int64_t>(list[i / floats]) * floats + i % floats));
}

template <unsigned chosen, int64_t atoms>
Layout atoms_of(const char *name, Target target, int scalars, bool sorted)
{
    List list = random_list(chosen, atoms);
    if (sorted)
        std::sort(list.begin(), list.end());
    pk_type *type = atoms_layout(atoms, scalars, gather_layout(chosen, list.data(), 3, PK_DOUBLE),
                                 gather_layout(chosen, list.data(), 1, PK_DOUBLE));
    return mapped<double>({name, target, own(type), {}, list},
                          MAP(i < 3 * chosen ? static_cast<int64_t>(list[i / 3]) * 3 + i % 3
                                             : i / chosen * atoms + list[i % chosen]));
}

/* The list has each block's start in the stream, the stream's end, and then each displacement. */
template <class Word, unsigned group>
__global__ void move_blocks(bool packs, Word *user, Word *packed, const int *list, size_t blocks)
{
    size_t block = thread_number() / group;
    if (block >= blocks)
        return;
    Word *typed = user + list[blocks + 1 + block], *dense = packed + list[block];
    Word *to = packs ? dense : typed;
    const Word *from = packs ? typed : dense;
    for (int i = threadIdx.x % group, length = list[block + 1] - list[block]; i < length;
         i += group)
        to[i] = from[i];
}

/* An indexed type of words, with a group of threads for each block. */
template <class Word, unsigned group> Layout ragged(const char *name, pk_type *type)
{
    pk_contents contents = {sizeof contents};
    require(pk_type_contents(type, &contents));
    size_t blocks = static_cast<size_t>(contents.count);
    Layout layout = {name, Target::HAND, own(type), {}, List(blocks + 1)};
    std::partial_sum(contents.lengths, contents.lengths + blocks, layout.list.begin() + 1);
    layout.list.insert(layout.list.end(), contents.displacements, contents.displacements + blocks);

    layout.word_bytes = sizeof(Word);
    layout.word_at = [=](size_t word, const int *list) {
        const int *start = std::upper_bound(list, list + blocks, static_cast<int>(word)) - 1;
        return static_cast<int64_t>(word) - *start + start[blocks + 1];
    };
    layout.by_hand = [=](bool packs, char *user, char *packed, const int *list) {
        move_blocks<Word, group><<<thread_blocks_for(blocks * group), THREADS>>>(
            packs, reinterpret_cast<Word *>(user), reinterpret_cast<Word *>(packed), list, blocks);
    };
    return layout;
}
