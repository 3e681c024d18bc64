#include "pattern.h"

#include "frontend/arithmetic.h"

/* No smaller than this is any page, so that no unmapped one fits in a shorter gap. */
enum { PAGE_BYTES = 4096 };

/* Sanitizers would report a gap that is poisoned, or that another thread writes. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(PKI_READ_EXACTLY)
static const bool reads_exactly = true;
#else
static const bool reads_exactly = false;
#endif

/* Patterns are collected as for packing. */
static void reverse(struct pki_pattern *pattern)
{
    int64_t packed_stride = pattern->to_stride;
    pattern->to_stride = pattern->from_stride;
    pattern->from_stride = packed_stride;
    for (int i = 0; i < pattern->field_count; i++) {
        struct pki_field field = pattern->fields[i];
        pattern->fields[i] = (struct pki_field){field.from, field.to, field.bytes};
    }
    pattern->to_stream = false;
    pattern->may_read_gaps = true; /* a packed window has none */
}

static void add_field(void *context, int64_t offset, int64_t bytes)
{
    struct pki_pattern *pattern = context;
    struct pki_field *next = pattern->fields + pattern->field_count;
    if (pattern->field_count > 0 && next[-1].from + next[-1].bytes == offset) {
        next[-1].bytes += bytes;
    } else {
        *next = (struct pki_field){pattern->size, offset, bytes};
        pattern->field_count++;
    }
    pattern->size += bytes;
}

static uint64_t source_span(const struct pki_pattern *pattern)
{
    int64_t low = 0, high = 0;
    for (int i = 0; i < pattern->field_count; i++) {
        low = pki_min(low, pattern->fields[i].from);
        high = pki_max(high, pattern->fields[i].from + pattern->fields[i].bytes);
    }
    return (uint64_t)(high - low);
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

bool pki_pattern_of_items(const struct pki_node *loop, enum pki_direction direction,
                          struct pki_pattern *pattern)
{
    const struct pki_node *item = loop->child;
    if (item->size > PKI_PATTERN_BYTES || item->runs > PKI_PATTERN_FIELDS)
        return false;
    pattern->to_stride = item->size;
    pattern->from_stride = loop->stride;
    pattern->size = pattern->field_count = 0;
    pki_visit_runs(item, 0, item->size, add_field, pattern);

    uint64_t span = source_span(pattern), stride = pki_magnitude(loop->stride);
    bool disjoint = span <= stride && !source_fields_overlap(pattern);
    if (direction == PKI_UNPACK) {
        reverse(pattern);
        return disjoint;
    }
    bool has_gaps = !disjoint || stride != (uint64_t)item->size;
    pattern->to_stream = true;
    pattern->may_read_gaps = reads_exactly ? !has_gaps : span + stride < PAGE_BYTES;
    return true;
}

void pki_pattern_of_planes(const struct pki_node *plane, int64_t planes,
                           enum pki_direction direction, struct pki_pattern *pattern)
{
    int64_t width = plane->child->size;
    *pattern = (struct pki_pattern){.to_stride = width,
                                    .from_stride = plane->stride,
                                    .size = planes * width,
                                    .may_read_gaps = true,
                                    .field_count = (int)planes};
    for (int64_t i = 0; i < planes; i++)
        pattern->fields[i] = (struct pki_field){i * plane->size, i * width, width};
    if (direction == PKI_UNPACK)
        reverse(pattern);
}

bool pki_pattern_bytes(const struct pki_pattern *pattern, int64_t elements, struct pki_byte *bytes)
{
    if (pki_magnitude(pattern->to_stride) >= PAGE_BYTES ||
        pki_magnitude(pattern->from_stride) >= PAGE_BYTES)
        return false;

    /* An insertion sort, because they nearly always come in order. */
    int64_t count = 0;
    for (int64_t element = 0; element < elements; element++)
        for (int f = 0; f < pattern->field_count; f++)
            for (int64_t i = 0; i < pattern->fields[f].bytes; i++) {
                struct pki_byte byte = {element * pattern->to_stride + pattern->fields[f].to + i,
                                        element * pattern->from_stride + pattern->fields[f].from +
                                            i};
                int64_t slot = count++;
                for (; slot > 0 && bytes[slot - 1].to > byte.to; slot--)
                    bytes[slot] = bytes[slot - 1];
                bytes[slot] = byte;
            }
    return true;
}
