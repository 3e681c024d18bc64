#include "tier.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "frontend/base/error.h"
#include "ladder.h"
#include "seq.h"

static pthread_once_t chosen = PTHREAD_ONCE_INIT;
struct pki_kernels pki_chosen_kernels;
static const char *tier_name; /* NULL if PACK_ISA is invalid */
static char invalid_cap[48];

static void choose_tier(void)
{
    const char *cap = getenv("PACK_ISA");
    tier_name = pki_install_tiers(&pki_chosen_kernels, cap && *cap ? cap : NULL);
    if (!tier_name)
        snprintf(invalid_cap, sizeof invalid_cap, "%s", cap);
}

const char *pki_seq_isa(void)
{
    pthread_once(&chosen, choose_tier);
    if (!tier_name)
        pki_describe_error("PACK_ISA is \"%s\"; it must be " PKI_TIER_NAMES, invalid_cap);
    return tier_name;
}
