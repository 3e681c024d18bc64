/* presta: pairs of ranks all exchange at once, by the method of LLNL's Presta. */
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "commands.h"
#include "files.h"

enum test { UNIDIRECTIONAL, BIDIRECTIONAL, ISEND, WAITALL, LATENCY, TESTS };
static const char *const test_names[TESTS] = {"Unidirectional", "Bidirectional", "Isend-Recv-Wait",
                                              "Waitall", "Latency"};

/* In Waitall each posted receive has its own buffer, so memory limits their number. */
enum { MAX_POSTED = 16, POSTED_BYTES = 64 << 20, LATENCY_WARMUP = 1000 };

struct pair_test {
    enum test test;
    int partner; /* in the active communicator, ranks 2n and 2n + 1 are a pair */
    int posted;
    int64_t operations;
    struct mpi_message out, in[MAX_POSTED];
};

static struct {
    struct peak {
        double bandwidth;
        int64_t bytes, processes;
    } peaks[2][METHODS]; /* one way, and both */
    double shortest;
    int64_t wrong_bytes;
} totals;

static void post_all(const struct pair_test *s, enum method method, int count)
{
    MPI_Request requests[2 * MAX_POSTED];
    MPI_Status statuses[2 * MAX_POSTED];
    for (int i = 0; i < count; i++)
        mpi_for[method].Irecv(DATA(&s->in[i], method), s->partner, 0, comm, &requests[i]);
    for (int i = 0; i < count; i++)
        before_sending(&s->out.buffers, method);
    for (int i = 0; i < count; i++)
        mpi_for[method].Isend(DATA(&s->out, method), s->partner, 0, comm, &requests[count + i]);
    mpi_for[method].Waitall(2 * count, requests, statuses);
    for (int i = 0; i < count; i++)
        after_receiving(&s->in[i].buffers, method);
}

static void operate(const struct pair_test *s, enum method method)
{
    MPI_Request request;
    MPI_Status status;
    if (s->test == BIDIRECTIONAL) {
        before_sending(&s->out.buffers, method);
        mpi_for[method].Sendrecv(DATA(&s->out, method), s->partner, 0, DATA(s->in, method),
                                 s->partner, 0, comm, &status);
        after_receiving(&s->in->buffers, method);
    } else if (s->test == ISEND) {
        before_sending(&s->out.buffers, method);
        mpi_for[method].Isend(DATA(&s->out, method), s->partner, 0, comm, &request);
        transfer(&s->in->buffers, method, false);
        mpi_for[method].Waitall(1, &request, &status);
    } else {
        for (int sender = 0; sender < (s->test == LATENCY ? 2 : 1); sender++) {
            bool sends = world.rank % 2 == sender;
            transfer(&(sends ? &s->out : s->in)->buffers, method, sends);
        }
    }
}

static void operate_many(const struct pair_test *s, enum method method, int64_t count)
{
    for (; s->test == WAITALL && count > 0; count -= s->posted)
        post_all(s, method, (int)MIN(count, s->posted));
    for (; count > 0; count--)
        operate(s, method);
}

static void run(void *context, int method)
{
    const struct pair_test *s = context;
    operate_many(s, (enum method)method, s->operations);
    if (!settings.skips_barrier && s->test != LATENCY)
        barrier();
}

/* As in Presta, wrong bytes are counted, and fail the run only at its end. */
static void validate(void *context, int which, uint64_t seed)
{
    const struct pair_test *s = context;
    enum method method = (enum method)which;
    seed *= (uint64_t)world.ranks;
    fill(payload_of(&s->out.buffers, method), seed + (uint64_t)world.rank);
    operate_many(s, method, s->posted);
    for (int i = 0; i < s->posted && (s->test != UNIDIRECTIONAL || world.rank % 2 == 1); i++)
        totals.wrong_bytes +=
            count_wrong_bytes(payload_of(&s->in[i].buffers, method), seed + (uint64_t)s->partner);
}

/* Presta reports half the time of an operation in these tests. */
static int halves_of(enum test test)
{
    return test == UNIDIRECTIONAL || test == LATENCY ? 2 : 1;
}

static void put_result(const struct pair_test *s, int method, struct timing timing)
{
    int64_t bytes = s->out.buffers.user.pattern.bytes;
    int halves = halves_of(s->test);
    double senders = s->test == UNIDIRECTIONAL ? world.ranks / 2.0 : world.ranks;
    double rate = (settings.sums_ranks ? timing.mean_rate : 1 / timing.median) / halves;
    double bandwidth = senders * (double)bytes / 1e6 * rate;
    put_count(world.ranks), put_count(bytes);
    put_text(timing.median > 0 ? method_names[method] : "Invalid measurement");
    put_real(bandwidth);
    end_timed_row(timing, bytes);

    struct peak *peak = &totals.peaks[halves == 1][method];
    if (s->test != LATENCY && timing.median > 0 && bandwidth > peak->bandwidth)
        *peak = (struct peak){bandwidth, bytes, world.ranks};
    double sample = timing.median * halves * (double)s->operations;
    totals.shortest = totals.shortest > 0 ? fmin(totals.shortest, sample) : sample;
}

static void time_pattern(enum test test, struct pattern pattern)
{
    enum { USUAL_OPERATIONS = 100, BATCH_BYTES = 1 << 20 };
    struct pair_test s = {test, world.rank ^ 1, .out = make_mpi_message(make_buffer(pattern))};
    s.posted = test == WAITALL ? (int)MIN(POSTED_BYTES / pattern.span + 1, MAX_POSTED) : 1;
    s.operations = settings.operations ? settings.operations
                                       : MIN(BATCH_BYTES / pattern.bytes + 1, USUAL_OPERATIONS);
    for (int i = 0; i < s.posted; i++)
        s.in[i] = make_mpi_message(make_buffer(pattern));
    if (test == LATENCY && timer_options.warmup < 0 &&
        pattern.bytes <= BATCH_BYTES / LATENCY_WARMUP)
        operate_many(&s, LIBPACK, LATENCY_WARMUP);

    struct trial trial = {run, validate, &s, method_count(), 100, s.operations * halves_of(test)};
    struct timings timings = measure(trial);
    for (int method = 0; method < timings.methods; method++)
        put_result(&s, method, timings.of[method]);
    free_mpi_message(&s.out);
    for (int i = 0; i < s.posted; i++)
        free_mpi_message(&s.in[i]);
}

/* There is nothing to pack, so only libpack and the MPI's datatypes are compared. */
static void time_empty_message(void)
{
    struct mpi_message plain = {.type = MPI_BYTE, .unseen_type = MPI_BYTE};
    struct pair_test s = {LATENCY, .operations = 1, .out = plain, .in = {plain}};
    struct trial trial = {run, NULL, &s, DATATYPES + 1, 10000, halves_of(LATENCY)};
    report_methods(world.ranks, method_names, 0, measure(trial));
}

/* ---- Which ranks take part, and with whom ---- */

struct pair {
    int first, second;
};

/* The counts in the file of --processes, or else 2, 4, 8 and so on up to all ranks. */
static struct rows process_counts(void)
{
    enum { MAX_DOUBLINGS = 32 };
    int max = world.ranks - world.ranks % 2;
    if (!settings.process_list) {
        struct rows rows = {0, ALLOCATE(int64_t, MAX_DOUBLINGS)};
        for (int64_t count = 2; count < max; count *= 2)
            rows.numbers[rows.count++] = count;
        rows.numbers[rows.count++] = max;
        return rows;
    }
    struct rows rows = read_rows(settings.process_list, 0, "a number of processes");
    for (int64_t i = 0; i < rows.count; i++)
        if (rows.numbers[i] < 2 || rows.numbers[i] > max || rows.numbers[i] % 2 != 0)
            fail("%s, line %" PRId64 ": %" PRId64
                 " is not an even number of processes from 2 to %d",
                 settings.process_list, rows.lines[i], rows.numbers[i], max);
    return rows;
}

/* In the order in which they become active. A node has consecutive ranks, and block placement uses
 * all of one node's before the next's. The caller frees them. */
static struct pair *list_pairs(void)
{
    int half = world.ranks / 2, per_node = (int)settings.per_node, count = 0;
    if (settings.is_nearest && half % per_node != 0)
        fail("--nearest needs an even number of whole nodes, but %d ranks are %d to a node",
             world.ranks, per_node);
    struct pair *pairs = ALLOCATE(struct pair, half);
    int step = settings.is_cyclic ? per_node : 1;
    for (int slot = 0; slot < step; slot++) {
        for (int i = slot; i < half; i += step) {
            int first = settings.is_nearest ? i + i / per_node * per_node : i;
            pairs[count++] = (struct pair){first, first + (settings.is_nearest ? per_node : half)};
        }
    }
    return pairs;
}

/* Runs the test on each number of processes. TESTS stands for the latency of an empty message. */
static void run_with_each_count(enum test test, const struct rows *counts, const struct pair *pairs)
{
    for (int64_t i = 0; i < counts->count; i++) {
        int new_rank = -1;
        for (int n = 0; n < counts->numbers[i]; n++)
            new_rank =
                world.rank == (n % 2 ? pairs[n / 2].second : pairs[n / 2].first) ? n : new_rank;
        MPI_Comm active;
        MPI_Comm_split(MPI_COMM_WORLD, new_rank < 0 ? MPI_UNDEFINED : 0, new_rank, &active);
        if (new_rank >= 0) {
            use_comm(active);
            if (test == TESTS)
                time_empty_message();
            for (struct sweep sweep = {0}; test < TESTS && next_pattern(&sweep, settings.layout);)
                time_pattern(test, sweep.pattern);
            use_comm(MPI_COMM_WORLD);
            MPI_Comm_free(&active);
        }
        barrier();
    }
}

static void report_totals(void)
{
    report_table("Peaks", false,
                 COLUMNS("Directions", "Method", "Bandwidth (MB/s)", "Size", "Processes"));
    for (int n = 0; n < 2 * METHODS; n++) {
        const struct peak *peak = &totals.peaks[n / METHODS][n % METHODS];
        if (peak->bandwidth > 0) {
            put_count(n / METHODS + 1), put_text(method_names[n % METHODS]),
                put_real(peak->bandwidth);
            put_count(peak->bytes), put_count(peak->processes);
            end_row();
        }
    }
    report_note("Shortest sample", "%.3g s, or %.0f ticks of the MPI's clock", totals.shortest,
                totals.shortest / MPI_Wtick());
    MPI_Allreduce(MPI_IN_PLACE, &totals.wrong_bytes, 1, MPI_INT64_T, MPI_SUM, comm);
    if (settings.validate)
        report_note("Wrong bytes", "%" PRId64, totals.wrong_bytes);
    if (totals.wrong_bytes > 0)
        fail("validation failed: %" PRId64 " bytes are wrong, over all ranks", totals.wrong_bytes);
}

void run_presta(void)
{
    require_ranks(2, INT_MAX);
    struct rows counts = process_counts();
    struct pair *pairs = list_pairs();
    layout_or(EVERY_OTHER_DOUBLE);
    report_note("Parameters",
                "%" PRId64 " to %" PRId64 " bytes by %" PRId64 "; %" PRId64
                " to a node, %s, paired with %s; %s the barrier; %s",
                settings.sizes.min, settings.sizes.max, settings.factor, settings.per_node,
                settings.is_cyclic ? "cyclic" : "block",
                settings.is_nearest ? "the next node" : "the other half",
                settings.skips_barrier ? "without" : "with",
                settings.sums_ranks ? "ranks summed" : "by the slowest rank");
    if (settings.shows_pairs)
        report_table("Pairs", false, COLUMNS("First", "Second", "From processes"));
    for (int i = 0; settings.shows_pairs && i < world.ranks / 2; i++) {
        put_count(pairs[i].first), put_count(pairs[i].second), put_count(2 * ((int64_t)i + 1));
        end_row();
    }
    for (enum test test = 0; test <= TESTS; test++) {
        if (settings.test != ALL && settings.test != (test == TESTS ? LATENCY : test))
            continue;
        if (test == TESTS)
            report_table("Zero-byte latency", true,
                         COLUMNS("Processes", "Method", "Max latency (us)"));
        else
            report_table(test_names[test], true,
                         COLUMNS("Processes", "Size", "Method", "Bandwidth (MB/s)",
                                 test == LATENCY ? "Max latency (us)" : "Op time (us)"));
        run_with_each_count(test, &counts, pairs);
    }
    report_totals();
    free(counts.numbers), free(counts.lines), free(pairs);
}
