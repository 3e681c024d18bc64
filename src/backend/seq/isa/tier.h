/* Dispatch by instruction set. A *tier* is the kernels for one; src/gen/tiers.py lists them. */
#ifndef PKI_TIER_H
#define PKI_TIER_H

#include "kernels.h"

struct pki_tier {
    const char *name;
    bool (*is_supported)(void);   /* NULL for a tier of another architecture */
    pki_installer *installers[4]; /* of its copies, reductions and swaps; then NULL */
};

/* Generated, from the tier that runs anywhere upwards; the last has no name. */
extern const struct pki_tier pki_tiers[];
extern const char pki_tier_names[];

/* Fills a zeroed table with the kernels of every tier that the processor and the operating system
 * support, up to `cap` if that is not NULL. Returns the name of the last; NULL if `cap` is none. */
const char *pki_install_tiers(struct pki_kernels *kernels, const char *cap);

extern struct pki_kernels pki_kernels; /* those in use; pki_seq_init() fills it */

#endif
