/* Programs that build each 16 bytes of the destination from up to four 16-byte loads.
 *
 * The loads lie between the step's lowest and highest source bytes. If those are less than 16 bytes
 * apart, a load reaches into the elements that follow, as does the store of a short step into the
 * packed stream. The program's reserve keeps both inside the call's window. */
#include <string.h>

#include "frontend/arithmetic.h"
#include "program.h"
#include "tier.h"
#include "tuning.h"

enum { NO_BYTE = 0x80 };

/* Where loads may start. */
struct load_range {
    int64_t lowest, highest;
};

static int64_t elements_to_cover(int64_t bytes, int64_t stride)
{
    return (bytes + pki_max(stride, -stride) - 1) / pki_max(stride, -stride);
}

static bool find_load_range(const struct pki_pattern *pattern, const struct pki_byte *bytes,
                            int64_t count, struct load_range *range, int64_t *reserve)
{
    int64_t low = bytes[0].from, high = low;
    for (int64_t i = 0; i < count; i++) {
        low = pki_min(low, bytes[i].from);
        high = pki_max(high, bytes[i].from + 1);
    }
    *range = (struct load_range){low, high - PKI_LANE_BYTES};
    *reserve = 0;
    if (high - low >= PKI_LANE_BYTES)
        return true;
    if (pattern->from_stride == 0)
        return false;

    range->lowest = range->highest = pattern->from_stride > 0 ? range->lowest : range->highest;
    *reserve = elements_to_cover(PKI_LANE_BYTES - (high - low), pattern->from_stride);
    return true;
}

/* Fills a pass for `count` bytes that are neighbours in the destination. Returns the number of
 * loads, or 0 if they need too many. */
static int fill_pass(struct pki_pass *pass, const struct pki_byte *bytes, int64_t count,
                     struct load_range range)
{
    *pass = (struct pki_pass){.to = {bytes[0].to}};
    memset(pass->picks, NO_BYTE, sizeof pass->picks);
    uint32_t missing = (1U << count) - 1;

    for (int load = 0; load < PKI_PASS_MOVES; load++) {
        int64_t start = range.highest;
        for (int i = 0; i < count; i++)
            if (missing >> i & 1)
                start = pki_min(start, bytes[i].from);
        start = pki_max(start, range.lowest);

        pass->from[load] = start;
        for (int i = 0; i < count; i++)
            if (missing >> i & 1 && bytes[i].from - start < PKI_LANE_BYTES) {
                pass->picks[load * PKI_LANE_BYTES + i] = (uint8_t)(bytes[i].from - start);
                missing &= ~(1U << i);
            }
        if (!missing) {
            pass->leaf = pki_seq_kernels()->shuffles[load];
            return load + 1;
        }
    }
    return 0;
}

/* The first of 16 neighbours in the destination that include bytes[next], as late as can be; or -1
 * if a gap is in the way. */
static int64_t find_store(const struct pki_byte *bytes, int64_t count, int64_t next)
{
    int64_t end = next + 1;
    while (end < count && end - next < PKI_LANE_BYTES && bytes[end].to == bytes[end - 1].to + 1)
        end++;
    int64_t first = end - PKI_LANE_BYTES;
    return first >= 0 && bytes[end - 1].to - bytes[first].to == PKI_LANE_BYTES - 1 ? first : -1;
}

bool pki_draft_shuffles(const struct pki_pattern *pattern, const struct pki_byte *bytes,
                        int64_t count, struct pki_draft *draft)
{
    struct load_range range;
    bool spills = count < PKI_LANE_BYTES;
    if (!pattern->may_read_gaps || (spills && !pattern->to_stream) ||
        !find_load_range(pattern, bytes, count, &range, &draft->reserve))
        return false;
    if (spills)
        draft->reserve =
            pki_max(draft->reserve, elements_to_cover(PKI_LANE_BYTES - count, pattern->size));

    draft->cost = draft->pass_count = 0;
    for (int64_t next = 0; next < count;) {
        int64_t first = spills ? 0 : find_store(bytes, count, next);
        if (first < 0 || draft->pass_count == PKI_MOST_PASSES)
            return false;
        int loads = fill_pass(&draft->passes[draft->pass_count++], bytes + first,
                              pki_min(count, PKI_LANE_BYTES), range);
        if (loads == 0)
            return false;
        draft->cost += PKI_COST_SHUFFLE_STORE + loads * PKI_COST_SHUFFLE_LOAD;
        next = first + PKI_LANE_BYTES;
    }
    return true;
}
