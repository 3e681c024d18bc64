/* The blocking calls. */
#include "arithmetic.h"
#include "backend.h"
#include "hints.h"
#include "task.h"

struct transfer {
    enum pki_direction direction;
    const void *base, *packed;
    pk_type *type;
    int64_t count, offset, limit;
};

/* The arguments of the calling function. */
#define PACKING   ((struct transfer){PKI_PACK, from, packed, type, count, offset, room})
#define UNPACKING ((struct transfer){PKI_UNPACK, to, packed, type, count, offset, bytes})

/* The common call moves a whole stream whose plan is ready. It takes no lock, allocation, atomic
 * write or seek: a few comparisons and one indirect call. This gives NULL for any other call. */
static inline const struct pki_plan *plan_for_whole(struct transfer t)
{
    if (PKI_UNLIKELY(t.offset != 0) || PKI_UNLIKELY(!t.base) || PKI_UNLIKELY(!t.packed) ||
        PKI_UNLIKELY(!pki_is_derived(t.type)))
        return NULL;
    const struct pki_plan *plan = pki_ready_plan(t.type, pki_slot_for(t.count));
    if (PKI_UNLIKELY(!plan) || PKI_UNLIKELY((uint64_t)t.count - 1 >= (uint64_t)plan->max_count) ||
        PKI_UNLIKELY(t.count * t.type->size > t.limit))
        return NULL;
    return plan;
}

static inline int64_t move_whole(struct transfer t, const struct pki_plan *plan)
{
    int64_t bytes = t.count * t.type->size;
    plan->root->cpu[t.direction].kernel(plan->root, (uintptr_t)t.base + (uintptr_t)plan->origin,
                                        (uintptr_t)t.packed, 0, t.count * plan->items_per_copy);
    return bytes;
}

static inline int64_t move_window(const char *function, struct transfer t)
{
    struct pki_stream stream = {&pki_typed_names[t.direction], (uintptr_t)t.base, t.count, t.type,
                                t.offset};
    const struct pki_stream_names *packed = &pki_packed_names[t.direction];
    PKI_TRY(pki_stream_open(function, &stream));
    PKI_TRY(pki_require_natural(function, packed->count, t.limit));
    int64_t bytes = pki_min(t.limit, stream.left);
    if (bytes == 0)
        return 0;

    PKI_TRY(pki_stream_check_base(function, &stream));
    PKI_TRY(pki_require_pointer(function, packed->base, t.packed));
    pki_seq_move(pki_stream_window(&stream, 0, bytes, (uintptr_t)t.packed), t.direction);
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
    const struct pki_plan *plan = plan_for_whole(PACKING);
    return plan ? move_whole(PACKING, plan) : pack_window(from, count, type, offset, packed, room);
}

int64_t pk_unpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                  int64_t offset)
{
    const struct pki_plan *plan = plan_for_whole(UNPACKING);
    return plan ? move_whole(UNPACKING, plan)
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
