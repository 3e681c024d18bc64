/* Every distribution is cyclic, for some length of block. */
#include "darray.h"

#include "frontend/base/arithmetic.h"
#include "frontend/base/error.h"

/* The shortest block with which one round of the processes covers an axis. */
static int64_t covering_block(int64_t size, int64_t processes)
{
    return size == 0 ? 1 : (size - 1) / processes + 1;
}

static int64_t block_along(const struct pki_contents *darray, int64_t axis)
{
    /* The blocks of a lone process touch, so they are one. */
    if (darray->grid[axis] > 1 && darray->blocks[axis] != PK_DEFAULT_BLOCK)
        return darray->blocks[axis];
    if (darray->grid[axis] > 1 && darray->distributions[axis] == PK_DISTRIBUTE_CYCLIC)
        return 1;
    return covering_block(darray->sizes[axis], darray->grid[axis]);
}

/* Of the process at `place` among `processes`. */
static struct pki_share deal(int64_t size, int64_t block, int64_t processes, int64_t place)
{
    int64_t whole = size / block, last_round = whole % processes;
    int64_t count = whole / processes + (place < last_round);
    int64_t rest = place == last_round ? size % block : 0;
    if (count == 0 && rest == 0)
        return (struct pki_share){size};
    if (count == 0)
        return (struct pki_share){size, place * block, 1, rest};
    /* A cycle that is never taken might overflow. */
    int64_t cycle = count > 1 || rest > 0 ? processes * block : 0;
    return (struct pki_share){size, place * block, count, block, cycle, rest};
}

bool pki_next_share(struct pki_shares *shares, struct pki_share *share)
{
    const struct pki_contents *darray = shares->darray;
    if (shares->done == darray->count)
        return false;

    /* Ranks go through the grid in C's order, whatever the array's. */
    bool is_fortran = darray->order == PK_ORDER_FORTRAN;
    int64_t axis = is_fortran ? shares->done : darray->count - 1 - shares->done;
    int64_t along = darray->grid[axis];
    shares->processes /= along;
    int64_t place = is_fortran ? shares->rank / shares->processes : shares->rank % along;
    shares->rank = is_fortran ? shares->rank % shares->processes : shares->rank / along;
    shares->done++;

    *share = deal(darray->sizes[axis], block_along(darray, axis), along, place);
    return true;
}

static pk_status check_axis(const char *function, const struct pki_contents *darray, int64_t axis)
{
#define REFUSE(array, rule, ...)                                                                   \
    PKI_FAIL(PK_ERR_ARGUMENT, "%s: " #array "[%" PRId64 "] is %" PRId64 "; it must be " rule,      \
             function, axis, darray->array[axis], __VA_ARGS__)

    int64_t distribution = darray->distributions[axis], block = darray->blocks[axis];
    int64_t size = darray->sizes[axis], processes = darray->grid[axis];
    if (distribution < PK_DISTRIBUTE_NONE || distribution > PK_DISTRIBUTE_CYCLIC)
        return REFUSE(distributions, "%s",
                      "PK_DISTRIBUTE_NONE, PK_DISTRIBUTE_BLOCK or PK_DISTRIBUTE_CYCLIC");
    if (processes < 1)
        return REFUSE(grid, "%s", "at least 1");
    if (distribution == PK_DISTRIBUTE_NONE)
        return processes == 1 ? PK_OK : REFUSE(grid, "%s", "1 on an axis that is not distributed");
    if (block == PK_DEFAULT_BLOCK)
        return PK_OK;
    if (block < 1)
        return REFUSE(blocks, "%s", "at least 1, or PK_DEFAULT_BLOCK");
    if (distribution == PK_DISTRIBUTE_BLOCK && block < covering_block(size, processes))
        return REFUSE(blocks, "at least %" PRId64 " for %" PRId64 " processes to cover %" PRId64,
                      covering_block(size, processes), processes, size);
    return PK_OK;
#undef REFUSE
}

pk_status pki_check_darray(const char *function, const struct pki_contents *darray)
{
    int64_t in_grid = 1;
    bool overflow = false;
    for (int64_t axis = 0; axis < darray->count; axis++) {
        PKI_TRY(check_axis(function, darray, axis));
        in_grid = pki_multiply(in_grid, darray->grid[axis], &overflow);
    }
    if (overflow || in_grid != darray->processes)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: size is %" PRId64 ", but the grid has %s%" PRId64 " processes",
                        function, darray->processes, overflow ? "more than " : "",
                        overflow ? INT64_MAX : in_grid);
    if (darray->rank >= darray->processes)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: rank is %" PRId64 "; it must be less than size, %" PRId64, function,
                        darray->rank, darray->processes);
    return PK_OK;
}
