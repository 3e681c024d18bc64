/* MPI_Pack and MPI_Unpack, in one form of count. */
#include "mpi/base/device.h"
#include "mpi/type/layouts.h"

struct packing {
    const char *call;
    bool packs;
    void *user, *packed;
    int64_t count, size;
    MPI_Datatype type;
    MPI_Comm comm;
};

static const pk_options on_host = {sizeof on_host, .from = {PK_MEMORY_HOST},
                                   .to = {PK_MEMORY_HOST}};

static bool involves_gpu(struct packing p, pk_type *type, const char *window, int64_t bytes)
{
    pk_memory user, packed;
    return pkm_settings.appetite != PKM_TAKE_NONE &&
           pk_memory_of(p.user, p.count, type, &user) == PK_OK &&
           pk_memory_of(window, bytes, PK_BYTE, &packed) == PK_OK &&
           ((user.kind != PK_MEMORY_HOST && user.kind != PK_MEMORY_PINNED) ||
            (packed.kind != PK_MEMORY_HOST && packed.kind != PK_MEMORY_PINNED));
}

static inline __attribute__((always_inline)) enum pkm_outcome move(struct packing p,
                                                                   count_t *position)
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
    bool on_gpu = has_driver && involves_gpu(p, layout->type, window, bytes);
    if (!on_gpu && layout->doubt != PKM_TAKEN)
        return layout->doubt;

    /* The hints save asking the driver a second time. */
    const pk_options *options = has_driver && !on_gpu ? &on_host : NULL;
    pk_request *request;
    pk_status status =
        p.packs
            ? pk_ipack(p.user, p.count, layout->type, 0, window, bytes, options, NULL, &request)
            : pk_iunpack(window, bytes, p.user, p.count, layout->type, 0, options, NULL, &request);
    if (status != PK_OK && !on_gpu)
        return PKM_BAD_ARGUMENT;
    if (status != PK_OK || (request && pk_wait(&request) != PK_OK))
        pkm_die("%s", pk_last_error());
    *position += (count_t)bytes;
    return on_gpu ? PKM_TAKEN_ON_GPU : PKM_TAKEN;
}

static void note(const char *call, enum pkm_outcome outcome, MPI_Datatype type, int64_t count)
{
    if (outcome == PKM_TOO_NEW && pkm_is_contiguous(type, count))
        outcome = PKM_CONTIGUOUS;
    pkm_note(call, outcome, outcome == PKM_BAD_ARGUMENT ? 0 : pkm_bytes_in(type, count));
}

static inline __attribute__((always_inline)) bool is_done(struct packing p, count_t *position)
{
    enum pkm_outcome outcome = move(p, position);
    if (pkm_settings.reports)
        note(p.call, outcome, p.type, p.count);
    return outcome <= PKM_TAKEN_ON_GPU;
}

INTERCEPT(SIZED(Pack))(const void *from, count_t count, MPI_Datatype type, void *packed,
                       count_t size, count_t *position, MPI_Comm comm)
{
    if (is_done((struct packing){__func__, true, (void *)from, packed, count, size, type, comm},
                position))
        return MPI_SUCCESS;
    return mpi()->SIZED(Pack)(from, count, type, packed, size, position, comm);
}

INTERCEPT(SIZED(Unpack))(const void *packed, count_t size, count_t *position, void *to,
                         count_t count, MPI_Datatype type, MPI_Comm comm)
{
    if (is_done((struct packing){__func__, false, to, (void *)packed, count, size, type, comm},
                position))
        return MPI_SUCCESS;
    return mpi()->SIZED(Unpack)(packed, size, position, to, count, type, comm);
}
