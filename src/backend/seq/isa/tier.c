#include "tier.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

struct pki_kernels pki_kernels;
static const char *tier_name; /* NULL if PACK_ISA is invalid */
static char invalid_cap[48];

/* Another architecture's tier is a valid cap, so that one setting serves a mixed cluster. */
const char *pki_install_tiers(struct pki_kernels *kernels, const char *cap)
{
    const char *best = NULL;
    for (const struct pki_tier *tier = pki_tiers; tier->name; tier++) {
        if (tier->is_supported && tier->is_supported()) {
            tier->install_copies(kernels);
            if (tier->install_reductions)
                tier->install_reductions(kernels);
            best = tier->name;
        }
        if (cap && strcasecmp(cap, tier->name) == 0)
            return best;
    }
    return cap ? NULL : best;
}

static void install(void)
{
    const char *cap = getenv("PACK_ISA");
    tier_name = pki_install_tiers(&pki_kernels, cap && *cap ? cap : NULL);
    if (!tier_name)
        snprintf(invalid_cap, sizeof invalid_cap, "%s", cap);
}

const char *pki_select_tier(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    if (!tier_name)
        pki_describe_error("PACK_ISA is \"%s\"; it must be %s", invalid_cap, pki_tier_names);
    return tier_name;
}
