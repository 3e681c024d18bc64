/* Filling and emptying a stage. */
#include <pthread.h>
#include <string.h>
#include <sys/random.h>

#include "stage.h"

enum { JOBS_AT_ONCE = 32 };

/* ---- Patterns. Data equals a word of one by a chance of 1 in 2^64. ---- */

static atomic_uint_least64_t patterns;

static void seed_patterns(void)
{
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0)
        pkm_die("the system gives no random numbers");
    patterns = seed;
}

/* Each is used once, since a collective may pass an unfilled part on as data. */
static uint64_t new_pattern(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, seed_patterns);
    return atomic_fetch_add_explicit(&patterns, 0x9E3779B97F4A7C15, memory_order_relaxed);
}

static void fill(char *bytes, int64_t length, uint64_t pattern)
{
    for (int64_t at = 0; at < length; at += (int64_t)sizeof pattern)
        memcpy(bytes + at, &pattern, sizeof pattern);
}

static int64_t without_pattern(const char *bytes, int64_t length, uint64_t pattern)
{
    while (length > 0 && memcmp(bytes + length - sizeof pattern, &pattern, sizeof pattern) == 0)
        length -= (int64_t)sizeof pattern;
    return length;
}

/* ---- Statuses. After a truncation an MPI has filled the buffer or left it alone, and its count
 * does not tell which. So the end of the buffer is marked beforehand. ---- */

static const char mark[] = "\x9D\x4B\xE2\x17\xC6\x71\xA8\x3F\x5A\xD3\x8E\x24\xF9\x60\xB5";

/* The mark is cut short for a short message. One on a device has none. */
static size_t mark_length(const struct pkm_stage *stage)
{
    if (stage->bounce->memory.kind != PK_MEMORY_HOST)
        return 0;
    return stage->bytes < (int64_t)sizeof mark ? (size_t)stage->bytes : sizeof mark;
}

static char *mark_place(const struct pkm_stage *stage)
{
    return stage->bounce->bytes + stage->bytes - mark_length(stage);
}

static int64_t bytes_by_status(const struct pkm_stage *stage, int error, const MPI_Status *status)
{
    int class = error, is_cancelled = 0;
    MPI_Count bytes = 0;
    if (error == MPI_SUCCESS) {
        mpi()->Get_elements_x(status, mpi()->byte, &bytes);
        if (stage->timing != PKM_BLOCKING)
            mpi()->Test_cancelled(status, &is_cancelled);
    } else {
        mpi()->Error_class(error, &class);
    }
    if (is_cancelled)
        return 0;
    if (class != MPI_ERR_TRUNCATE && bytes >= 0 && bytes <= stage->bytes)
        return bytes;
    return memcmp(mark_place(stage), mark, mark_length(stage)) != 0 ? stage->bytes : 0;
}

/* ---- Moving ---- */

struct batch {
    struct pkm_stage *stage;
    pk_memory from, to;
    int count;
    pk_job jobs[JOBS_AT_ONCE];
};

static void open_batch(struct batch *batch, struct pkm_stage *stage, pk_memory from, pk_memory to)
{
    batch->stage = stage;
    batch->from = from;
    batch->to = to;
    batch->count = 0;
}

static void flush(struct batch *batch)
{
    if (batch->count > 0 && !batch->stage->has_failed &&
        !pkm_run_jobs(batch->jobs, batch->count, 0, batch->from, batch->to)) {
        pkm_tell_cause(pk_last_error());
        batch->stage->has_failed = true;
    }
    batch->count = 0;
}

/* One on the host is done at once, which takes less than collecting it. */
static void add(struct batch *batch, pk_job job)
{
    if (!pkm_may_meet_gpu()) {
        if ((job.to_type == PK_BYTE
                 ? pk_pack(job.from, job.from_count, job.from_type, 0, job.to, job.to_count)
                 : pk_unpack(job.from, job.from_count, job.to, job.to_count, job.to_type, 0)) < 0)
            pkm_die("%s", pk_last_error());
        return;
    }
    batch->jobs[batch->count++] = job;
    if (batch->count == JOBS_AT_ONCE)
        flush(batch);
}

void pkm_begin_stage(struct pkm_stage *stage)
{
    struct batch batch;
    open_batch(&batch, stage, stage->memory, stage->bounce->memory);
    stage->has_failed = false;
    if (stage->receives && stage->gauge == PKM_BY_PATTERN)
        stage->pattern = new_pattern();
    for (const struct pkm_piece *p = stage->pieces; p < stage->pieces + stage->count; p++) {
        char *bytes = stage->bounce->bytes + p->offset;
        if (p->bytes == 0 || p->flow == PKM_STILL)
            continue;
        if (p->flow & PKM_OUT || stage->gauge == PKM_UNGAUGED)
            add(&batch, (pk_job){p->user, p->count, p->type, 0, bytes, p->bytes, PK_BYTE});
        else if (stage->gauge == PKM_BY_PATTERN)
            fill(bytes, p->bytes, stage->pattern);
        else if (stage->gauge == PKM_BY_STATUS)
            memcpy(mark_place(stage), mark, mark_length(stage));
    }
    flush(&batch);
    if (stage->is_split)
        stage->bounce->bytes[stage->bytes] = stage->bounce->bytes[stage->bytes - 1];
}

static int64_t bytes_come(const struct pkm_stage *stage, const struct pkm_piece *piece, int error,
                          const MPI_Status *status)
{
    if (stage->gauge == PKM_BY_SUCCESS)
        return error == MPI_SUCCESS ? piece->bytes : 0;
    if (stage->gauge == PKM_BY_STATUS)
        return bytes_by_status(stage, error, status);
    if (stage->gauge == PKM_UNGAUGED)
        return piece->bytes;
    return without_pattern(stage->bounce->bytes + piece->offset, piece->bytes, stage->pattern);
}

void pkm_end_stage(struct pkm_stage *stage, int error, const MPI_Status *status)
{
    struct batch batch;
    open_batch(&batch, stage, stage->bounce->memory, stage->memory);
    if (stage->is_split)
        stage->bounce->bytes[stage->bytes - 1] = stage->bounce->bytes[stage->bytes];
    for (const struct pkm_piece *p = stage->pieces; p < stage->pieces + stage->count; p++) {
        int64_t bytes = p->flow & PKM_IN && p->bytes > 0 ? bytes_come(stage, p, error, status) : 0;
        if (bytes > 0)
            add(&batch, (pk_job){stage->bounce->bytes + p->offset, bytes, PK_BYTE, 0, p->user,
                                 p->count, p->type});
    }
    flush(&batch);
}
