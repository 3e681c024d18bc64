/* Programs that take each 64-byte window through a masked load, a permute and a masked store. The
 * masks hold just the payload, so they read and write exactly. */
#include "frontend/arithmetic.h"
#include "program.h"
#include "tier.h"
#include "tuning.h"

/* Fills a pass with as many of the bytes as fit in one window on each side; returns how many. */
static int64_t fill_pass(struct pki_pass *pass, const struct pki_byte *bytes, int64_t count)
{
    int64_t low = bytes[0].from, high = low, taken = 0;
    for (; taken < count && bytes[taken].to - bytes[0].to < PKI_WINDOW_BYTES; taken++) {
        int64_t from = bytes[taken].from;
        if (pki_max(high, from) - pki_min(low, from) >= PKI_WINDOW_BYTES)
            break;
        low = pki_min(low, from);
        high = pki_max(high, from);
    }

    *pass = (struct pki_pass){.to = {bytes[0].to}, .from = {low}};
    for (int64_t i = 0; i < taken; i++) {
        int64_t to = bytes[i].to - bytes[0].to, from = bytes[i].from - low;
        pass->store_mask |= (uint64_t)1 << to;
        pass->load_mask |= (uint64_t)1 << from;
        pass->picks[to] = (uint8_t)from;
    }
    return taken;
}

/* Whether every stored byte travels with its aligned group, in order. */
static bool moves_in_groups(const struct pki_pass *pass, int grain)
{
    for (int i = 0; i < PKI_WINDOW_BYTES; i++) {
        int leader = i - i % grain;
        if (pass->store_mask >> i & 1 &&
            (!(pass->store_mask >> leader & 1) || pass->picks[leader] % grain != 0 ||
             pass->picks[i] != pass->picks[leader] + i % grain))
            return false;
    }
    return true;
}

bool pki_draft_permutes(const struct pki_pattern *pattern, const struct pki_byte *bytes,
                        int64_t count, struct pki_draft *draft)
{
    static const int costs[PKI_PERMUTE_GRAINS] = {PKI_COST_PERMUTE_X1, PKI_COST_PERMUTE_X2,
                                                  PKI_COST_PERMUTE_X4};
    const struct pki_pass_leaf *permutes = pki_seq_kernels()->permutes;
    (void)pattern;
    if (!permutes[0].run)
        return false;

    draft->cost = draft->reserve = draft->pass_count = 0;
    for (int64_t next = 0; next < count;) {
        if (draft->pass_count == PKI_MOST_PASSES)
            return false;
        struct pki_pass *pass = &draft->passes[draft->pass_count++];
        next += fill_pass(pass, bytes + next, count - next);

        int grain_log2 = PKI_PERMUTE_GRAINS - 1;
        while (grain_log2 > 0 && !moves_in_groups(pass, 1 << grain_log2))
            grain_log2--;
        pass->leaf = permutes[grain_log2];
        draft->cost += costs[grain_log2];
    }
    return true;
}
