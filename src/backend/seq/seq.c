/* The ways into the CPU back end, but for reductions. */
#include "seq.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "backend/seq/isa/copy.h"
#include "backend/seq/strategy/strategy.h"

static const char *tier_name; /* NULL if a variable is invalid */
static char mistake[160];

static void install(void)
{
    const char *cap = getenv("PACK_ISA"), *hot_calls = getenv("PACK_HOT_CALLS");
    const char *best = pki_install_tiers(&pki_kernels, cap && *cap ? cap : NULL);
    if (!best)
        snprintf(mistake, sizeof mistake, "PACK_ISA is \"%.47s\"; it must be %s", cap,
                 pki_tier_names);
    else if (!pki_read_hot_calls(hot_calls))
        snprintf(mistake, sizeof mistake,
                 "PACK_HOT_CALLS is \"%.47s\"; it must be a whole number from 0 to 65535",
                 hot_calls);
    else
        tier_name = best;
}

const char *pki_seq_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    if (!tier_name)
        pki_describe_error("%s", mistake);
    return tier_name;
}

/* A fragment usually starts and ends with a few bytes of a run. */
static inline void move_items(void *direction, const struct pki_node *node, uintptr_t user,
                              uintptr_t packed, int64_t first, int64_t count)
{
    bool packs = *(enum pki_direction *)direction == PKI_PACK;
    if (node->kind == PK_NODE_RUN && (size_t)count - 1 < PKI_CACHE_LINE)
        pki_move_any(packs ? packed : user + (uintptr_t)first,
                     packs ? user + (uintptr_t)first : packed, (size_t)count);
    else
        pki_call_kernel(direction, node, user, packed, first, count);
}

void pki_seq_copy(const struct pki_window *window, enum pki_direction direction)
{
    pki_cut_inline(window, move_items, &direction);
}

const struct pki_binding *pki_seq_bind(const struct pki_node *node, enum pki_direction direction)
{
    return pki_bind(node, direction);
}
