/* Types whose blocks lie in different kinds of memory, and finding out where memory lies. */
#include <sys/mman.h>

#include "run.h"

enum { MAX_ARRAYS = 8 };

/* Samples of one signature, each in some memory, as the members of one struct. */
struct arrays {
    int64_t count, size;
    struct sample samples[MAX_ARRAYS];
    struct mirror mirrors[MAX_ARRAYS];
    pk_type *type;
    void *base;
};

static void make_arrays(struct arrays *arrays, struct dtp_rng *rng, bool may_overlap)
{
    struct dtp_signature signature = signature_of("int");
    int64_t lengths[MAX_ARRAYS], displs[MAX_ARRAYS];
    pk_type *members[MAX_ARRAYS];
    *arrays = (struct arrays){dtp_between(rng, 1, MAX_ARRAYS)};
    bool is_absolute = dtp_one_in(rng, 2);
    for (int64_t i = 0; i < arrays->count; i++) {
        struct sample *sample = &arrays->samples[i];
        *sample = sample_of(rng, &signature, any_repeats(rng), may_overlap);
        arrays->mirrors[i] = mirror_of(sample->memory, sample->bytes,
                                       memory_number(dtp_between(rng, 0, MEMORIES - 1)));
        void *base = in_mirror(&arrays->mirrors[i], sample->base);
        arrays->base = i == 0 && !is_absolute ? base : arrays->base;
        lengths[i] = sample->count, members[i] = sample->type;
        displs[i] = (int64_t)((uintptr_t)base - (uintptr_t)arrays->base);
        arrays->size += sample->size;
    }
    REQUIRE_OK(pk_type_struct(arrays->count, lengths, displs, members, &arrays->type));
    if (dtp_one_in(rng, 2))
        REQUIRE_OK(pk_type_resized(keep(arrays->type), 0, 4, &arrays->type));
}

static void finish_arrays(struct arrays *arrays)
{
    for (int64_t i = 0; i < arrays->count; i++) {
        fetch_mirror(&arrays->mirrors[i]);
        free_mirror(&arrays->mirrors[i]);
        require_as_expected(&arrays->samples[i]);
        free_sample(&arrays->samples[i]);
    }
    pk_type_unref(arrays->type);
}

START_TEST(structs_of_arrays_in_any_memory)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int round = 0; round < 30; round++) {
        struct arrays from, to;
        make_arrays(&from, &rng, true);
        make_arrays(&to, &rng, dtp_one_in(&rng, 3));
        int64_t shorter = from.size < to.size ? from.size : to.size;
        int64_t offset = any_window(&rng, shorter).offset, actual;

        uint8_t *stream = noise(from.size + to.size, 0);
        for (int64_t i = 0, at = 0; i < from.count; at += from.samples[i++].size)
            memcpy(stream + at, expected_stream(&from.samples[i]), (size_t)from.samples[i].size);
        for (int64_t i = 0, at = 0; i < to.count; at += to.samples[i++].size)
            dtp_scatter(to.samples[i].layout, to.samples[i].expected_base, stream + at,
                        (struct dtp_run){offset - at, shorter - offset});

        call_library(&(pk_job){from.base, 1, from.type, offset, to.base, 1, to.type, offset}, 1,
                     NULL, &actual, (struct scenario){.call = round % 2 ? BY_STREAM : BY_WAIT});
        REQUIRE(actual == shorter - offset, "the length is wrong");
        finish_arrays(&from);
        finish_arrays(&to);
    }
}
END_TEST

/* The last value must win, though each comes from another kind of memory than the one before. */
START_TEST(a_list_that_alternates_keeps_its_order)
{
    enum { BLOCKS = 41 };
    int64_t displs[BLOCKS];
    int values[MEMORIES][BLOCKS], last = 0;
    struct mirror mirrors[MEMORIES];
    for (int kind = 0; kind < MEMORIES; kind++) {
        for (int i = 0; i < BLOCKS; i++)
            values[kind][i] = 1 + i;
        mirrors[kind] = mirror_of(values[kind], sizeof values[kind], memory_number(kind));
    }
    for (int i = 0; i < BLOCKS; i++)
        displs[i] = (int64_t)((int *)mirrors[(i * i + i / 3) % MEMORIES].copy + i);
    pk_type *type;
    REQUIRE_OK(pk_type_hindexed_block(BLOCKS, 1, displs, PK_INT, &type));

    struct mirror target = mirror_of(&last, sizeof last, memory_number(_i / 2));
    call_library(
        &(pk_job){NULL, 1, keep(type), 0, target.copy, 1, type_of("hvector(%d,1,0,int)", BLOCKS)},
        1, OPTIONS(.op = _i % 2 ? PK_SUM : PK_REPLACE), NULL, (struct scenario){0});
    fetch_mirror(&target);
    REQUIRE(last == (_i % 2 ? BLOCKS * (BLOCKS + 1) / 2 : BLOCKS), "it is %d", last);
    free_mirror(&target);
    for (int kind = 0; kind < MEMORIES; kind++)
        free_mirror(&mirrors[kind]);
}
END_TEST

START_TEST(a_buffer_that_is_registered_in_part)
{
    enum { PAGE = 65536, BYTES = 3 * PAGE };
    uint8_t *buffer = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint8_t *copy = noise(BYTES, 0);
    dtp_fill(buffer, BYTES, 1);
    push_gpu(0);
    for (size_t page = 0; page < 3; page++)
        if (_i >> page & 1)
            CUDA(cuMemHostRegister, buffer + page * PAGE, PAGE, 0);

    struct mirror mirror = mirror_of(copy, BYTES, ON_GPU(0));
    call_library(&(pk_job){buffer, BYTES, PK_BYTE, 0, mirror.copy, BYTES, PK_BYTE}, 1, NULL, NULL,
                 (struct scenario){0});
    fetch_mirror(&mirror);
    REQUIRE(dtp_first_change(copy, BYTES, 1) < 0, "the bytes are wrong");

    for (size_t page = 0; page < 3; page++)
        if (_i >> page & 1)
            CUDA(cuMemHostUnregister, buffer + page * PAGE);
    free_mirror(&mirror);
    munmap(buffer, BYTES);
    pop_gpu();
}
END_TEST

/* Device memory is mapped between the heap and the stack, so both ends are host memory. */
START_TEST(a_device_between_two_host_blocks)
{
    int *heap = (int *)noise(sizeof(int[2]), 0), stack[2] = {5, 6}, middle[2] = {3, 4}, packed[6];
    struct mirror device = mirror_of(middle, sizeof middle, ON_GPU(0));
    int64_t displs[] = {0, (int64_t)device.copy - (int64_t)heap, (int64_t)stack - (int64_t)heap};
    pk_type *three;
    heap[0] = 1, heap[1] = 2;
    REQUIRE_OK(pk_type_hindexed_block(3, 1, displs, PK_INT, &three));
    REQUIRE_OK(pk_type_resized(keep(three), 0, sizeof(int), &three));
    call_library(&(pk_job){heap, 2, keep(three), 0, packed, 6, PK_INT}, 1, NULL, NULL,
                 (struct scenario){0});
    REQUIRE(memcmp(packed, (int[]){1, 3, 5, 2, 4, 6}, sizeof packed) == 0, "the ints are wrong");
    free_mirror(&device);
}
END_TEST

/* Three arrays, each with so many blocks that the mean gap is far below a page. The middle one lies
 * between the others if the system maps them in order, as it does for the double. */
START_TEST(a_long_list_whose_ends_are_host_memory)
{
    enum { EACH = 3000, BLOCKS = 3 * EACH, BYTES = 40 << 20 };
    static int64_t displs[BLOCKS];
    static int packed[BLOCKS];
    int *arrays[3];
    struct mirror middle;
    for (int a = 0; a < 3; a++) {
        arrays[a] = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (int i = 0; i < EACH; i++)
            arrays[a][i * 3 + i * i % 2 + i % 7 / 6] = a * EACH + i;
        if (a == 1)
            arrays[a] = (int *)(middle = mirror_of(arrays[a], _i / 2 ? 1 << 16 : BYTES,
                                                   memory_number(2 + _i % 2)))
                            .copy;
        for (int i = 0; i < EACH; i++)
            displs[a * EACH + i] =
                (int64_t)&arrays[a][i * 3 + i * i % 2 + i % 7 / 6] - (int64_t)arrays[0];
    }
    pk_type *list;
    REQUIRE_OK(pk_type_hindexed_block(BLOCKS, 1, displs, PK_INT, &list));
    pk_job job = {arrays[0], 1, keep(list), 0, packed, BLOCKS, PK_INT};
    for (int turn = 0; turn < 2; turn++) {
        pk_memory found;
        REQUIRE_OK(pk_memory_of(arrays[0], 1, list, &found));
        REQUIRE(found.kind == PK_MEMORY_ANY, "kind %d", found.kind);
        job.from_offset = job.to_offset = turn ? 0 : sizeof(int[EACH / 2]);
        call_library(&job, 1, NULL, NULL, (struct scenario){0});
        for (int i = turn ? 0 : EACH / 2; i < BLOCKS; i++)
            REQUIRE(packed[i] == i, "int %d is wrong", i);
    }
    free_mirror(&middle);
}
END_TEST

START_TEST(plain_copies_in_a_stream)
{
    uint8_t *from = noise(999, 1), *to = noise(999, 2);
    run_mirrored(
        &(struct placed_job){{from, 999, PK_BYTE, 0, to, 999, PK_BYTE}, {from, 999}, {to, 999}}, 1,
        NULL,
        (struct scenario){memory_number(_i / MEMORIES), memory_number(_i % MEMORIES), BY_STREAM});
    REQUIRE(dtp_first_change(to, 999, 1) < 0, "the bytes are wrong");
}
END_TEST

START_TEST(each_kind_is_recognised)
{
    pk_memory wanted = memory_number(_i), found;
    char *memory = noise_in(wanted, 4096), *device = noise_in(ON_GPU(0), 64);
    REQUIRE_OK(pk_memory_of(memory + 8, 2, type_of("vector(9,1,3,int)"), &found));
    REQUIRE(found.kind == wanted.kind && found.device == wanted.device % gpu_count(),
            "kind %d on device %d", found.kind, found.device);

    pk_type *both;
    REQUIRE_OK(
        pk_type_hindexed_block(2, 1, (int64_t[]){(int64_t)memory, (int64_t)device}, PK_INT, &both));
    REQUIRE_OK(pk_memory_of(NULL, 1, keep(both), &found));
    bool alike = wanted.kind == PK_MEMORY_DEVICE && wanted.device % gpu_count() == 0;
    REQUIRE(found.kind == (alike ? PK_MEMORY_DEVICE : PK_MEMORY_ANY), "kind %d", found.kind);
}
END_TEST

SUITE("gpu mixed", {structs_of_arrays_in_any_memory, 8},
      {a_list_that_alternates_keeps_its_order, 2 * MEMORIES},
      {a_buffer_that_is_registered_in_part, 8}, {a_device_between_two_host_blocks},
      {a_long_list_whose_ends_are_host_memory, 4}, {plain_copies_in_a_stream, MEMORIES *MEMORIES},
      {each_kind_is_recognised, MEMORIES})
