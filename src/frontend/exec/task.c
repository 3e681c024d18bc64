/* Checks a task, and says where it may be split. */
#include "task.h"

#include "frontend/base/arithmetic.h"
#include "frontend/plan/overlap.h"
#include "frontend/type/operation.h"
#include "frontend/type/signature.h"

/* A chunk is long enough to hide an atomic add and a seek, and to hold a transpose's tiles; short
 * enough that no thread waits long for the last one. */
enum { MAX_CHUNK = 256 << 10, MIN_CHUNK = 32 << 10, CHUNKS_PER_TASK = 16 };

struct pki_task pki_task_of_job(const pk_job *job)
{
    static const struct pki_operand_names from = {"from", "from_count", "from_type", "from_offset"};
    static const struct pki_operand_names to = {"to", "to_count", "to_type", "to_offset"};
    return (struct pki_task){
        {&from, (uintptr_t)job->from, job->from_count, job->from_type, job->from_offset},
        {&to, (uintptr_t)job->to, job->to_count, job->to_type, job->to_offset}};
}

static int64_t whole_elements(const struct pki_task *task, int64_t bytes)
{
    int64_t start = task->signature_offset;
    return pki_max(pki_element_start(pki_object(task->signature_type), start + bytes) - start, 0);
}

static pk_status check_start(const char *function, const char *work,
                             const struct pki_operand *operand)
{
    int64_t start = pki_element_start(pki_object(operand->type), operand->offset);
    if (start == operand->offset)
        return PK_OK;
    return PKI_FAIL(PK_ERR_ARGUMENT,
                    "%s: %s is %" PRId64 ", inside the element at %" PRId64
                    "; %s must start on an element",
                    function, operand->names->offset, operand->offset, start, work);
}

/* For a reduction or a change of byte order. */
static pk_status check_elements(const char *function, const struct pki_task *task)
{
    const char *work = task->op == PK_REPLACE ? "a big-endian window" : "a reduction";
    PKI_TRY(pki_check_operation(function, task->op, pki_object(task->signature_type)->builtins));
    PKI_TRY(check_start(function, work, &task->from));
    PKI_TRY(check_start(function, work, &task->to));
    if (task->from.type == PK_BYTE || task->to.type == PK_BYTE ||
        pki_same_signature(task->from.type, task->from.offset, task->to.type, task->to.offset,
                           task->bytes))
        return PK_OK;
    return PKI_FAIL(PK_ERR_OPERATION,
                    "%s: from_type at %" PRId64 " and to_type at %" PRId64
                    " hold different elements, so one cannot be %s into the other",
                    function, task->from.offset, task->to.offset,
                    task->op == PK_REPLACE ? "swapped" : "reduced");
}

pk_status pki_task_check_overlap(struct pki_task *task)
{
    if (task->in_any_order)
        return PK_OK;
    enum pki_overlap overlap = pki_check_overlap(task->to.plan->root, pki_operand_items(&task->to));
    task->in_any_order = overlap == PKI_PROVED_DISJOINT;
    return overlap == PKI_UNCHECKED ? PK_ERR_NO_MEMORY : PK_OK;
}

/* The plan keeps the answers for whole streams: the most items that are disjoint, and the fewest
 * that are not. Threads that race may lose an answer, but store no wrong one. */
pk_status pki_task_search_overlap(struct pki_task *task)
{
    PKI_TRY(pki_task_check_overlap(task));
    struct pki_plan *plan = (struct pki_plan *)task->to.plan;
    int64_t items = pki_operand_items(&task->to), overlapping = plan->overlapping_items;
    bool is_whole = task->to.offset == 0 && task->bytes == task->to.left;
    task->in_any_order |= items <= plan->disjoint_items;
    if (task->in_any_order || (is_whole && overlapping > 0 && items >= overlapping))
        return PK_OK;

    enum pki_overlap overlap = pki_search_overlap(pki_operand_window(&task->to, 0, task->bytes, 0));
    if (overlap == PKI_UNCHECKED)
        return PK_ERR_NO_MEMORY;
    task->in_any_order = overlap == PKI_PROVED_DISJOINT;
    if (is_whole)
        *(task->in_any_order ? &plan->disjoint_items : &plan->overlapping_items) = items;
    return PK_OK;
}

static uint8_t side_to_swap(const struct pki_task *task)
{
    if (pki_number_width(pki_object(task->signature_type)) == 1)
        return PKI_NONE_SWAPPED;
    return task->to.type == PK_BYTE ? PKI_DESTINATION_SWAPPED : PKI_SOURCE_SWAPPED;
}

pk_status pki_task_open(const char *function, struct pki_task *task, const pk_options *options,
                        bool shared)
{
    PKI_TRY(pki_operand_open(function, &task->from));
    PKI_TRY(pki_operand_open(function, &task->to));
    task->bytes = pki_min(task->from.left, task->to.left);
    task->op = options->op;
    task->in_any_order = options->flags & PK_DISJOINT;
    const struct pki_operand *typed = task->to.type == PK_BYTE ? &task->from : &task->to;
    task->signature_type = typed->type;
    task->signature_offset = typed->offset;

    task->swapped = pki_asks_swap(options) ? side_to_swap(task) : PKI_NONE_SWAPPED;
    bool has_elements = task->op != PK_REPLACE || options->flags & PK_BIG_ENDIAN;
    if (has_elements)
        PKI_TRY(check_elements(function, task));
    if ((has_elements || options->flags & PK_WHOLE_ELEMENTS) && task->bytes < typed->left)
        task->bytes = whole_elements(task, task->bytes);
    if (task->bytes == 0)
        return PK_OK;

    PKI_TRY(pki_operand_check_base(function, &task->from));
    PKI_TRY(pki_operand_check_base(function, &task->to));
    return shared || pki_task_reduces_in_steps(task) ? pki_task_check_overlap(task) : PK_OK;
}

struct pki_task pki_task_slice(const struct pki_task *task, int64_t start, int64_t end)
{
    struct pki_task slice = *task;
    slice.from.offset += start, slice.from.left -= start;
    slice.to.offset += start, slice.to.left -= start;
    slice.signature_offset += start;
    slice.bytes = end - start;
    return slice;
}

int64_t pki_task_boundary(const struct pki_task *task, int64_t bytes)
{
    if (bytes >= task->bytes)
        return task->bytes;
    return pki_task_is_plain(task) ? bytes : whole_elements(task, bytes);
}

int64_t pki_task_chunk_bytes(const struct pki_task *task)
{
    if (!task->in_any_order)
        return pki_max(task->bytes, 1);
    int64_t chunk = task->bytes / CHUNKS_PER_TASK / MIN_CHUNK * MIN_CHUNK;
    return pki_max(MIN_CHUNK, pki_min(chunk, MAX_CHUNK));
}

int64_t pki_task_run_chunk(const struct pki_task *task, int64_t start, int64_t chunk)
{
    int64_t end = pki_task_boundary(task, start + pki_min(chunk, task->bytes - start));
    start = pki_task_boundary(task, start);
    pki_task_run(task, start, end);
    return end - start;
}
