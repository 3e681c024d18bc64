/* The blocking calls. */
#include "backend/seq/seq.h"
#include "direct.h"
#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"
#include "frontend/exec/task.h"
#include "frontend/type/bounds.h"

struct transfer {
    enum pki_direction direction;
    const void *base, *packed;
    pk_type *type;
    int64_t count, offset, limit;
};

/* The arguments of the calling function. */
#define PACKING   ((struct transfer){PKI_PACK, from, packed, type, count, offset, room})
#define UNPACKING ((struct transfer){PKI_UNPACK, to, packed, type, count, offset, bytes})

/* The plan, if it is ready and the call is sure to be valid but for its window. */
static inline const struct pki_plan *plan_for(struct transfer t)
{
    if (PKI_UNLIKELY(!t.base) || PKI_UNLIKELY(!t.packed) || PKI_UNLIKELY(!pki_is_derived(t.type)))
        return NULL;
    const struct pki_plan *plan = pki_ready_plan(t.type, pki_slot_for(t.count));
    if (PKI_UNLIKELY(!plan) || PKI_UNLIKELY((uint64_t)t.count - 1 >= (uint64_t)plan->max_count))
        return NULL;
    return plan;
}

/* The common call moves a whole stream. It takes no lock, allocation, atomic write or seek: a few
 * comparisons and one indirect call. */
static inline bool is_whole(struct transfer t)
{
    return !PKI_UNLIKELY(t.offset != 0) && !PKI_UNLIKELY(t.count * t.type->size > t.limit);
}

static inline int64_t move_whole(struct transfer t, const struct pki_plan *plan)
{
    int64_t bytes = t.count * t.type->size;
    plan->root->cpu[t.direction].kernel(plan->root, (uintptr_t)t.base + (uintptr_t)plan->origin,
                                        (uintptr_t)t.packed, 0, t.count * plan->items_per_copy);
    return bytes;
}

/* Any call that might be refused is left to the plan's checks. */
static inline bool moves_directly(struct transfer t)
{
    int64_t bytes;
    return t.offset == 0 && t.base && t.packed && pki_is_derived(t.type) && t.count > 0 &&
           !pki_ready_plan(t.type, PKI_ONE_COPY) && t.type->size > 0 &&
           !__builtin_mul_overflow(t.count, t.type->size, &bytes) && bytes <= t.limit &&
           (t.count == 1 || t.count <= pki_max_count(t.type)) && pki_seq_isa() &&
           pki_claim_direct_move(pki_object(t.type), t.count);
}

PKI_OUT_OF_LINE int64_t move_with_checks(const char *function, const struct transfer *transfer)
{
    const struct transfer t = *transfer;
    if (moves_directly(t)) {
        pki_move_directly(t.direction, t.type, t.count, (uintptr_t)t.base, (uintptr_t)t.packed);
        return t.count * t.type->size;
    }
    struct pki_operand operand = {&pki_typed_names[t.direction], (uintptr_t)t.base, t.count, t.type,
                                  t.offset};
    const struct pki_operand_names *packed = &pki_packed_names[t.direction];
    PKI_TRY(pki_operand_open(function, &operand));
    PKI_TRY(pki_require_natural(function, packed->count, t.limit));
    int64_t bytes = pki_min(t.limit, operand.left);
    if (bytes == 0)
        return 0;

    PKI_TRY(pki_operand_check_base(function, &operand));
    PKI_TRY(pki_require_pointer(function, packed->base, t.packed));
    struct pki_window window = pki_operand_window(&operand, 0, bytes, (uintptr_t)t.packed);
    pki_seq_move(&window, t.direction);
    return bytes;
}

PKI_INLINE int64_t move_window(const char *function, struct transfer t)
{
    const struct pki_plan *plan = plan_for(t);
    if (!plan || t.limit <= 0 || (uint64_t)t.offset >= (uint64_t)(t.count * t.type->size))
        return move_with_checks(function, &(struct transfer){t.direction, t.base, t.packed, t.type,
                                                             t.count, t.offset, t.limit});
    int64_t bytes = pki_min(t.limit, t.count * t.type->size - t.offset);
    pki_seq_move(&(struct pki_window){plan->root, (uintptr_t)t.base + (uintptr_t)plan->origin,
                                      (uintptr_t)t.packed, t.offset, bytes},
                 t.direction);
    return bytes;
}

/* These two take the caller's own arguments, so that reaching them is a jump, and the common call
 * saves no registers for them. */

PKI_OUT_OF_LINE int64_t pack_window(const void *from, int64_t count, pk_type *type, int64_t offset,
                                    void *packed, int64_t room)
{
    return move_window("pk_pack", PACKING);
}

PKI_OUT_OF_LINE int64_t unpack_window(const void *packed, int64_t bytes, void *to, int64_t count,
                                      pk_type *type, int64_t offset)
{
    return move_window("pk_unpack", UNPACKING);
}

int64_t pk_pack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                int64_t room)
{
    const struct pki_plan *plan = plan_for(PACKING);
    return plan && is_whole(PACKING) ? move_whole(PACKING, plan)
                                     : pack_window(from, count, type, offset, packed, room);
}

int64_t pk_unpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                  int64_t offset)
{
    const struct pki_plan *plan = plan_for(UNPACKING);
    return plan && is_whole(UNPACKING) ? move_whole(UNPACKING, plan)
                                       : unpack_window(packed, bytes, to, count, type, offset);
}

int64_t pk_copy(const void *from, int64_t from_count, pk_type *from_type, void *to,
                int64_t to_count, pk_type *to_type)
{
    struct pki_task task =
        pki_task_of_job(&(pk_job){from, from_count, from_type, 0, to, to_count, to_type, 0});
    PKI_TRY(pki_task_open(__func__, &task, &(pk_options){0}, false));
    if (task.from.left > task.to.left)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: to_count is %" PRId64 ", which holds %" PRId64
                        " bytes, but the source has %" PRId64,
                        __func__, to_count, task.to.left, task.from.left);
    pki_task_run(&task, 0, task.bytes);
    return task.bytes;
}
