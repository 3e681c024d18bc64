/* The tiers of kernels, from the one that runs anywhere upwards. */
#ifndef PKI_LADDER_H
#define PKI_LADDER_H

#include "kernels.h"

enum pki_tier { PKI_PORTABLE, PKI_AVX2, PKI_AVX512BW, PKI_TIERS };

extern const char *const pki_tier_names[PKI_TIERS];

/* The best tier that the processor and the operating system support. */
enum pki_tier pki_best_tier(void);

/* Fills a zeroed table with the kernels of every tier up to `top`. */
void pki_install_tiers(struct pki_kernels *kernels, enum pki_tier top);

#endif
