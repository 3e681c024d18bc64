/* MPI_Pack, MPI_Unpack and their forms for external32, in one form of count. */
#include <string.h>

#include "mpi/base/device.h"
#include "mpi/base/failure.h"
#include "mpi/type/layouts.h"

struct packing {
    const char *call;
    bool packs;
    void *user, *packed;
    int64_t count, size;
    MPI_Datatype type;
    MPI_Comm comm; /* whose error handler applies */
    bool is_external;
};

/* True too if the driver does not tell. */
static bool may_be_on_gpu(const void *base, int64_t count, pk_type *type)
{
    pk_memory memory;
    pk_memory_of(base, count, type, &memory);
    return memory.kind != PK_MEMORY_HOST && memory.kind != PK_MEMORY_PINNED;
}

static bool run_job(struct packing p, pk_type *type, char *window, int64_t bytes, pk_memory where)
{
    const pk_job job = p.packs ? (pk_job){p.user, p.count, type, 0, window, bytes, PK_BYTE}
                               : (pk_job){window, bytes, PK_BYTE, 0, p.user, p.count, type};
    return pkm_run_jobs(&job, 1, p.is_external ? PK_BIG_ENDIAN : 0, where, where);
}

static inline bool move_on_host(struct packing p, pk_type *type, char *window, int64_t bytes)
{
    if (p.is_external)
        return run_job(p, type, window, bytes, (pk_memory){PK_MEMORY_HOST});
    return (p.packs ? pk_pack(p.user, p.count, type, 0, window, bytes)
                    : pk_unpack(window, bytes, p.user, p.count, type, 0)) >= 0;
}

/* After a failure the call is left to the MPI, if that can do it. */
static enum pkm_outcome move_on_gpu(struct packing p, pk_type *type, char *window, int64_t bytes,
                                    int *result)
{
    if (run_job(p, type, window, bytes, (pk_memory){PK_MEMORY_ANY}))
        return PKM_TAKEN_ON_GPU;
    if (pkm_mpi_reads_devices())
        return PKM_DRIVER_FAILED;
    pkm_tell_cause(pk_last_error());
    *result = pkm_raise((struct pkm_owner){p.comm});
    return PKM_TAKEN_ON_GPU;
}

static inline __attribute__((always_inline)) enum pkm_outcome move(struct packing p,
                                                                   int64_t *position, int *result)
{
    bool has_driver = pkm_may_meet_gpu();
    const struct pkm_layout *layout = pkm_use(p.type, has_driver ? PKM_AT_ONCE : p.count);
    if (!layout->type)
        return layout->doubt;
    if (p.is_external && layout->is_converted)
        return PKM_RESIZED_EXTERNALLY;
    int64_t bytes;
    if (!p.packed || p.user == MPI_IN_PLACE || !p.comm || p.comm == mpi()->no_comm || p.count < 0 ||
        *position < 0 || p.size < *position ||
        __builtin_mul_overflow(p.count, layout->size, &bytes) || bytes > p.size - *position)
        return PKM_BAD_ARGUMENT;
    if (bytes == 0)
        return PKM_NO_DATA;

    char *window = (char *)p.packed + *position;
    if (has_driver && pkm_settings.appetite != PKM_TAKE_NONE &&
        (may_be_on_gpu(p.user, p.count, layout->type) || may_be_on_gpu(window, bytes, PK_BYTE))) {
        enum pkm_outcome outcome = move_on_gpu(p, layout->type, window, bytes, result);
        *position += outcome == PKM_TAKEN_ON_GPU && *result == MPI_SUCCESS ? bytes : 0;
        return outcome;
    }
    if (layout->doubt != PKM_TAKEN)
        return layout->doubt;
    if (!move_on_host(p, layout->type, window, bytes))
        return PKM_BAD_ARGUMENT;
    *position += bytes;
    return PKM_TAKEN;
}

static void note(const char *call, enum pkm_outcome outcome, MPI_Datatype type, int64_t count)
{
    if (outcome == PKM_TOO_NEW && pkm_is_contiguous(type, count))
        outcome = PKM_CONTIGUOUS;
    pkm_note(call, outcome, outcome == PKM_BAD_ARGUMENT ? 0 : pkm_bytes_in(type, count));
}

static inline __attribute__((always_inline)) bool is_done(struct packing p, int64_t *position,
                                                          int *result)
{
    enum pkm_outcome outcome = move(p, position, result);
    if (pkm_settings.reports)
        note(p.call, outcome, p.type, p.count);
    return outcome <= PKM_TAKEN_ON_GPU;
}

/* A position has one of three integer types. A NULL one is for the MPI to refuse. */
#define RETURN_IF_DONE(position, ...)                                                              \
    do {                                                                                           \
        int result = MPI_SUCCESS;                                                                  \
        int64_t wide = (position) ? *(position) : -1;                                              \
        if (is_done((struct packing){__func__, __VA_ARGS__}, &wide, &result) && (position)) {      \
            *(position) = (__typeof__(*(position)))wide;                                           \
            return result;                                                                         \
        }                                                                                          \
    } while (0)

INTERCEPT(SIZED(Pack))(const void *from, count_t count, MPI_Datatype type, void *packed,
                       count_t size, count_t *position, MPI_Comm comm)
{
    RETURN_IF_DONE(position, true, (void *)from, packed, count, size, type, comm);
    return mpi()->SIZED(Pack)(from, count, type, packed, size, position, comm);
}

INTERCEPT(SIZED(Unpack))(const void *packed, count_t size, count_t *position, void *to,
                         count_t count, MPI_Datatype type, MPI_Comm comm)
{
    RETURN_IF_DONE(position, false, to, (void *)packed, count, size, type, comm);
    return mpi()->SIZED(Unpack)(packed, size, position, to, count, type, comm);
}

#ifdef PKM_LARGE_FORM
typedef MPI_Count external_size_t;
#else
typedef MPI_Aint external_size_t;
#endif

/* These calls have no communicator. Any other representation gets the null one, and so passes
 * through as a bad argument does. */
static MPI_Comm comm_for(const char *representation)
{
    if (!representation || strcmp(representation, "external32") != 0)
        return mpi()->no_comm;
    return MPI_VERSION >= 4 ? mpi()->self : mpi()->world;
}

INTERCEPT(SIZED(Pack_external))(const char *representation, const void *from, count_t count,
                                MPI_Datatype type, void *packed, external_size_t size,
                                external_size_t *position)
{
    RETURN_IF_DONE(position, true, (void *)from, packed, count, size, type,
                   comm_for(representation), true);
    return mpi()->SIZED(Pack_external)(representation, from, count, type, packed, size, position);
}

INTERCEPT(SIZED(Unpack_external))(const char *representation, const void *packed,
                                  external_size_t size, external_size_t *position, void *to,
                                  count_t count, MPI_Datatype type)
{
    RETURN_IF_DONE(position, false, to, (void *)packed, count, size, type, comm_for(representation),
                   true);
    return mpi()->SIZED(Unpack_external)(representation, packed, size, position, to, count, type);
}
