/* Does a part of a task: directly if one side is contiguous or the two can be paired, and otherwise
 * through a bounce buffer that stays in the cache. */
#include "backend/seq/seq.h"
#include "byte_order.h"
#include "combine.h"
#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"
#include "task.h"

enum {
    /* A run of this length on one side repays a seek on the other, and saves the bounce buffer. */
    LONG_RUN = 1024,

    /* A band is neighbouring columns of a matrix. It is this wide, unless it would then not fit in
       the second-level cache. */
    BAND_WIDTH = 256,
    BAND_BYTES = 512 << 10,
    BANDS = 16,

    /* Each of a reduction's three buffers, which share the stack with the making of a table. */
    STEP_BYTES = 4096,

    WIDEST_ELEMENT = sizeof(long double _Complex),
};

/* Copies, swaps or reduces between a part of an operand and contiguous memory. */
static void apply(const struct pki_task *task, const struct pki_operand *operand, int64_t start,
                  int64_t bytes, uintptr_t contiguous)
{
    struct pki_window window = pki_operand_window(operand, start, bytes, contiguous);
    enum pki_direction direction = operand == &task->from ? PKI_PACK : PKI_UNPACK;
    if (task->swapped)
        pki_swap_part(task, direction, start, bytes, contiguous);
    else if (task->op == PK_REPLACE)
        pki_seq_copy(&window, direction);
    else
        pki_seq_reduce(window, direction,
                       pki_first_builtin(pki_object(task->signature_type)->builtins), task->op);
}

/* The address of these bytes in one piece: in place, or packed into the bounce buffer. */
static uintptr_t fetch(const struct pki_operand *operand, int64_t start, int64_t bytes,
                       void *buffer)
{
    if (pki_operand_is_contiguous(operand))
        return pki_operand_address(operand, start);
    struct pki_window window = pki_operand_window(operand, start, bytes, (uintptr_t)buffer);
    pki_seq_copy(&window, PKI_PACK);
    return (uintptr_t)buffer;
}

/* ---- A copy, a swap, or one scalar type: the kernels follow a plan themselves ---- */

static void run_through(const struct pki_task *task, int64_t start, int64_t end, void *buffer,
                        int64_t room)
{
    for (int64_t bytes; start < end; start += bytes) {
        bytes = pki_task_boundary(task, start + pki_min(end - start, room)) - start;
        apply(task, &task->to, start, bytes, fetch(&task->from, start, bytes, buffer));
    }
}

PKI_OUT_OF_LINE void run_through_buffer(const struct pki_task *task, int64_t start, int64_t end)
{
    struct pki_stack_buffer buffer;
    run_through(task, start, end, buffer.bytes, PKI_STACK_BUFFER_BYTES);
}

/* The bytes that a band takes in a transpose's stream; 0 for any other layout. */
static int64_t band_of(const struct pki_operand *operand)
{
    for (const struct pki_node *node = operand->plan->root; node->kind == PK_NODE_LOOP;
         node = node->child)
        if (node->child->kind == PK_NODE_LOOP && node->stride > 0 &&
            node->stride < BAND_WIDTH / 4 && node->child->size <= BAND_BYTES / 2)
            return pki_min(BAND_WIDTH / node->stride, BAND_BYTES / node->child->size) *
                   node->child->size;
    return 0;
}

/* A transpose can go by tiles only a band at a time, and a band is too large for the stack.
 * These buffers cost nothing until they are used. False if other threads have them all. */
static bool run_through_band(const struct pki_task *task, int64_t start, int64_t end, int64_t band)
{
    static _Alignas(64) char buffers[BANDS][BAND_BYTES];
    static atomic_bool is_taken[BANDS];
    for (int i = 0; i < BANDS; i++) {
        if (atomic_exchange_explicit(&is_taken[i], true, memory_order_acquire))
            continue;
        run_through(task, start, end, buffers[i], band);
        atomic_store_explicit(&is_taken[i], false, memory_order_release);
        return true;
    }
    return false;
}

struct pairing {
    const struct pki_task *task;
    const struct pki_operand *other;
};

/* `start` counts bytes into the task: run_typed() makes that the `packed` of its window. */
static void apply_to_run(void *context, uintptr_t run, uintptr_t start, int64_t bytes)
{
    const struct pairing *pairing = context;
    apply(pairing->task, pairing->other, (int64_t)start, bytes, run);
}

static void run_typed(const struct pki_task *task, int64_t start, int64_t end)
{
    struct pki_window source = pki_operand_window(&task->from, start, end - start, 0);
    if (pki_task_is_plain(task) && task->from.plan == task->to.plan &&
        task->from.offset == task->to.offset && pki_seq_mirror_pays(&source)) {
        pki_seq_mirror(&source, task->to.base - task->from.base);
        return;
    }
    bool is_small = end - start <= PKI_STACK_BUFFER_BYTES;
    int64_t band = is_small ? 0 : pki_max(band_of(&task->from), band_of(&task->to));
    struct pki_window target = pki_operand_window(&task->to, start, end - start, 0);
    if (pki_task_is_plain(task) && pki_seq_zip(&source, &target, is_small || band > 0))
        return;
    if (band > PKI_STACK_BUFFER_BYTES / 2 && run_through_band(task, start, end, band))
        return;
    bool by_source = pki_operand_mean_run(&task->from) > pki_operand_mean_run(&task->to);
    const struct pki_operand *longer = by_source ? &task->from : &task->to;
    bool divides_elements = task->swapped && !pki_holds_one_scalar(pki_object(longer->type));
    if (pki_operand_mean_run(longer) < LONG_RUN || divides_elements)
        run_through_buffer(task, start, end);
    else
        pki_visit_runs(pki_operand_window(longer, start, end - start, (uintptr_t)start),
                       apply_to_run, &(struct pairing){task, by_source ? &task->to : &task->from});
}

/* ---- Other reductions: the plans move the bytes, and the signature reduces them ---- */

static int64_t next_element(const struct pki_task *task, int64_t start)
{
    int64_t bytes = 1;
    while (bytes < WIDEST_ELEMENT && pki_task_boundary(task, start + bytes) == start)
        bytes++;
    return start + bytes;
}

/* A destination that may overlap is updated one element at a time, so that each sees the last. */
PKI_OUT_OF_LINE void reduce_in_steps(const struct pki_task *task, int64_t start, int64_t end)
{
    bool is_contiguous = pki_operand_is_contiguous(&task->to);
    _Alignas(64) char source[STEP_BYTES], destination[STEP_BYTES], native[STEP_BYTES];

    for (int64_t stop; start < end; start = stop) {
        stop = is_contiguous || task->in_any_order
                   ? pki_task_boundary(task, start + pki_min(end - start, STEP_BYTES))
                   : next_element(task, start);
        int64_t bytes = stop - start;
        uintptr_t to = fetch(&task->to, start, bytes, destination);
        uintptr_t from = fetch(&task->from, start, bytes, source), result = to;
        if (task->swapped == PKI_SOURCE_SWAPPED)
            from = pki_swap_stream(task, start, bytes, (uintptr_t)native, from);
        if (task->swapped == PKI_DESTINATION_SWAPPED)
            result = pki_swap_stream(task, start, bytes, (uintptr_t)native, to);
        pki_combine(result, from, task->signature_type, task->signature_offset + start, bytes,
                    task->op);
        if (result != to)
            pki_swap_stream(task, start, bytes, to, result);
        if (!is_contiguous) {
            struct pki_window window = pki_operand_window(&task->to, start, bytes, to);
            pki_seq_copy(&window, PKI_UNPACK);
        }
    }
}

void pki_task_run(const struct pki_task *task, int64_t start, int64_t end)
{
    if (start == end)
        return;
    if (pki_task_reduces_in_steps(task))
        reduce_in_steps(task, start, end);
    else if (pki_operand_is_contiguous(&task->to))
        apply(task, &task->from, start, end - start, pki_operand_address(&task->to, start));
    else if (pki_operand_is_contiguous(&task->from))
        apply(task, &task->to, start, end - start, pki_operand_address(&task->from, start));
    else
        run_typed(task, start, end);
}
