/* Which kernels this process uses. Tests link their own version of this one file. */
#ifndef PKI_TIER_H
#define PKI_TIER_H

#include "kernels.h"

/* Valid once pki_seq_isa() has succeeded. */
const struct pki_kernels *pki_seq_kernels(void);

#endif
