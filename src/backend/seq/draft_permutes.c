/* Programs that take each step through one or two masked loads, a permute and a masked store. The
 * masks hold just the payload, so they read and write exactly. */
#include <math.h>
#include <string.h>

#include "program.h"
#include "tier.h"
#include "tuning.h"

/* The largest aligned group, of up to 8 bytes, that no field and no stride splits. */
static int grain_of(const struct pki_pattern *pattern)
{
    int64_t bits = pattern->to.stride | pattern->from.stride | 8;
    for (int i = 0; i < pattern->field_count; i++)
        bits |= (pattern->fields[i].to - pattern->to.low) |
                (pattern->fields[i].from - pattern->from.low) | pattern->fields[i].bytes;
    return (int)(bits & -bits);
}

static int64_t step_with(const struct pki_pattern *pattern, int64_t windows)
{
    return pki_min(pki_min(pki_elements_within(pattern->to, PKI_WINDOW_BYTES), pattern->elements),
                   pki_elements_within(pattern->from, windows * PKI_WINDOW_BYTES));
}

static void fill_pass(struct pki_pass *pass, const struct pki_pattern *pattern, int64_t step)
{
    pass->grain = grain_of(pattern);
    pass->step = step;
    pass->to_step = step * pattern->to.stride;
    pass->from_step = step * pattern->from.stride;
    pass->to[0] = pki_side_of_step(pattern->to, step).low;
    pass->from[0] = pki_side_of_step(pattern->from, step).low;
    memset(pass->picks, 0, sizeof pass->picks);
    memset(pass->to_owners, PKI_NO_OWNER, sizeof pass->to_owners);
    memset(pass->from_owners, PKI_NO_OWNER, sizeof pass->from_owners);

    /* Backwards, so that a source byte that elements share belongs to the first of them. */
    for (int64_t element = step - 1; element >= 0; element--)
        for (int f = 0; f < pattern->field_count; f++) {
            struct pki_field field = pattern->fields[f];
            int64_t to = element * pattern->to.stride + field.to - pass->to[0];
            int64_t from = element * pattern->from.stride + field.from - pass->from[0];
            for (int64_t i = 0; i < field.bytes; i++) {
                pass->picks[to + i] = (uint8_t)(from + i);
                pass->to_owners[to + i] = pass->from_owners[from + i] = (uint8_t)element;
            }
        }
}

struct shape {
    struct pki_pass_leaf leaf;
    int windows;
    int64_t step;
    double cost; /* per element; infinite if no kernel will do */
};

static struct shape choose_shape(const struct pki_pattern *part)
{
    struct shape best = {.cost = HUGE_VAL};
    int64_t grain_log2 = pki_min(pki_log2(grain_of(part)), PKI_PERMUTE_GRAINS - 1);
    for (int i = 0; i < PKI_MOST_WINDOWS; i++) {
        int64_t step = step_with(part, i + 1);
        double cost = step > 0 ? pki_permute_costs[i][grain_log2] / (double)step : HUGE_VAL;
        if (cost < best.cost)
            best = (struct shape){pki_seq_kernels()->permutes[i][grain_log2], i + 1, step, cost};
    }
    return best;
}

static struct pki_side widened(struct pki_side side, int64_t offset, int64_t bytes)
{
    return (struct pki_side){side.stride, pki_min(side.low, offset),
                             pki_max(side.high, offset + bytes)};
}

/* Takes the fields from `first` on that fit in the windows of one pass, and at least one. */
static void take_fields(const struct pki_pattern *pattern, int first, struct pki_pattern *part)
{
    part->to = (struct pki_side){pattern->to.stride, INT64_MAX, INT64_MIN};
    part->from = (struct pki_side){pattern->from.stride, INT64_MAX, INT64_MIN};
    part->elements = pattern->elements;
    part->field_count = 0;
    for (int i = first; i < pattern->field_count; i++) {
        struct pki_field field = pattern->fields[i];
        struct pki_side to = widened(part->to, field.to, field.bytes);
        struct pki_side from = widened(part->from, field.from, field.bytes);
        if (i > first && (to.high - to.low > PKI_WINDOW_BYTES ||
                          from.high - from.low > (int64_t)PKI_MOST_WINDOWS * PKI_WINDOW_BYTES))
            return;
        part->to = to;
        part->from = from;
        part->fields[part->field_count++] = field;
    }
}

bool pki_draft_permutes(const struct pki_pattern *pattern, double limit, struct pki_draft *draft)
{
    if (!pki_seq_kernels()->permutes[0][0].run)
        return false;
    draft->cost = draft->pass_count = 0;
    draft->leaves_rest = false;

    struct pki_pattern part;
    for (int first = 0; first < pattern->field_count; first += part.field_count) {
        take_fields(pattern, first, &part);
        struct shape shape = choose_shape(&part);
        draft->cost += shape.cost;
        if (draft->cost >= limit || draft->pass_count == PKI_MOST_PASSES)
            return false;
        struct pki_pass *pass = &draft->passes[draft->pass_count++];
        pass->leaf = shape.leaf;
        pass->windows = shape.windows;
        fill_pass(pass, &part, shape.step);
    }
    return true;
}
