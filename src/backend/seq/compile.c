/* Drafts a pattern's program with each family of kernels, and keeps the cheapest. */
#include <string.h>

#include "program.h"
#include "tuning.h"

/* The bytes of cache that one element takes on one side. */
static int64_t footprint(const struct pki_pattern *pattern, int64_t stride)
{
    int64_t most = pattern->size + (int64_t)pattern->field_count * PKI_CACHE_LINE;
    return pki_magnitude(stride) < (uint64_t)most ? pki_max(pattern->size, pki_max(stride, -stride))
                                                  : most;
}

/* At least one step of any pass, so that every chunk makes progress. */
static int64_t chunk_of(const struct pki_pattern *pattern)
{
    int64_t bytes =
        footprint(pattern, pattern->to.stride) + footprint(pattern, pattern->from.stride);
    return (PKI_CHUNK_BYTES / bytes / PKI_LANE_BYTES + 1) * PKI_LANE_BYTES;
}

static struct pki_program *keep(struct pki_arena *arena, const struct pki_pattern *pattern,
                                const struct pki_draft *draft)
{
    size_t pass_bytes = (size_t)draft->pass_count * sizeof(struct pki_pass);
    struct pki_program *program = pki_arena_allocate(arena, sizeof *program + pass_bytes);
    if (!program)
        return NULL;
    *program = (struct pki_program){.to_stride = pattern->to.stride,
                                    .from_stride = pattern->from.stride,
                                    .chunk = draft->pass_count > 1 ? chunk_of(pattern) : INT64_MAX,
                                    .pass_count = draft->pass_count};
    memcpy(program->passes, draft->passes, pass_bytes);
    return program;
}

bool pki_compile_program(struct pki_arena *arena, const struct pki_pattern *pattern, double limit,
                         const struct pki_program **program)
{
    struct pki_draft records, permutes, shuffles;
    const struct pki_draft *best = NULL;
    bool has_records = pki_draft_records(pattern, &records);
    if (has_records && records.cost < limit)
        best = &records;
    if (pki_draft_permutes(pattern, best ? best->cost : limit, &permutes))
        best = &permutes;
    if (has_records && pki_draft_shuffles(pattern, best ? best->cost : limit, &shuffles))
        best = &shuffles;

    struct pki_program *kept = best ? keep(arena, pattern, best) : NULL;
    if (kept && best->leaves_rest && !(kept->rest = keep(arena, pattern, &records)))
        kept = NULL;
    *program = kept;
    return kept || !best;
}
