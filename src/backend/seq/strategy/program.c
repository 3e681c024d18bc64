#include "program.h"

#include <string.h>

#include "backend/seq/isa/copy.h"

struct program {
    struct pki_binding binding;
    int64_t to_stride, from_stride; /* per item */
    int64_t strip; /* items that all passes finish before any goes on, so they stay in cache */
    int pass_count, remainder_count;
    struct pki_pass passes[]; /* and then those of the remainder */
};

static uintptr_t advance(uintptr_t address, int64_t items, int64_t stride)
{
    return address + (uintptr_t)items * (uintptr_t)stride;
}

/* Several passes defeat the hardware prefetcher, so each prefetches its share of the next strip. */
static void prefetch_share(const struct program *program, int pass, uintptr_t address,
                           int64_t stride)
{
    int64_t share = program->strip / program->pass_count + 1;
    if (stride > 0 && stride <= PKI_WIDEST_ROW)
        pki_prefetch_far(advance(address, program->strip + pass * share, stride),
                         (size_t)(share * stride));
}

static void run_program(const struct program *program, uintptr_t to, uintptr_t from, int64_t items)
{
    const struct pki_pass *passes = program->passes;
    const bool is_long = items / (PKI_BEYOND_CACHE_BYTES / PKI_STRIP_BYTES) >= program->strip;
    for (bool is_last = false; !is_last;) {
        int64_t strip = pki_min(items, program->strip), left = 0;
        is_last = strip == items;
        for (int i = 0; i < program->pass_count; i++) {
            if (is_long && !is_last) {
                prefetch_share(program, i, to, program->to_stride);
                prefetch_share(program, i, from, program->from_stride);
            }
            left = passes[i].kernel(&passes[i], to, from, strip);
        }
        to = advance(to, strip - left, program->to_stride);
        from = advance(from, strip - left, program->from_stride);
        items -= strip - left;
    }
    assert(items == 0 || program->remainder_count > 0);
    passes += program->pass_count;
    for (int i = 0; items > 0 && i < program->remainder_count; i++)
        passes[i].kernel(&passes[i], to, from, items);
}

static inline pk_status by_program(enum pki_direction direction, const struct pki_node *node,
                                   uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                                   const struct pki_binding *binding)
{
    assert(node->kind == PK_NODE_LOOP && pki_has_items(node, first, count));
    user = advance(user, first, node->stride);
    run_program((const struct program *)binding, direction == PKI_PACK ? packed : user,
                direction == PKI_PACK ? user : packed, count);
    return PK_OK;
}

/* Most programs are a single pass. That leaves 0 items, and 0 is PK_OK, so this is a tail call. */
static inline pk_status by_pass(enum pki_direction direction, const struct pki_node *node,
                                uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                                const struct pki_binding *binding)
{
    assert(node->kind == PK_NODE_LOOP && pki_has_items(node, first, count));
    const struct pki_pass *pass = ((const struct program *)binding)->passes;
    user = advance(user, first, node->stride);
    return (pk_status)(direction == PKI_PACK ? pass->kernel(pass, packed, user, count)
                                             : pass->kernel(pass, user, packed, count));
}

PKI_BOTH_DIRECTIONS(by_program)
PKI_BOTH_DIRECTIONS(by_pass)

/* At least one step of any pass, so that every strip makes progress. */
static int64_t strip_of(const struct pki_pattern *pattern)
{
    return (PKI_STRIP_BYTES / pki_footprint(pattern) / PKI_LANE_BYTES + 1) * PKI_LANE_BYTES;
}

const struct pki_binding *pki_bind_program(const struct pki_problem *problem,
                                           const struct pki_passes *passes,
                                           const struct pki_passes *remainder)
{
    const struct pki_pattern *pattern = problem->pattern;
    pki_kernel *kernel = passes->count == 1 && !remainder
                             ? PKI_IN_DIRECTION(problem->direction, by_pass)
                             : PKI_IN_DIRECTION(problem->direction, by_program);
    PKI_DRAFT(struct program, struct pki_pass, PKI_MAX_PASSES + PKI_MAX_PASSES) draft;
    struct program *program = &draft.table;
    *program = (struct program){{{NULL}, kernel, passes->name},
                                .to_stride = pattern->to.stride,
                                .from_stride = pattern->from.stride,
                                .strip = passes->count > 1 ? strip_of(pattern) : INT64_MAX,
                                .pass_count = passes->count,
                                .remainder_count = remainder ? remainder->count : 0};
    char *end = mempcpy(program->passes, passes->all, (size_t)passes->count * sizeof *passes->all);
    if (remainder)
        end = mempcpy(end, remainder->all, (size_t)remainder->count * sizeof *passes->all);
    return pki_share_binding(&program->binding, (size_t)(end - draft.room));
}
