/* MPI_Pack and MPI_Unpack, over every constructor. */
#include <inttypes.h>
#include <string.h>

#include "transcript.h"

enum { AXES = 4 };

#if MPI_VERSION >= 4
static MPI_Count *widened(const int *numbers, int count)
{
    MPI_Count *wide = dtp_allocate(&pool, count, sizeof *wide);
    for (int i = 0; i < count; i++)
        wide[i] = numbers[i];
    return wide;
}

/* The same few blocks through each constructor of the large-count form, nested. */
static MPI_Datatype random_large_count_type(int depth)
{
    MPI_Datatype inner = depth > 0 ? random_large_count_type(depth - 1) : MPI_SHORT, type;
    MPI_Count lb, extent, lengths[] = {2, 1, between(1, 3)}, places[] = {9, 0, 3}, bytes[3];
    MPI_Type_get_extent_c(inner, &lb, &extent);
    for (int i = 0; i < 3; i++)
        bytes[i] = places[i] * extent + 2;
    switch (between(0, 9)) {
    case 0:
        MPI_Type_contiguous_c(3, inner, &type);
        break;
    case 1:
        MPI_Type_vector_c(3, 2, 5, inner, &type);
        break;
    case 2:
        MPI_Type_create_hvector_c(3, 2, bytes[2], inner, &type);
        break;
    case 3:
        MPI_Type_indexed_c(3, lengths, places, inner, &type);
        break;
    case 4:
        MPI_Type_create_hindexed_c(3, lengths, bytes, inner, &type);
        break;
    case 5:
        MPI_Type_create_indexed_block_c(3, 2, places, inner, &type);
        break;
    case 6:
        MPI_Type_create_hindexed_block_c(3, 2, bytes, inner, &type);
        break;
    case 7:
        MPI_Type_create_struct_c(3, lengths, bytes, (MPI_Datatype[]){inner, inner, inner}, &type);
        break;
    case 8:
        MPI_Type_create_subarray_c(2, (MPI_Count[]){4, 5}, lengths, (MPI_Count[]){1, 2},
                                   MPI_ORDER_FORTRAN, inner, &type);
        break;
    default:
        MPI_Type_create_resized_c(inner, lb, extent + 6, &type);
    }
    if (depth > 0)
        MPI_Type_free(&inner);
    return type;
}
#endif

static MPI_Datatype random_darray(void)
{
    static const int kinds[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE};
    int axes = between(1, AXES), sizes[AXES], distributions[AXES], blocks[AXES], grid[AXES],
        processes = 1;
    for (int i = 0; i < axes; processes *= grid[i++]) {
        sizes[i] = between(1, 14);
        distributions[i] = kinds[between(0, 2)];
        grid[i] = distributions[i] == MPI_DISTRIBUTE_NONE ? 1 : between(1, 3);
        int least =
            distributions[i] == MPI_DISTRIBUTE_BLOCK ? (sizes[i] + grid[i] - 1) / grid[i] : 1;
        blocks[i] = between(0, 1) ? MPI_DISTRIBUTE_DFLT_DARG : least + between(0, 3);
    }
    int own = between(0, processes - 1), order = between(0, 1) ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
    MPI_Datatype element = between(0, 3) ? MPI_INT : MPI_SHORT_INT, type;
#if MPI_VERSION >= 4
    if (between(0, 1)) {
        MPI_Type_create_darray_c(processes, own, axes, widened(sizes, axes), distributions, blocks,
                                 grid, order, element, &type);
        return type;
    }
#endif
    MPI_Type_create_darray(processes, own, axes, sizes, distributions, blocks, grid, order, element,
                           &type);
    return type;
}

/* Open MPI gives this struct another extent than MPICH does. */
static MPI_Datatype disputed_extent(void)
{
    MPI_Datatype narrow, record, type;
    MPI_Type_create_resized(MPI_INT, 0, between(1, 12), &narrow);
    MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, between(0, 9)},
                           (MPI_Datatype[]){MPI_DOUBLE, narrow}, &record);
    MPI_Type_vector(20, 2, 5, record, &type);
    MPI_Type_free(&narrow);
    MPI_Type_free(&record);
    return type;
}

static struct data random_source(int trial)
{
    struct dtp_signature signature = random_signature();
    if (trial % 4 < 2)
        return random_data(&signature, between(1, 1 << between(0, 11)), MAY_OVERLAP | MAY_BE_WILD);
    MPI_Datatype type = trial % 4 == 2 ? random_darray() : disputed_extent();
#if MPI_VERSION >= 4
    if (trial % 8 == 7) {
        MPI_Type_free(&type);
        type = random_large_count_type(between(0, 2));
    }
#endif
    MPI_Type_commit(&type);
    return make_data(type, between(1, 3), dtp_random(&rng));
}

static void move(bool packs, const struct data *user, void *packed, int size, int *position)
{
#if MPI_VERSION >= 4
    MPI_Count wide = *position;
    if (between(0, 3) == 0) {
        if (packs)
            MPI_Pack_c(user->base, user->count, user->type, packed, size, &wide, MPI_COMM_SELF);
        else
            MPI_Unpack_c(packed, size, &wide, user->base, user->count, user->type, MPI_COMM_SELF);
        *position = (int)wide;
        return;
    }
#endif
    if (packs)
        MPI_Pack(user->base, user->count, user->type, packed, size, position, MPI_COMM_SELF);
    else
        MPI_Unpack(packed, size, position, user->base, user->count, user->type, MPI_COMM_SELF);
}

void test_packing(int trials)
{
    for (int trial = 0; trial < trials; trial++, dtp_empty(&pool)) {
        struct data from = random_source(trial);
        int size, start = between(0, 9), position = start;
        MPI_Pack_size(from.count, from.type, MPI_COMM_SELF, &size);
        if (size > 0 && between(0, 4) == 0 && !IS_MPICH_4_0) /* which refuses it */
            move_to_bottom(&from);
        uint8_t *packed = dtp_allocate(&pool, start + size + 8, 1);
        move(true, &from, packed, start + size + between(0, 1), &position);
        say("\npacking %d: %d %016" PRIx64, trial, position, digest(packed, start + size + 8));
        say_if_wrong(!from.layout || memcmp(stream_of(&from), packed + start, (size_t)size) == 0);
        say_and_free(&from);

        struct dtp_signature signature = random_signature();
        if (size >= signature.size) {
            struct data to = random_data(&signature, size / signature.size, MAY_BE_WILD);
            position = start;
            move(false, &to, packed, start + size, &position);
            say_if_wrong(memcmp(stream_of(&to), packed + start, (size_t)to.layout->size) == 0);
            say(" %d", position);
            say_and_free(&to);
        }
    }
}
