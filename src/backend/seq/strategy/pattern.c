#include "pattern.h"

#include "backend/seq/isa/tuning.h"
#include "frontend/plan/window.h"

/* Turns the pattern for packing into that for unpacking. */
static void reverse(struct pki_pattern *pattern)
{
    struct pki_stepping packed = pattern->to;
    pattern->to = pattern->from;
    pattern->from = packed;
    for (int i = 0; i < pattern->field_count; i++) {
        struct pki_field field = pattern->fields[i];
        pattern->fields[i] = (struct pki_field){field.from, field.to, field.bytes};
    }
    pattern->to_stream = false;
    pattern->may_read_gaps = true; /* a packed buffer has none */
}

static void add_field(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    int64_t offset = (int64_t)user;
    struct pki_pattern *pattern = context;
    struct pki_field *next = pattern->fields + pattern->field_count;
    if (pattern->field_count > 0 && next[-1].from + next[-1].bytes == offset) {
        next[-1].bytes += bytes;
    } else {
        *next = (struct pki_field){(int64_t)packed, offset, bytes};
        pattern->field_count++;
    }
}

static bool source_fields_overlap(const struct pki_pattern *pattern)
{
    const struct pki_field *end = pattern->fields + pattern->field_count;
    for (const struct pki_field *a = pattern->fields; a < end; a++)
        for (const struct pki_field *b = a + 1; b < end; b++)
            if (a->from < b->from + b->bytes && b->from < a->from + a->bytes)
                return true;
    return false;
}

/* A structure of arrays: item i takes element i of several arrays, which do not overlap. */
static bool are_separate_arrays(const struct pki_node *loop)
{
    const struct pki_node *item = loop->child;
    return item->kind == PK_NODE_LOOP && item->child->kind == PK_NODE_RUN &&
           item->child->size == loop->stride &&
           pki_magnitude(item->stride) / (uint64_t)loop->stride >= (uint64_t)loop->count;
}

bool pki_pattern_of_items(const struct pki_node *loop, enum pki_direction direction,
                          struct pki_pattern *pattern)
{
    const struct pki_node *item = loop->child;
    bool repeats = loop->kind == PK_NODE_LOOP
                       ? loop->count >= PKI_MIN_PATTERN_LOOP
                       : loop->kind == PK_NODE_LIST && !loop->wide && item->kind != PK_NODE_RUN;
    if (!repeats || item->size > PKI_PATTERN_BYTES || item->runs > PKI_PATTERN_FIELDS)
        return false;
    pattern->to = (struct pki_stepping){item->size, 0, item->size};
    pattern->from = (struct pki_stepping){loop->stride, item->shape.low, item->shape.high};
    pattern->items = loop->kind == PK_NODE_LOOP ? loop->count : 1;
    pattern->packed_stride = pattern->size = item->size;
    pattern->mirrors = NULL;
    pattern->field_count = 0;
    pki_visit_runs(pki_whole(item, 0), add_field, pattern);

    uint64_t span = (uint64_t)(pattern->from.high - pattern->from.low);
    uint64_t stride = pki_magnitude(loop->stride);
    bool disjoint =
        (span <= stride || loop->kind != PK_NODE_LOOP) && !source_fields_overlap(pattern);
    if (direction == PKI_UNPACK) {
        reverse(pattern);
        return disjoint || are_separate_arrays(loop);
    }
    bool has_gaps = !disjoint || stride != (uint64_t)item->size;
    pattern->to_stream = true;
    pattern->may_read_gaps = PKI_READS_EXACTLY ? !has_gaps : span + stride < PKI_SMALLEST_PAGE;
    return true;
}

void pki_pattern_of_planes(const struct pki_node *plane, int64_t planes,
                           enum pki_direction direction, struct pki_pattern *pattern)
{
    int64_t width = plane->child->size;
    *pattern = (struct pki_pattern){.to = {width, 0, (planes - 1) * plane->size + width},
                                    .from = {plane->stride, 0, plane->stride},
                                    .items = plane->count,
                                    .packed_stride = width,
                                    .size = planes * width,
                                    .may_read_gaps = true,
                                    .field_count = (int)planes};
    for (int64_t i = 0; i < planes; i++)
        pattern->fields[i] = (struct pki_field){i * plane->size, i * width, width};
    if (direction == PKI_UNPACK)
        reverse(pattern);
}

static int64_t footprint_at(const struct pki_pattern *pattern, int64_t stride)
{
    int64_t most = pattern->size + (int64_t)pattern->field_count * PKI_CACHE_LINE;
    return pki_magnitude(stride) < (uint64_t)most ? pki_max(pattern->size, pki_max(stride, -stride))
                                                  : most;
}

int64_t pki_footprint(const struct pki_pattern *pattern)
{
    return footprint_at(pattern, pattern->to.stride) + footprint_at(pattern, pattern->from.stride);
}
