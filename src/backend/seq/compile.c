/* Drafts a pattern's program with each family of kernels, and keeps the cheapest. */
#include <string.h>

#include "frontend/arithmetic.h"
#include "program.h"
#include "tier.h"
#include "tuning.h"

enum { LONGEST_STEP_LOG2 = 6 };

typedef bool vector_family(const struct pki_pattern *pattern, const struct pki_byte *bytes,
                           int64_t count, struct pki_draft *draft);

static bool costs_less(const struct pki_draft *draft, int64_t cost, int step_log2)
{
    return draft->cost << step_log2 < cost << draft->step_log2;
}

/* Returns the cheapest vector draft that beats `cost` per element, which is in `drafts`; or NULL.
 */
static const struct pki_draft *draft_vectors(const struct pki_pattern *pattern, int64_t elements,
                                             int64_t cost, struct pki_draft drafts[2])
{
    static vector_family *const families[] = {pki_draft_shuffles, pki_draft_permutes};
    const struct pki_draft *best = NULL;
    struct pki_byte bytes[PKI_PATTERN_BYTES];

    for (int log2 = 0; log2 <= LONGEST_STEP_LOG2; log2++) {
        int64_t step = (int64_t)1 << log2, count = step * pattern->size;
        if (step > elements || count > PKI_PATTERN_BYTES ||
            !pki_pattern_bytes(pattern, step, bytes))
            break;
        for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
            struct pki_draft *draft = &drafts[best == drafts];
            draft->step_log2 = log2;
            if (families[i](pattern, bytes, count, draft) &&
                costs_less(draft, best ? best->cost : cost, best ? best->step_log2 : 0))
                best = draft;
        }
    }
    return best;
}

/* The bytes of cache that one element takes on one side. */
static int64_t footprint(const struct pki_pattern *pattern, int64_t stride)
{
    int64_t most = pattern->size + (int64_t)pattern->field_count * PKI_CACHE_LINE;
    return pki_magnitude(stride) < (uint64_t)most ? pki_max(pattern->size, pki_max(stride, -stride))
                                                  : most;
}

static struct pki_program *keep(struct pki_arena *arena, const struct pki_pattern *pattern,
                                const struct pki_draft *draft)
{
    size_t pass_bytes = (size_t)draft->pass_count * sizeof(struct pki_pass);
    struct pki_program *program = pki_arena_allocate(arena, sizeof *program + pass_bytes);
    if (!program)
        return NULL;
    int64_t step_bytes =
        (footprint(pattern, pattern->to_stride) + footprint(pattern, pattern->from_stride))
        << draft->step_log2;
    *program = (struct pki_program){.to_stride = pattern->to_stride,
                                    .from_stride = pattern->from_stride,
                                    .step_log2 = draft->step_log2,
                                    .pass_count = draft->pass_count,
                                    .reserve = draft->reserve,
                                    .chunk_steps = 2 + PKI_CHUNK_BYTES / step_bytes / 2 * 2,
                                    .passes = memcpy(program + 1, draft->passes, pass_bytes)};
    return program;
}

bool pki_compile_program(struct pki_arena *arena, const struct pki_pattern *pattern,
                         int64_t elements, int64_t cost_to_beat, const struct pki_program **program)
{
    struct pki_draft records, drafts[2];
    *program = NULL;
    if (!pki_draft_records(pattern, &records))
        return true;

    const struct pki_draft *vectors = NULL;
    if (pki_seq_kernels()->shuffles[0].run)
        vectors = draft_vectors(pattern, elements, pki_min(cost_to_beat, records.cost), drafts);
    if (!vectors && records.cost >= cost_to_beat)
        return true;

    *program = keep(arena, pattern, &records);
    if (*program && vectors) {
        struct pki_program *wide = keep(arena, pattern, vectors);
        if (wide)
            wide->rest = *program;
        *program = wide;
    }
    return *program != NULL;
}
