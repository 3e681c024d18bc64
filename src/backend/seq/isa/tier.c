#include "tier.h"

#include <strings.h>

struct pki_kernels pki_kernels;

/* Another architecture's tier is a valid cap, so that one setting serves a mixed cluster. */
const char *pki_install_tiers(struct pki_kernels *kernels, const char *cap)
{
    const char *best = NULL;
    for (const struct pki_tier *tier = pki_tiers; tier->name; tier++) {
        if (tier->is_supported && tier->is_supported()) {
            for (pki_installer *const *install = tier->installers; *install; install++)
                (*install)(kernels);
            best = tier->name;
        }
        if (cap && strcasecmp(cap, tier->name) == 0)
            return best;
    }
    return cap ? NULL : best;
}
