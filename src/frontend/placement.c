#include "placement.h"

#include <string.h>

#ifdef PKI_HAVE_HWLOC
#include "numa.h"
#endif

void pki_place(struct pki_cpus *cpus, const void *memory, int threads)
{
    /* Where the mask cannot be read, every processor is allowed. */
    if (sched_getaffinity(0, sizeof *cpus, cpus->sets) != 0)
        memset(cpus, 0xFF, sizeof *cpus);
#ifdef PKI_HAVE_HWLOC
    pki_prefer_near(cpus, memory, threads);
#else
    (void)memory, (void)threads;
#endif
}

/* If the system refuses, the work is still done, only elsewhere. */
void pki_move_to(const struct pki_cpus *cpus, struct pki_cpus *bound)
{
    if (!CPU_EQUAL_S(sizeof *cpus, cpus->sets, bound->sets) &&
        sched_setaffinity(0, sizeof *cpus, cpus->sets) == 0)
        *bound = *cpus;
}
