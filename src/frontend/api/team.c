/* Cooperative copy. The team may be shared between processes, so it holds only numbers, and uses
 * only atomic operations that need no lock. */
#include <sched.h>

#include "frontend/exec/task.h"
#include "options.h"

_Static_assert(ATOMIC_LLONG_LOCK_FREE == 2, "a team's counters must work across processes");

struct counters {
    /* Set by the first to arrive: twice the job's bytes, plus 1 if it may be split. All follow that
     * one, because types of one layout need not all be provably disjoint. */
    atomic_ullong job;
    atomic_ullong op; /* likewise; plus 1, and BIG_ENDIAN_OP if it swaps */

    /* In bytes, so that members may run versions of the library that differ in their chunks. */
    atomic_ullong claimed, moved;
};

_Static_assert(sizeof(struct counters) <= sizeof(pk_team), "the public struct has room");

enum { BIG_ENDIAN_OP = 1 << 16 };

/* Proposes a value other than 0, and returns the first that any member proposed. */
static unsigned long long agree(atomic_ullong *word, unsigned long long proposal)
{
    unsigned long long first = 0;
    return atomic_compare_exchange_strong(word, &first, proposal) ? proposal : first;
}

static const char *order_of(unsigned long long op)
{
    return op & BIG_ENDIAN_OP ? " and PK_BIG_ENDIAN" : "";
}

static pk_status join(struct counters *counters, struct pki_task *task)
{
    unsigned long long bytes = (unsigned long long)task->bytes;
    unsigned long long agreed = agree(&counters->job, bytes << 1 | task->in_any_order);
    unsigned long long own_op = task->op + (task->swapped ? BIG_ENDIAN_OP : 0ULL);
    unsigned long long op = agree(&counters->op, own_op + 1) - 1;
    task->in_any_order = agreed & 1;
    if (agreed >> 1 == bytes && op == own_op)
        return PK_OK;
    return PKI_FAIL(PK_ERR_ARGUMENT,
                    "pk_cooperate: job has %llu bytes and op %d%s, but team is moving %llu with op "
                    "%llu%s; zero a team before each job",
                    bytes, task->op, order_of(own_op), agreed >> 1, op % BIG_ENDIAN_OP,
                    order_of(op));
}

int64_t pk_cooperate(const pk_job *job, const pk_options *options, pk_team *team)
{
    pk_options checked;
    PKI_TRY(pki_require_pointer(__func__, "job", job));
    PKI_TRY(pki_require_pointer(__func__, "team", team));
    PKI_TRY(pki_read_options(__func__, options, &checked));
    struct pki_task task = pki_task_of_job(job);
    struct counters *counters = (struct counters *)team;
    PKI_TRY(pki_task_open(__func__, &task, &checked, true));
    PKI_TRY(join(counters, &task));

    int64_t chunk = pki_task_chunk_bytes(&task), moved_here = 0;
    for (uint64_t start;
         (start = atomic_fetch_add(&counters->claimed, (uint64_t)chunk)) < (uint64_t)task.bytes;) {
        int64_t moved = pki_task_run_chunk(&task, (int64_t)start, chunk);
        atomic_fetch_add(&counters->moved, (uint64_t)moved);
        moved_here += moved;
    }

    while (!(checked.flags & PK_NO_WAIT) && pk_team_left(team) > 0)
        sched_yield();
    return moved_here;
}

int64_t pk_team_left(const pk_team *team)
{
    PKI_TRY(pki_require_pointer(__func__, "team", team));
    const struct counters *counters = (const struct counters *)team;
    unsigned long long moved = atomic_load(&counters->moved);
    return (int64_t)((atomic_load(&counters->job) >> 1) - moved);
}
