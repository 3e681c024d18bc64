#include "byte_order.h"

#include "backend/seq/seq.h"
#include "combine.h"

uintptr_t pki_swap_stream(const struct pki_task *task, int64_t start, int64_t bytes, uintptr_t to,
                          uintptr_t from)
{
    pki_combine(to, from, task->signature_type, task->signature_offset + start, bytes, PKI_SWAP);
    return to;
}

static const struct pki_operand *operand_of(const struct pki_task *task,
                                            enum pki_direction direction)
{
    return direction == PKI_PACK ? &task->from : &task->to;
}

/* Serves any signature: the plan moves the bytes, and then the signature swaps them. */
PKI_OUT_OF_LINE void swap_in_steps(const struct pki_task *task, enum pki_direction direction,
                                   int64_t start, int64_t end, uintptr_t contiguous)
{
    struct pki_stack_buffer buffer;
    for (int64_t bytes; start < end; start += bytes, contiguous += (uintptr_t)bytes) {
        bytes = pki_task_boundary(task, start + pki_min(end - start, sizeof buffer)) - start;
        struct pki_window window =
            pki_operand_window(operand_of(task, direction), start, bytes, (uintptr_t)&buffer);
        if (direction == PKI_UNPACK)
            pki_swap_stream(task, start, bytes, window.packed, contiguous);
        pki_seq_copy(&window, direction);
        if (direction == PKI_PACK)
            pki_swap_stream(task, start, bytes, contiguous, window.packed);
    }
}

void pki_swap_part(const struct pki_task *task, enum pki_direction direction, int64_t start,
                   int64_t bytes, uintptr_t contiguous)
{
    const struct pki_operand *operand = operand_of(task, direction);
    if (pki_operand_is_contiguous(operand)) {
        uintptr_t data = pki_operand_address(operand, start);
        pki_swap_stream(task, start, bytes, direction == PKI_PACK ? contiguous : data,
                        direction == PKI_PACK ? data : contiguous);
        return;
    }
    const int64_t period = pki_seq_swap_period(operand->type);
    if (period <= 1) {
        swap_in_steps(task, direction, start, start + bytes, contiguous);
        return;
    }

    /* The back end takes the whole periods, in one pass where it can. */
    const int64_t inside = (operand->offset + start) % period;
    const int64_t head = inside > 0 ? pki_min(bytes, period - inside) : 0;
    const int64_t tail = (bytes - head) % period, body = bytes - head - tail;
    if (head > 0)
        swap_in_steps(task, direction, start, start + head, contiguous);
    if (body > 0)
        pki_seq_swap(pki_operand_window(operand, start + head, body, contiguous + (uintptr_t)head),
                     direction, operand->type);
    if (tail > 0)
        swap_in_steps(task, direction, start + head + body, start + bytes,
                      contiguous + (uintptr_t)(head + body));
}
