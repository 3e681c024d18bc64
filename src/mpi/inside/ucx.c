/* The hook into MPICH on UCX, and its check.
 *
 * MPICH gives UCX a generic datatype for each noncontiguous type: callbacks that start a transfer,
 * move one fragment, and finish. Those that move a fragment are replaced. The others stay MPICH's,
 * since they keep the type alive, and so the state that they make is MPICH's too. */
#include <pthread.h>
#include <string.h>

#include "inside.h"
#include "known.h"

/* ucp_generic_dt_ops_t, of UCX's public interface. A status is 8 bits wide, and 0 is success. */
typedef int8_t ucx_status;
struct callbacks {
    void *start_pack, *start_unpack, *packed_size;
    size_t (*pack)(void *state, size_t offset, void *to, size_t room);
    ucx_status (*unpack)(void *state, size_t offset, const void *from, size_t bytes);
    void *finish;
};

ucx_status ucp_dt_create_generic(const struct callbacks *callbacks, void *context, void *made);

/* MPICH's private state of one transfer. Its handle is an int under the standard ABI too. */
struct transfer {
    void *base;
    size_t count;
    int type;
};

static MPI_Datatype type_of(const struct transfer *transfer)
{
    return (MPI_Datatype)(intptr_t)transfer->type;
}

/* Others in the process may make generic datatypes too. MPICH's are known by their callbacks. */
static struct callbacks mpich;

/* ---- The check ---- */

static struct pkm_known known;
static uint8_t received[PKM_KNOWN_SPAN];

static atomic_bool is_checking;
static bool has_ucx;
static pthread_t checker;
static atomic_int known_transfers, odd_transfers;

/* Each of MPICH's allocations has at least the bytes that are read here. */
static void inspect(const struct transfer *transfer, const void *base)
{
    if (!is_checking)
        return;
    if (transfer->base == base && transfer->count == PKM_KNOWN_COUNT &&
        type_of(transfer) == known.type)
        known_transfers++;
    else
        odd_transfers++;
}

/* Only a message shows whether this MPICH sends through UCX, or through shared memory of its own.
 * One on a communicator of a single rank would take a short cut. */
static const char *send_known_type(void)
{
    int rank;
    mpi()->Comm_rank(mpi()->world, &rank);
    memset(received, 0, sizeof received);
    known_transfers = odd_transfers = 0;
    int result =
        mpi()->Sendrecv(known.data, PKM_KNOWN_COUNT, known.type, rank, 0, received, PKM_KNOWN_COUNT,
                        known.type, rank, 0, mpi()->world, MPI_STATUS_IGNORE);
    if (odd_transfers > 0)
        return "its state for UCX is not laid out as in MPICH 4.0 to 5.0";
    if (known_transfers == 0)
        return "within a node it uses shared memory of its own, which has no way in";
    if (known_transfers != 2 || result != MPI_SUCCESS ||
        memcmp(received, known.data, sizeof received) != 0)
        return "its callbacks for UCX do not behave as those of MPICH 4.0 to 5.0";
    return NULL;
}

const char *pkm_step_inside(bool is_world_idle)
{
    checker = pthread_self();
    is_checking = true;
    const char *obstacle = !pkm_open_known(&known) ? "libpack cannot read its types"
                           : !has_ucx              ? "it does not use UCX, and has no other way in"
                           : !is_world_idle        ? "the check needs an MPI_Init that libpack sees"
                                                   : send_known_type();
    is_checking = false;
    pkm_close_known(&known);
    pkm_is_inside = !obstacle;
    return obstacle;
}

/* ---- The hook. MPICH's callbacks keep no position, so either may move any fragment. ---- */

static void close_buffer(void)
{
    if (pkm_layouts_end_early)
        pthread_rwlock_unlock(&pkm_layouts_lock);
}

/* Gives the bytes from `offset` to the end; or 0, with nothing to close, if the fragment is for
 * MPICH to move, as one is that does not fit. */
static int64_t open_buffer(const struct transfer *transfer, size_t offset, size_t least,
                           struct pkm_buffer *buffer)
{
    if (!pkm_is_inside)
        return 0;
    if (pkm_layouts_end_early)
        pthread_rwlock_rdlock(&pkm_layouts_lock);
    const struct pkm_layout *layout = pkm_trusted_layout_of(type_of(transfer));
    int64_t count = (int64_t)transfer->count;
    int64_t left = layout ? count * layout->size - (int64_t)offset : 0;
    if (left <= 0 || (size_t)left < least) {
        close_buffer();
        return 0;
    }
    *buffer = (struct pkm_buffer){transfer->base, count, layout->type, pkm_may_meet_gpu()};
    return left;
}

/* A fragment ends on an element, because MPICH cannot unpack any other. */
static size_t pack(void *state, size_t offset, void *to, size_t room)
{
    struct pkm_buffer from;
    int64_t bytes = open_buffer(state, offset, 0, &from);
    if (bytes == 0) {
        inspect(state, known.data);
        return mpich.pack(state, offset, to, room);
    }
    if ((size_t)bytes > room)
        bytes = pk_type_element_start(from.type, (int64_t)(offset + room)) - (int64_t)offset;
    bool is_done = bytes <= 0 || pkm_pack_fragment(&from, (int64_t)offset, to, bytes);
    close_buffer();
    return !is_done ? mpich.pack(state, offset, to, room) : bytes > 0 ? (size_t)bytes : 0;
}

static ucx_status unpack(void *state, size_t offset, const void *from, size_t bytes)
{
    struct pkm_buffer to;
    if (open_buffer(state, offset, bytes, &to) == 0) {
        inspect(state, received);
        return mpich.unpack(state, offset, from, bytes);
    }
    bool is_done = pkm_unpack_fragment(from, (int64_t)bytes, &to, (int64_t)offset);
    close_buffer();
    if (is_done)
        return 0;
    return mpich.unpack(state, offset, from, bytes);
}

ucx_status ucp_dt_create_generic(const struct callbacks *callbacks, void *context, void *made)
{
    bool is_known_type = is_checking && pthread_equal(pthread_self(), checker);
    if (is_known_type) {
        mpich = *callbacks;
        has_ucx = true;
    }
    struct callbacks own = *callbacks;
    if (is_known_type || (pkm_is_inside && memcmp(callbacks, &mpich, sizeof mpich) == 0)) {
        own.pack = pack;
        own.unpack = unpack;
    }
    return PKM_REAL(ucp_dt_create_generic)(&own, context, made);
}

/* ---- Which peers it reaches through UCX. A probe takes the way that a receive would, and has no
 * effect. ---- */

void *ucp_tag_probe_nb(void *worker, uint64_t tag, uint64_t mask, int removes, void *found);

static atomic_bool has_probed;

void *ucp_tag_probe_nb(void *worker, uint64_t tag, uint64_t mask, int removes, void *found)
{
    if (!atomic_load_explicit(&has_probed, memory_order_relaxed))
        has_probed = true;
    return PKM_REAL(ucp_tag_probe_nb)(worker, tag, mask, removes, found);
}

bool pkm_may_receive_by_ucx(MPI_Comm comm, int sender)
{
    /* A UCX that is linked into MPICH would be called past this library. */
    if (mpi()->names_ucx && !pkm_next_symbol("ucp_tag_probe_nb"))
        return true;
    has_probed = false;
    return mpi()->Iprobe(sender, 0, comm, &(int){0}, MPI_STATUS_IGNORE) != MPI_SUCCESS ||
           has_probed;
}
