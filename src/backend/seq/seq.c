/* The ways into the CPU back end, but for reductions. */
#include "seq.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "backend/seq/strategy/strategy.h"

static const char *tier_name; /* NULL if PACK_ISA is invalid */
static char invalid_cap[48];

static void install(void)
{
    const char *cap = getenv("PACK_ISA");
    tier_name = pki_install_tiers(&pki_kernels, cap && *cap ? cap : NULL);
    if (!tier_name)
        snprintf(invalid_cap, sizeof invalid_cap, "%s", cap);
}

const char *pki_seq_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    if (!tier_name)
        pki_describe_error("PACK_ISA is \"%s\"; it must be %s", invalid_cap, pki_tier_names);
    return tier_name;
}

void pki_seq_copy(const struct pki_window *window, enum pki_direction direction)
{
    pki_cut_window(window, pki_call_kernel, &direction);
}

const struct pki_binding *pki_seq_bind(const struct pki_node *node, enum pki_direction direction)
{
    return pki_bind(node, direction);
}
