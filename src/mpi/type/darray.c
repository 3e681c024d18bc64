/* One process's share of a distributed array. Every distribution is cyclic, for some block. */
#include "translate.h"

static int64_t block_along(const struct pkm_darray *array, int64_t axis)
{
    if (array->distributions[axis] == MPI_DISTRIBUTE_NONE)
        return array->sizes[axis];
    if (array->blocks[axis] != MPI_DISTRIBUTE_DFLT_DARG)
        return array->blocks[axis];
    if (array->distributions[axis] == MPI_DISTRIBUTE_CYCLIC)
        return 1;
    return (array->sizes[axis] + array->grid[axis] - 1) / array->grid[axis];
}

/* The grid of processes is in C's order, whatever the array's. */
static int64_t place_along(const struct pkm_darray *array, int64_t axis)
{
    int64_t rank = array->rank;
    for (int64_t later = array->dimensions - 1; later > axis; later--)
        rank /= array->grid[later];
    return rank % array->grid[axis];
}

/* Whole blocks, and then perhaps a short one. The extent is that of the whole axis. */
static pk_type *share_along(const struct pkm_darray *array, int64_t axis, pk_type *element)
{
    int64_t size = array->sizes[axis], block = block_along(array, axis), extent;
    if (block < 1 || pk_type_extent(element, NULL, &extent) != PK_OK)
        return NULL;
    block = block < size ? block : size;
    int64_t first = place_along(array, axis) * block, cycle = array->grid[axis] * block;
    int64_t whole = size >= first + block ? (size - first - block) / cycle + 1 : 0;
    int64_t rest = first + whole * cycle;

    pk_type *blocks = NULL, *both = NULL, *share = NULL;
    if (pk_type_vector(whole, block, cycle, element, &blocks) == PK_OK &&
        pk_type_struct(2, (int64_t[]){whole > 0, rest < size ? size - rest : 0},
                       (int64_t[]){first * extent, rest * extent}, (pk_type *[]){blocks, element},
                       &both) == PK_OK)
        pk_type_resized(both, 0, size * extent, &share);
    pk_type_unref(blocks);
    pk_type_unref(both);
    return share;
}

pk_type *pkm_build_darray(const struct pkm_darray *array, pk_type *element)
{
    for (int64_t axis = 0; axis < array->dimensions; axis++)
        if (array->grid[axis] < 1 || array->sizes[axis] < 1 ||
            (array->distributions[axis] == MPI_DISTRIBUTE_NONE && array->grid[axis] > 1))
            return NULL; /* the MPIs differ on what these mean */

    pk_type *type = pk_type_ref(element);
    for (int64_t i = 0; type && i < array->dimensions; i++) {
        pk_type *inner = type;
        type = share_along(array, array->is_fortran ? i : array->dimensions - 1 - i, inner);
        pk_type_unref(inner);
    }
    return type;
}
