/* The fast path, which pk_pack(), pk_ipack(), pk_start() and their inverses all try first: a plain
 * copy in host memory, between a packed buffer and a typed one. Whatever it declines, and so every
 * mistake, becomes a task (exec/task.h), which ends in the same kernels. */
#ifndef PKI_FAST_PATH_H
#define PKI_FAST_PATH_H

#include "backend/cuda/gpu.h"
#include "backend/seq/seq.h"
#include "frontend/base/compiler.h"
#include "frontend/type/elements.h"
#include "options.h"

/* The arguments of pk_pack() or pk_unpack(). `limit` is the length of the packed buffer. */
struct pki_call {
    enum pki_direction direction;
    const void *user;
    int64_t count;
    pk_type *type;
    int64_t offset;
    const void *packed;
    int64_t limit;
};

/* Whether options are valid, and ask for no reduction, threads or GPU, and no other flags. */
PKI_INLINE bool pki_asks_copy(const pk_options *options, uint64_t flags)
{
    return !options || (PKI_USUALLY(options->size == sizeof *options) &&
                        PKI_USUALLY(((options->flags & ~flags) | (unsigned)options->op |
                                     (unsigned)options->threads) == 0) &&
                        PKI_USUALLY((unsigned)options->from.kind <= PK_MEMORY_PINNED) &&
                        PKI_USUALLY((unsigned)options->to.kind <= PK_MEMORY_PINNED));
}

/* For such options: whether both buffers are known to be on the host without asking the loader. */
PKI_INLINE bool pki_is_known_on_host(const pk_options *options)
{
    return PKI_USUALLY(atomic_load_explicit(&pki_gpu_ruled_out, memory_order_relaxed)) ||
           (options && options->from.kind != PK_MEMORY_ANY && options->to.kind != PK_MEMORY_ANY);
}

static inline bool pki_is_host_copy(const pk_options *options, uint64_t flags)
{
    return pki_asks_copy(options, flags) &&
           (pki_is_known_on_host(options) || pki_gpu_state() != PK_GPU_DRIVER_LOADED);
}

PKI_INLINE bool pki_serves_count(const struct pki_plan *plan, int64_t count)
{
    return PKI_USUALLY(plan) && PKI_USUALLY((uint64_t)count - 1 < (uint64_t)plan->max_count);
}

/* Makes the plan if need be, and finds the window to copy. False if the call needs a task. */
PKI_INLINE bool pki_prepare_window(struct pki_call call, uint64_t flags, struct pki_window *window)
{
    if (PKI_UNLIKELY(!pki_is_type(call.type) || !call.user || !call.packed))
        return false;
    struct pk_type_object *type = pki_object(call.type);
    const struct pki_plan *plan = pki_ready_plan(type, pki_slot_for(call.count));
    if (PKI_UNLIKELY(!plan) && type->size > 0 && call.count > 0 && pki_seq_init())
        plan = pki_make_plan(type, pki_slot_for(call.count));
    if (!pki_serves_count(plan, call.count) || call.limit <= 0 ||
        (uint64_t)call.offset >= (uint64_t)(call.count * type->size))
        return false;
    int64_t bytes = call.count * type->size - call.offset;
    if (bytes > call.limit)
        bytes = flags & PK_WHOLE_ELEMENTS
                    ? pki_element_start(type, call.offset + call.limit) - call.offset
                    : call.limit;
    *window = (struct pki_window){plan->root, (uintptr_t)call.user + (uintptr_t)plan->origin,
                                  (uintptr_t)call.packed, call.offset, bytes};
    return bytes > 0;
}

/* ---- Whole streams ---- */

PKI_INLINE bool pki_starts_derived_stream(struct pki_call call)
{
    if (!PKI_USUALLY(call.offset == 0) || !PKI_USUALLY(pki_is_derived(call.type)))
        return false;
    __asm__ volatile(""); /* gcc would merge these tests into longer arithmetic */
    if (!PKI_USUALLY(call.packed))
        return false;
    __asm__ volatile("");
    return PKI_USUALLY(call.user);
}

/* NULL unless the type has one for just this call. */
PKI_INLINE const struct pki_routine *pki_routine_for(struct pki_call call)
{
    if (!pki_starts_derived_stream(call))
        return NULL;
    const struct pki_routine *routine = pki_attached(&call.type->routines[call.direction]);
    return PKI_LIKELY(routine) && PKI_LIKELY(routine->count == call.count) &&
                   PKI_USUALLY(routine->bytes <= call.limit)
               ? routine
               : NULL;
}

/* The commonest window is a derived type's whole stream. That needs no cutting, so once the root
 * is bound, which takes one or two uses, it is one call of the kernel. A short one goes the longer
 * way, on which it is counted, until it is settled whether the type gets a routine. */
struct pki_whole_stream {
    const struct pki_binding *binding;
    const struct pki_plan *plan;
    int64_t bytes;
};

PKI_INLINE bool pki_find_whole_stream(struct pki_call call, struct pki_whole_stream *whole)
{
    if (!pki_starts_derived_stream(call))
        return false;
    const struct pki_plan *plan = pki_ready_plan(call.type, pki_slot_for(call.count));
    if (!pki_serves_count(plan, call.count))
        return false;
    *whole = (struct pki_whole_stream){pki_ready_binding(plan->root, call.direction), plan,
                                       call.count * call.type->size};
    return PKI_USUALLY(whole->bytes <= call.limit) && PKI_USUALLY(whole->binding) &&
           (whole->bytes > PKI_MOST_ROUTINE_BYTES ||
            PKI_USUALLY(pki_attached(&call.type->routines[call.direction])));
}

PKI_INLINE pk_status pki_copy_whole_stream(struct pki_call call, struct pki_whole_stream whole)
{
    return whole.binding->kernel(
        whole.plan->root, (uintptr_t)call.user + (uintptr_t)whole.plan->origin,
        (uintptr_t)call.packed, 0, call.count * whole.plan->items_per_copy, whole.binding);
}

#endif
