#include "byte_order.h"

#include "backend/seq/seq.h"
#include "combine.h"

/* From this mean size on, the members of a struct repay a seek each. */
enum { LONG_MEMBER = 2048 };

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

static void note_address(void *address, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    *(uintptr_t *)address = user;
}

/* A struct of long arrays: each is swapped by its own plan, which may have numbers of one width. */
static void swap_by_members(const struct pki_task *task, enum pki_direction direction,
                            int64_t start, int64_t end, uintptr_t contiguous)
{
    const struct pki_operand *whole = operand_of(task, direction);
    const struct pk_type_object *record = pki_object(pki_repeated_part(whole->type));
    for (int64_t bytes; start < end; start += bytes, contiguous += (uintptr_t)bytes) {
        const int64_t offset = (whole->offset + start) % record->size;
        const int64_t i = pki_member_at(record, offset), inside = offset - record->member_starts[i];
        struct pki_operand member = {whole->names, 0, record->contents.lengths[i],
                                     record->contents.members[i], inside};
        bytes = pki_min(end - start, member.count * pki_object(member.type)->size - inside);
        member.plan = pki_plan_for(pki_object(member.type), pki_slot_for(member.count));
        if (!member.plan) { /* out of memory */
            swap_in_steps(task, direction, start, start + bytes, contiguous);
            continue;
        }
        pki_visit_runs(pki_operand_window(whole, start - inside, 1, 0), note_address, &member.base);
        member.base -= (uintptr_t)member.plan->origin;

        struct pki_task part = pki_task_slice(task, start, start + bytes);
        *(direction == PKI_PACK ? &part.from : &part.to) = member;
        pki_swap_part(&part, direction, 0, bytes, contiguous);
    }
}

static bool has_long_members(pk_type *type)
{
    const struct pk_type_object *record = pki_object(pki_repeated_part(type));
    return record->size / record->contents.count >= LONG_MEMBER;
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
    if (period == 0) {
        (has_long_members(operand->type) ? swap_by_members : swap_in_steps)(
            task, direction, start, start + bytes, contiguous);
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
