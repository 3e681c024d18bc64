/* rma: rank 0 accesses rank 1's RMA window, between fences. The preloaded library reaches one-sided
 * calls only under Open MPI. So libpack is called here as the hand loops
 * are: the packed bytes travel between bounce buffers, and each rank packs or unpacks its own. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "commands.h"

enum access { PUT, GET, ACCUMULATE, SWAP };
static const char *const access_names[SWAP] = {"Put", "Get", "Accumulate"};

/* The RMA window holds the bounce buffer, and then the message's user buffer. */
struct rma {
    enum access access;
    struct mpi_message message;
    struct buffer bounce;
    MPI_Win win;
    int elements; /* how many numbers an accumulate adds */
};

static void pack_own(const struct rma *t, enum method method)
{
    const struct buffer *user = &t->message.buffers.user;
    const struct pattern *p = &user->pattern;
    if (method == BY_HAND)
        pack_by_hand(user, t->bounce.base);
    else if (method == LIBPACK)
        require(pk_pack(user->base, p->count, p->type, 0, t->bounce.base, p->bytes));
}

static void unpack_own(const struct rma *t, enum method method)
{
    const struct message *buffers = &t->message.buffers;
    const struct pattern *p = &buffers->user.pattern;
    pk_options options = {sizeof options, .op = t->access == ACCUMULATE ? PK_SUM : PK_REPLACE};
    pk_request *request;
    if (method == LIBPACK) {
        require(pk_iunpack(t->bounce.base, p->bytes, buffers->user.base, p->count, p->type, 0,
                           &options, NULL, &request));
        require(pk_wait(&request));
    } else if (method == BY_HAND && t->access == ACCUMULATE) {
        pack_by_hand(&buffers->user, buffers->packed.base);
        MPI_Reduce_local(t->bounce.base, buffers->packed.base, t->elements, t->message.element,
                         MPI_SUM);
        unpack_by_hand(buffers->packed.base, &buffers->user);
    } else if (method == BY_HAND) {
        unpack_by_hand(t->bounce.base, &buffers->user);
    }
}

static void access_target(const struct rma *t, enum method method)
{
    bool adds = t->access == ACCUMULATE && (method == DATATYPES || method == CONTIGUOUS);
    const struct buffer *own = method == DATATYPES ? &t->message.buffers.user : &t->bounce;
    int count = adds && method == CONTIGUOUS ? t->elements : (int)own->pattern.count;
    MPI_Datatype type = method == DATATYPES ? t->message.unseen_type
                        : adds              ? t->message.element
                                            : MPI_BYTE;
    MPI_Aint displacement = own->base - t->bounce.base;
    if (t->access == GET)
        MPI_Get(own->base, count, type, 1, displacement, count, type, t->win);
    else if (adds)
        MPI_Accumulate(own->base, count, type, 1, displacement, count, type, MPI_SUM, t->win);
    else
        MPI_Put(own->base, count, type, 1, displacement, count, type, t->win);
}

static bool is_source(const struct rma *t)
{
    return world.rank == (t->access == GET);
}

static void run(void *context, int method)
{
    const struct rma *t = context;
    if (is_source(t))
        pack_own(t, (enum method)method);
    MPI_Win_fence(0, t->win);
    if (world.rank == 0)
        access_target(t, (enum method)method);
    MPI_Win_fence(0, t->win);
    if (!is_source(t))
        unpack_own(t, (enum method)method);
}

/* Both ranks start with the same small numbers, so MPI_Reduce_local() gives the expected sums. */
static void validate_sum(struct rma *t, int method, const struct buffer *data, uint64_t seed)
{
    int64_t bytes = data->pattern.bytes;
    char *expected = allocate(2 * bytes), *found = expected + bytes;
    for (int64_t i = 0; i < bytes; i++)
        expected[i] = found[i] = (char)(((uint64_t)i * 7 + seed) % 31 + 1);
    unpack_by_hand(expected, data);
    MPI_Reduce_local(found, expected, t->elements, t->message.element, MPI_SUM);
    run(t, method);
    pack_by_hand(data, found);
    if (!is_source(t) && memcmp(found, expected, (size_t)bytes) != 0)
        fail("validation failed: %s of %" PRId64 " bytes left a wrong sum", method_names[method],
             bytes);
    free(expected);
}

static void validate(void *context, int method, uint64_t seed)
{
    struct rma *t = context;
    const struct buffer *data = method == CONTIGUOUS ? &t->bounce : &t->message.buffers.user;
    if (t->access == ACCUMULATE) {
        validate_sum(t, method, data, seed);
        return;
    }
    fill(data, is_source(t) ? seed : 0);
    run(t, method);
    verify(data, seed, method_names[method]);
}

static void time_pattern(enum access access, struct pattern pattern)
{
    enum { ALIGNMENT = 64 }; /* MPICH 4.0 misplaces an RMA window whose size is not aligned */
    struct rma t = {access};
    char *memory;
    int64_t user_at = roundup(pattern.bytes + MAX(pattern.low, 0) + 1, ALIGNMENT);
    MPI_Win_allocate(user_at + roundup(pattern.span + 1, ALIGNMENT), 1, MPI_INFO_NULL, comm,
                     &memory, &t.win);
    memset(memory, 0, (size_t)(user_at + pattern.span));
    t.bounce = buffer_in(memory, contiguous(pattern.bytes));
    t.message = make_mpi_message(buffer_in(memory + user_at, pattern));
    if (access == ACCUMULATE) {
        MPI_Type_size(t.message.element, &t.elements);
        t.elements = (int)pattern.bytes / t.elements;
    }
    struct trial trial = {run, validate, &t, METHODS, osu_iterations(pattern, 1000)};
    report_methods(pattern.bytes, method_names, pattern.bytes, measure(trial));
    free_mpi_message(&t.message), free_buffer(&t.bounce);
    MPI_Win_free(&t.win);
}

/* ---- Compare-and-swap ---- */

struct contest {
    MPI_Win win;
    int64_t round, *word;
};

/* Both ranks try to increment rank 1's word, and exactly one must succeed. */
static void contend(void *context, int which)
{
    struct contest *c = context;
    int64_t next = c->round + 1, found;
    MPI_Compare_and_swap(&next, &c->round, &found, MPI_INT64_T, 1, 0, c->win);
    MPI_Win_fence(0, c->win);
    int winners = found == c->round++;
    MPI_Allreduce(MPI_IN_PLACE, &winners, 1, MPI_INT, MPI_SUM, comm);
    if (winners != 1)
        fail("validation failed: a swap has %d winners", winners);
}

static void time_swaps(void)
{
    struct contest c = {0};
    MPI_Win_allocate(2 * sizeof *c.word, 1, MPI_INFO_NULL, comm, &c.word, &c.win);
    *c.word = 0;
    MPI_Win_fence(0, c.win);
    struct timings timings = measure((struct trial){contend, NULL, &c, 1, 1000});
    MPI_Win_free(&c.win);
    report_table("Compare-and-swap", true, COLUMNS("Rounds", "Winners of each", "Time (us)"));
    put_count(c.round), put_count(1);
    end_timed_row(timings.of[0], 0);
}

/* True if the layout is made of one kind of number, which is not a MINLOC pair. */
static bool has_sums(pk_type *type, MPI_Datatype element)
{
    int size = 0;
    MPI_Aint lb, extent = -1;
    if (element != MPI_DATATYPE_NULL && element != MPI_2INT && element != MPI_FLOAT_INT) {
        MPI_Type_size(element, &size);
        MPI_Type_get_extent(element, &lb, &extent);
    }
    return size == extent &&
           pk_type_prepare(type, &(pk_options){sizeof(pk_options), .op = PK_SUM}) == PK_OK;
}

void run_rma(void)
{
    require_ranks(2, 2);
    if (report_skipped(settings.on_device ? "the windows are in host memory" : NULL))
        return;
    pk_type *type = layout_or(EVERY_OTHER_DOUBLE);
    MPI_Datatype element, whole = datatype_of(type, &element);
    MPI_Type_free(&whole);
    for (enum access access = PUT; access < SWAP; access++) {
        if (settings.access != ALL && settings.access != access)
            continue;
        if (access == ACCUMULATE &&
            report_skipped(
                has_sums(type, element) ? NULL : "accumulate needs a layout of one kind of number"))
            continue;
        report_table(access_names[access], true,
                     COLUMNS("Size", "Method", "Time (us)", "Bandwidth (MB/s)"));
        for (struct sweep sweep = {0}; next_pattern(&sweep, type);)
            time_pattern(access, sweep.pattern);
    }
    if (settings.access == ALL || settings.access == SWAP)
        time_swaps();
}
