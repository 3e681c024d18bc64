/* Filling and emptying a stage. */
#include <string.h>

#include "stage.h"

enum { JOBS_AT_ONCE = 32 };

/* After a truncation an MPI has filled the buffer or left it alone, and its count does not tell
 * which. So the end of a receive's temporary is marked beforehand. */
static const char mark[] = "\x9D\x4B\xE2\x17\xC6\x71\xA8\x3F\x5A\xD3\x8E\x24\xF9\x60\xB5";

static void run_jobs(const pk_job *jobs, int count, const pk_options *options)
{
    pk_request *request;
    if (pk_start(jobs, count, options, NULL, &request) != PK_OK ||
        (request && pk_wait(&request) != PK_OK))
        pkm_die("%s", pk_last_error());
}

/* At most `limit` bytes of each piece that has this flow. */
static void move(const struct pkm_stage *stage, enum pkm_flow flow, int64_t limit)
{
    pk_job jobs[JOBS_AT_ONCE];
    pk_memory packed = stage->temporary->memory;
    pk_options options = {sizeof options, .from = flow == PKM_OUT ? stage->memory : packed,
                          .to = flow == PKM_OUT ? packed : stage->memory};
    for (int i = 0, count = 0; i < stage->count; i++) {
        const struct pkm_piece *p = &stage->pieces[i];
        char *bytes = stage->temporary->bytes + p->offset;
        int64_t length = p->bytes < limit ? p->bytes : limit;
        if (p->flow & flow && length > 0)
            jobs[count++] = flow == PKM_OUT
                                ? (pk_job){p->user, p->count, p->type, 0, bytes, length, PK_BYTE}
                                : (pk_job){bytes, length, PK_BYTE, 0, p->user, p->count, p->type};
        if (count == JOBS_AT_ONCE || (count > 0 && i == stage->count - 1)) {
            run_jobs(jobs, count, &options);
            count = 0;
        }
    }
}

static bool is_marked(const struct pkm_stage *stage)
{
    return stage->temporary->memory.kind == PK_MEMORY_HOST;
}

/* The mark is cut short for a short message. */
static int64_t mark_offset(const struct pkm_stage *stage)
{
    return stage->bytes > (int64_t)sizeof mark ? stage->bytes - (int64_t)sizeof mark : 0;
}

void pkm_begin_stage(struct pkm_stage *stage)
{
    char *bytes = stage->temporary->bytes;
    if (!stage->is_counted)
        move(stage, PKM_OUT, stage->bytes);
    else if (is_marked(stage))
        memcpy(bytes + mark_offset(stage), mark, (size_t)(stage->bytes - mark_offset(stage)));
    if (stage->is_split)
        bytes[stage->bytes] = bytes[stage->bytes - 1];
}

int pkm_class_of(int error)
{
    int class = error;
    if (error != MPI_SUCCESS)
        mpi.Error_class(error, &class);
    return class;
}

static int64_t bytes_received(const struct pkm_stage *stage, int class, const MPI_Status *status)
{
    int is_cancelled = 0;
    MPI_Count bytes = 0;
    if (class == MPI_SUCCESS) {
        mpi.Test_cancelled(status, &is_cancelled);
        mpi.Get_elements_x(status, mpi.packed, &bytes);
    }
    if (is_cancelled)
        return 0;
    if (class != MPI_ERR_TRUNCATE && bytes <= stage->bytes)
        return bytes > 0 ? bytes : 0;
    int64_t at = mark_offset(stage);
    bool is_filled = is_marked(stage) &&
                     memcmp(stage->temporary->bytes + at, mark, (size_t)(stage->bytes - at)) != 0;
    return is_filled ? stage->bytes : 0;
}

void pkm_end_stage(struct pkm_stage *stage, int error, const MPI_Status *status)
{
    if (!pkm_stage_receives(stage))
        return;
    int class = pkm_class_of(error);
    if (stage->is_split)
        stage->temporary->bytes[stage->bytes - 1] = stage->temporary->bytes[stage->bytes];
    if (stage->is_counted)
        move(stage, PKM_IN, bytes_received(stage, class, status));
    else if (class == MPI_SUCCESS)
        move(stage, PKM_IN, stage->bytes);
}
