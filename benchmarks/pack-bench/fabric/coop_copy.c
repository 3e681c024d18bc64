/* coop-copy: two processes copy between shared buffers, each claiming chunk after chunk, beside
 * rank 0 doing it all. One-way is one copy, and two-way one in each direction. */
#include <inttypes.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

#include "commands.h"
#include "network.h"

enum { DIRECTIONS = 2, SPINS_PER_YIELD = 4096 };
enum { ALONE, TOGETHER };
static const char *const names[] = {"alone", "cooperative"};

/* A team must be zeroed before each use, so iterations alternate between two sets of them. */
static struct shared {
    _Alignas(64) atomic_int_least64_t arrivals;
    _Alignas(64) pk_team teams[2][DIRECTIONS];
} * shared;

static char *memories[DIRECTIONS][2];

struct copies {
    int directions;
    struct buffer from[DIRECTIONS], to[DIRECTIONS];
};

static void *map_shared(int64_t bytes)
{
    void *memory =
        mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        fail("out of memory: no room to share %" PRId64 " bytes", bytes);
    return memory;
}

void map_cooperative_memory(void)
{
    struct pattern largest = largest_pattern(settings.layout ? settings.layout : PK_BYTE);
    shared = map_shared(sizeof *shared);
    for (int i = 0; i < 2 * DIRECTIONS; i++)
        memories[i / 2][i % 2] = map_shared(largest.span);
}

/* Spins in shared memory, as barrier() would add to the time. Returns the count of barriers. */
static int64_t spin_barrier(void)
{
    int64_t barriers = shared->arrivals++ / 2 + 1;
    double deadline = 0;
    for (int64_t spins = 1; shared->arrivals < 2 * barriers; spins++) {
        if (spins % SPINS_PER_YIELD != 0)
            continue;
        deadline = deadline > 0 ? deadline : now() + (double)settings.timeout;
        if (now() > deadline)
            fail("the other rank has not come in %" PRId64 " s", settings.timeout);
        make_progress();
        sched_yield();
    }
    return barriers;
}

/* Both ranks have done their chunks once they pass the barrier, so neither waits for the team. */
static void copy(void *context, int method)
{
    static const pk_options options = {sizeof options, PK_NO_WAIT};
    static int64_t barriers;
    const struct copies *c = context;
    pk_team *teams = shared->teams[barriers % 2];
    if (world.rank == 1)
        memset(shared->teams[1 - barriers % 2], 0, sizeof shared->teams[0]);
    for (int n = 0; n < c->directions; n++) {
        int i = (n + world.rank) % c->directions;
        const struct pattern *p = &c->from[i].pattern;
        pk_job job = {c->from[i].base, p->count, p->type, 0, c->to[i].base, p->count, p->type};
        if (method == TOGETHER)
            require(pk_cooperate(&job, &options, &teams[i]));
        else if (world.rank == 0)
            require(pk_copy(job.from, p->count, p->type, job.to, p->count, p->type));
    }
    barriers = spin_barrier();
}

static void validate(void *context, int method, uint64_t seed)
{
    const struct copies *c = context;
    if (world.rank < c->directions)
        fill(&c->from[world.rank], 2 * seed + (uint64_t)world.rank);
    barrier();
    copy(context, method);
    int other = 1 - world.rank; /* verify() writes to the buffer, so only one rank may call it */
    if (other < c->directions)
        verify(&c->to[other], 2 * seed + (uint64_t)other, "a cooperative copy");
    barrier();
}

static void time_pattern(int directions, struct pattern pattern)
{
    struct copies c = {directions};
    for (int i = 0; i < directions; i++) {
        c.from[i] = buffer_in(memories[i][0], pattern);
        c.to[i] = buffer_in(memories[i][1], pattern);
        fill(world.rank == 0 ? &c.from[i] : &c.to[i], 0);
    }
    barrier();
    struct trial trial = {copy, validate, &c, LENGTH(names), osu_iterations(pattern, 10000)};
    report_methods(pattern.bytes, names, directions * pattern.bytes, measure(trial));
    for (int i = 0; i < directions; i++)
        free_buffer(&c.from[i]), free_buffer(&c.to[i]);
}

void run_cooperative_copy(void)
{
    if (report_skipped(settings.on_device ? "a cooperative copy is for host memory" : NULL))
        return;
    pk_type *type = layout_or("byte");
    for (int directions = 1; directions <= DIRECTIONS; directions++) {
        report_table(directions == 1 ? "One-way" : "Two-way", true,
                     COLUMNS("Size", "Method", "Count", "Time (us)", "Bandwidth (MB/s)"));
        for (struct sweep sweep = {0}; next_pattern(&sweep, type);)
            time_pattern(directions, sweep.pattern);
    }
}
