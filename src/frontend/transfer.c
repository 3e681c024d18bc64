/* Packing and unpacking: checks a call, finds its window and hands it to the back end. */
#include "arithmetic.h"
#include "backend.h"
#include "hints.h"
#include "options.h"
#include "planner.h"

/* No data lives below this address, so a NULL base that leads there is a mistake. */
enum { LOWEST_ADDRESS = 4096 };

struct transfer {
    const char *function;
    enum pki_direction direction;
    const void *base, *packed;
    pk_type *type;
    int64_t count, offset, limit;
};

static pk_status check_arguments(const struct transfer *t)
{
    PKI_TRY(pki_require_type(t->function, "type", t->type));
    PKI_TRY(pki_require_natural(t->function, "count", t->count));
    PKI_TRY(pki_require_natural(t->function, "offset", t->offset));
    return pki_require_natural(t->function, t->direction == PKI_PACK ? "room" : "bytes", t->limit);
}

static pk_status check_buffers(const struct transfer *t, const struct pki_plan *plan)
{
    if (!t->base && plan->origin < LOWEST_ADDRESS)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: %s is NULL, but the type's first displacement, %" PRId64
                        ", is no address",
                        t->function, t->direction == PKI_PACK ? "from" : "to", plan->origin);
    return pki_require_pointer(t->function, "packed", t->packed);
}

/* Returns the length of the window, or a status. The plan is NULL if there is no data. */
static int64_t find_window(const struct transfer *t, uint64_t flags, const struct pki_plan **plan)
{
    struct pk_type_object *type = pki_object(t->type);
    *plan = NULL;
    if (type->size > 0 && t->count > 0) {
        PKI_TRY(pki_get_plan(type, pki_slot_for(t->count), plan));
        if (t->count > (*plan)->max_count)
            return PKI_FAIL(PK_ERR_OVERFLOW,
                            "%s: count is %" PRId64 "; with size %" PRId64 " and extent %" PRId64
                            ", more than %" PRId64 " copies overflow int64_t",
                            t->function, t->count, type->size, pki_extent(type),
                            (*plan)->max_count);
    }

    int64_t total = t->count * type->size;
    if (t->offset > total)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: offset is %" PRId64 ", past the end of the packed stream at %" PRId64,
                        t->function, t->offset, total);
    if (t->limit >= total - t->offset)
        return total - t->offset;
    if (flags & PK_WHOLE_ELEMENTS)
        return pki_max(pk_type_element_start(t->type, t->offset + t->limit) - t->offset, 0);
    return t->limit;
}

/* Returns the number of bytes moved, or a status. */
static int64_t move_window(const struct transfer *t, uint64_t flags)
{
    PKI_TRY(check_arguments(t));
    const struct pki_plan *plan;
    int64_t bytes = find_window(t, flags, &plan);
    if (bytes <= 0 || !plan)
        return bytes;

    PKI_TRY(check_buffers(t, plan));
    pki_seq_move(plan->root, t->direction, (uintptr_t)t->base + (uintptr_t)plan->origin,
                 (uintptr_t)t->packed, t->offset, bytes);
    return bytes;
}

/* The arguments of the calling function. */
#define PACKING(name) ((struct transfer){name, PKI_PACK, from, packed, type, count, offset, room})
#define UNPACKING(name)                                                                            \
    ((struct transfer){name, PKI_UNPACK, to, packed, type, count, offset, bytes})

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

/* These two take the caller's own arguments, so that reaching them is a jump, and the common call
 * saves no registers for them. */

PKI_OUT_OF_LINE int64_t pack_window(const void *from, int64_t count, pk_type *type, int64_t offset,
                                    void *packed, int64_t room)
{
    return move_window(&PACKING("pk_pack"), 0);
}

PKI_OUT_OF_LINE int64_t unpack_window(const void *packed, int64_t bytes, void *to, int64_t count,
                                      pk_type *type, int64_t offset)
{
    return move_window(&UNPACKING("pk_unpack"), 0);
}

int64_t pk_pack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                int64_t room)
{
    const struct pki_plan *plan = plan_for_whole(PACKING(__func__));
    return plan ? move_whole(PACKING(__func__), plan)
                : pack_window(from, count, type, offset, packed, room);
}

int64_t pk_unpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                  int64_t offset)
{
    const struct pki_plan *plan = plan_for_whole(UNPACKING(__func__));
    return plan ? move_whole(UNPACKING(__func__), plan)
                : unpack_window(packed, bytes, to, count, type, offset);
}

static pk_status start(const struct transfer *t, const pk_options *given, int64_t *actual,
                       pk_request **request)
{
    if (actual)
        *actual = 0;
    PKI_TRY(pki_require_pointer(t->function, "request", request));
    *request = NULL;
    pk_options options;
    PKI_TRY(pki_read_options(t->function, given, &options));

    int64_t moved = move_window(t, options.flags);
    if (moved < 0)
        return (pk_status)moved;
    if (actual)
        *actual = moved;
    return PK_OK;
}

pk_status pk_ipack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                   int64_t room, const pk_options *options, int64_t *actual, pk_request **request)
{
    return start(&PACKING(__func__), options, actual, request);
}

pk_status pk_iunpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                     int64_t offset, const pk_options *options, int64_t *actual,
                     pk_request **request)
{
    return start(&UNPACKING(__func__), options, actual, request);
}

pk_status pk_type_prepare(pk_type *type, const pk_options *options)
{
    pk_options checked;
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_read_options(__func__, options, &checked));
    if (pki_object(type)->size == 0)
        return PK_OK;

    /* The plan for many copies is made from that for one. */
    const struct pki_plan *plan;
    return pki_get_plan(pki_object(type), PKI_MANY_COPIES, &plan);
}
