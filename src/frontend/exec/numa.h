/* Finds the processors near some memory, with hwloc. Any failure only leaves the set as it is. */
#ifndef PKI_NUMA_H
#define PKI_NUMA_H

#include "affinity.h"

/* Keeps just the processors near `memory`, if at least `threads` of them remain. */
void pki_prefer_near(struct pki_cpus *cpus, const void *memory, int threads);

#endif
