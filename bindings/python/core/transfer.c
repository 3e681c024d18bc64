#include "transfer.h"

#include "fence.h"

enum {
    /* Less work than this ends sooner than another thread could make use of the GIL. */
    LONG_BYTES = 16 << 10,

    /* A temporary that stays in the first-level cache. */
    NEAR_BYTES = 16 << 10,
};

static const pk_memory host = {PK_MEMORY_HOST};

/* ---- Without the GIL. These return the bytes moved, or a status. ---- */

static bool is_on_host(const pk_options *options, uintptr_t stream)
{
    return options->from.kind == PK_MEMORY_HOST && options->to.kind == PK_MEMORY_HOST && !stream;
}

static bool is_plain(const pk_options *options)
{
    return !options->flags && options->op == PK_REPLACE;
}

static int64_t run_with_options(const pk_job *job, pk_options options, uintptr_t stream)
{
    /* Beside a GPU it matters whether host memory is pinned, and only the driver knows. */
    if (!is_on_host(&options, stream)) {
        options.from = options.from.kind == PK_MEMORY_HOST ? (pk_memory){0} : options.from;
        options.to = options.to.kind == PK_MEMORY_HOST ? (pk_memory){0} : options.to;
    }
    int64_t moved;
    pk_request *request = NULL;
    pk_status status = stream ? pk_enqueue(job, 1, &options, &moved, (void *)stream)
                              : pk_start(job, 1, &options, &moved, &request);
    if (status == PK_OK)
        status = pk_wait(&request);
    return status == PK_OK ? moved : status;
}

static int64_t run(const pk_job *job, const pk_options *options, uintptr_t stream)
{
    if (!is_on_host(options, stream) || !is_plain(options) || options->threads > 1)
        return run_with_options(job, *options, stream);
    if (job->to_type == PK_BYTE && job->to_offset == 0)
        return pk_pack(job->from, job->from_count, job->from_type, job->from_offset, job->to,
                       job->to_count);
    if (job->from_type == PK_BYTE && job->from_offset == 0)
        return pk_unpack(job->from, job->from_count, job->to, job->to_count, job->to_type,
                         job->to_offset);
    return run_with_options(job, *options, stream);
}

/* Reads `bytes` of the source into the temporary, and only then writes the target. The step that
 * swaps or reduces is the one whose other side names the elements. */
static int64_t run_through(const struct pkp_transfer *t, const pk_job *job, void *temporary,
                           int64_t bytes)
{
    const pk_job in = {job->from, job->from_count, job->from_type, job->from_offset,
                       temporary, bytes,           PK_BYTE};
    pk_job out = {temporary, bytes,         PK_BYTE,      0,
                  job->to,   job->to_count, job->to_type, job->to_offset};
    pk_options reading = t->options, writing = t->options;
    reading.to = writing.from = host;
    pk_options *plain = job->to_type == PK_BYTE ? &writing : &reading;
    plain->flags = 0;
    plain->op = PK_REPLACE;

    if (reading.op != PK_REPLACE) {
        const pk_job old = {job->to,   job->to_count, PK_BYTE, job->to_offset,
                            temporary, bytes,         PK_BYTE};
        const pk_options fetching = {sizeof fetching, .from = t->options.to, .to = host};
        int64_t status = run(&old, &fetching, t->stream);
        if (status < 0)
            return status;
    }
    out.from_count = run(&in, &reading, t->stream);
    return out.from_count < 0 ? out.from_count : run(&out, &writing, t->stream);
}

/* As memmove() does, starts at the end that the data moves towards. No window then overwrites what
 * a later one reads, if it holds whole items. */
static int64_t shift_by_windows(const struct pkp_transfer *t, void *temporary, int64_t room)
{
    const bool is_upward = (uintptr_t)t->job.to > (uintptr_t)t->job.from;
    const int64_t windows = (t->bytes - 1) / room + 1;
    for (int64_t i = 0; i < windows; i++) {
        pk_job job = t->job;
        job.from_offset = job.to_offset = (is_upward ? windows - 1 - i : i) * room;
        int64_t moved = run_through(t, &job, temporary, pkp_min(room, t->bytes - job.to_offset));
        if (moved < 0)
            return moved;
    }
    return t->bytes;
}

static int64_t run_overlapping(const struct pkp_transfer *t, void *temporary, int64_t room)
{
    return room < t->bytes ? shift_by_windows(t, temporary, room)
                           : run_through(t, &t->job, temporary, t->bytes);
}

/* ---- With the GIL ---- */

static PyThreadState *release_gil(const struct pkp_transfer *t)
{
    return t->bytes >= LONG_BYTES || !is_on_host(&t->options, t->stream) ? PyEval_SaveThread()
                                                                         : NULL;
}

static int64_t take_gil(PyThreadState *thread, int64_t result)
{
    if (thread)
        PyEval_RestoreThread(thread);
    return pkp_succeeded(result) ? result : -1;
}

/* How much of the source must be read at a time. */
static int64_t room_for(const struct pkp_transfer *t)
{
    if (t->overlap != PKP_SHIFTED || !is_on_host(&t->options, t->stream))
        return t->bytes;
    const int64_t item = pkp_element_type(t->views[PKP_TO]->element)->size;
    return pkp_min(t->bytes, pkp_max(NEAR_BYTES / item, 1) * item);
}

/* A contiguous copy that overlaps needs no temporary. */
static bool suits_memmove(const struct pkp_transfer *t)
{
    return t->job.to_type == PK_BYTE && t->job.from_type == PK_BYTE && t->overlap != PKP_APART &&
           is_plain(&t->options) && is_on_host(&t->options, t->stream);
}

static int64_t transfer_by_memmove(const struct pkp_transfer *t)
{
    PyThreadState *thread = release_gil(t);
    memmove((char *)t->job.to + t->job.to_offset, (const char *)t->job.from + t->job.from_offset,
            (size_t)t->bytes);
    return take_gil(thread, t->bytes);
}

static int64_t transfer_overlapping(const struct pkp_transfer *t)
{
    const int64_t room = room_for(t);
    void *temporary = PyMem_Malloc((size_t)room);
    if (!pkp_allocated(temporary))
        return -1;
    pkp_expect_writes(temporary, room);
    PyThreadState *thread = release_gil(t);
    const int64_t moved = take_gil(thread, run_overlapping(t, temporary, room));
    PyMem_Free(temporary);
    return moved;
}

static int64_t enqueue(const struct pkp_transfer *t)
{
    const bool is_apart = t->overlap == PKP_APART;
    PyObject *temporary = PyBytes_FromStringAndSize(NULL, is_apart ? 0 : t->bytes);
    PyObject *target = temporary ? pkp_view_keeper(t->views[PKP_TO]) : NULL;
    PyObject *source = target ? pkp_view_keeper(t->views[PKP_FROM]) : NULL;
    PyObject *keepers = source ? PyTuple_Pack(3, temporary, target, source) : NULL;
    struct pkp_fence *fence = keepers ? pkp_fence_open((void *)t->stream, keepers) : NULL;
    int64_t moved = -1;
    if (fence) {
        PyThreadState *thread = release_gil(t);
        moved =
            take_gil(thread, is_apart ? run(&t->job, &t->options, t->stream)
                                      : run_overlapping(t, PyBytes_AS_STRING(temporary), t->bytes));
        pkp_fence_close(fence); /* even a failure may have queued some work */
    }
    Py_XDECREF(keepers);
    Py_XDECREF(source);
    Py_XDECREF(target);
    Py_XDECREF(temporary);
    return moved;
}

int64_t pkp_transfer(const struct pkp_transfer *transfer)
{
    if (transfer->bytes == 0)
        return 0;
    if (transfer->stream)
        return enqueue(transfer);
    if (suits_memmove(transfer))
        return transfer_by_memmove(transfer);
    if (transfer->overlap != PKP_APART)
        return transfer_overlapping(transfer);
    PyThreadState *thread = release_gil(transfer);
    return take_gil(thread, run(&transfer->job, &transfer->options, PKP_NO_STREAM));
}
