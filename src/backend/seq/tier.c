#include "tier.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "frontend/backend.h"
#include "frontend/error.h"
#include "ladder.h"

static pthread_once_t chosen = PTHREAD_ONCE_INIT;
static struct pki_kernels kernels;
static const char *tier_name; /* NULL if PACK_ISA is invalid */
static char invalid_cap[48];

static void choose_tier(void)
{
    enum pki_tier tier = pki_best_tier();
    const char *cap = getenv("PACK_ISA");
    if (cap && *cap) {
        enum pki_tier named = PKI_PORTABLE;
        while (named < PKI_TIERS && strcasecmp(cap, pki_tier_names[named]) != 0)
            named++;
        if (named == PKI_TIERS) {
            snprintf(invalid_cap, sizeof invalid_cap, "%s", cap);
            return;
        }
        tier = named < tier ? named : tier;
    }
    pki_install_tiers(&kernels, tier);
    tier_name = pki_tier_names[tier];
}

const char *pki_seq_isa(void)
{
    pthread_once(&chosen, choose_tier);
    if (!tier_name)
        pki_describe_error("PACK_ISA is \"%s\"; it must be portable, avx2 or avx512bw",
                           invalid_cap);
    return tier_name;
}

const struct pki_kernels *pki_seq_kernels(void)
{
    return &kernels;
}
