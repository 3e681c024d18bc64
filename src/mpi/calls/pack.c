/* MPI_Pack and MPI_Unpack, in one form of count. */
#include "mpi/base/device.h"
#include "mpi/base/failure.h"
#include "mpi/type/layouts.h"

struct packing {
    const char *call;
    bool packs;
    void *user, *packed;
    int64_t count, size;
    MPI_Datatype type;
    MPI_Comm comm;
};

/* True too if the driver does not tell. */
static bool may_be_on_gpu(const void *base, int64_t count, pk_type *type)
{
    pk_memory memory;
    pk_memory_of(base, count, type, &memory);
    return memory.kind != PK_MEMORY_HOST && memory.kind != PK_MEMORY_PINNED;
}

/* After a failure the call is left to the MPI, if that can do it. */
static enum pkm_outcome move_on_gpu(struct packing p, pk_type *type, char *window, int64_t bytes,
                                    int *result)
{
    if (pkm_run_job(p.packs ? (pk_job){p.user, p.count, type, 0, window, bytes, PK_BYTE}
                            : (pk_job){window, bytes, PK_BYTE, 0, p.user, p.count, type}))
        return PKM_TAKEN_ON_GPU;
    if (pkm_mpi_reads_devices())
        return PKM_DRIVER_FAILED;
    pkm_tell_cause(pk_last_error());
    *result = pkm_raise((struct pkm_owner){p.comm});
    return PKM_TAKEN_ON_GPU;
}

static inline __attribute__((always_inline)) enum pkm_outcome move(struct packing p,
                                                                   count_t *position, int *result)
{
    bool has_driver = pkm_may_meet_gpu();
    const struct pkm_layout *layout = pkm_use(p.type, has_driver ? PKM_AT_ONCE : p.count);
    if (!layout->type)
        return layout->doubt;
    int64_t bytes;
    if (!position || !p.packed || p.user == MPI_IN_PLACE || !p.comm || p.comm == mpi()->no_comm ||
        p.count < 0 || *position < 0 || p.size < *position ||
        __builtin_mul_overflow(p.count, layout->size, &bytes) || bytes > p.size - *position)
        return PKM_BAD_ARGUMENT;
    if (bytes == 0)
        return PKM_NO_DATA;

    char *window = (char *)p.packed + *position;
    if (has_driver && pkm_settings.appetite != PKM_TAKE_NONE &&
        (may_be_on_gpu(p.user, p.count, layout->type) || may_be_on_gpu(window, bytes, PK_BYTE))) {
        enum pkm_outcome outcome = move_on_gpu(p, layout->type, window, bytes, result);
        *position += outcome == PKM_TAKEN_ON_GPU && *result == MPI_SUCCESS ? (count_t)bytes : 0;
        return outcome;
    }
    if (layout->doubt != PKM_TAKEN)
        return layout->doubt;
    if ((p.packs ? pk_pack(p.user, p.count, layout->type, 0, window, bytes)
                 : pk_unpack(window, bytes, p.user, p.count, layout->type, 0)) < 0)
        return PKM_BAD_ARGUMENT;
    *position += (count_t)bytes;
    return PKM_TAKEN;
}

static void note(const char *call, enum pkm_outcome outcome, MPI_Datatype type, int64_t count)
{
    if (outcome == PKM_TOO_NEW && pkm_is_contiguous(type, count))
        outcome = PKM_CONTIGUOUS;
    pkm_note(call, outcome, outcome == PKM_BAD_ARGUMENT ? 0 : pkm_bytes_in(type, count));
}

static inline __attribute__((always_inline)) bool is_done(struct packing p, count_t *position,
                                                          int *result)
{
    enum pkm_outcome outcome = move(p, position, result);
    if (pkm_settings.reports)
        note(p.call, outcome, p.type, p.count);
    return outcome <= PKM_TAKEN_ON_GPU;
}

INTERCEPT(SIZED(Pack))(const void *from, count_t count, MPI_Datatype type, void *packed,
                       count_t size, count_t *position, MPI_Comm comm)
{
    int result = MPI_SUCCESS;
    if (is_done((struct packing){__func__, true, (void *)from, packed, count, size, type, comm},
                position, &result))
        return result;
    return mpi()->SIZED(Pack)(from, count, type, packed, size, position, comm);
}

INTERCEPT(SIZED(Unpack))(const void *packed, count_t size, count_t *position, void *to,
                         count_t count, MPI_Datatype type, MPI_Comm comm)
{
    int result = MPI_SUCCESS;
    if (is_done((struct packing){__func__, false, to, (void *)packed, count, size, type, comm},
                position, &result))
        return result;
    return mpi()->SIZED(Unpack)(packed, size, position, to, count, type, comm);
}
