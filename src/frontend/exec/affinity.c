#include "affinity.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#ifdef PKI_HAVE_HWLOC
#include "numa.h"

static bool has_several_nodes;

/* Loading hwloc is slow, and does not survive a failed allocation, so most machines go without. */
static void count_nodes(void)
{
    char list[32] = "";
    FILE *file = fopen("/sys/devices/system/node/online", "re");
    has_several_nodes = file && fgets(list, sizeof list, file) && strpbrk(list, ",-");
    if (file)
        fclose(file);
}
#endif

void pki_choose_cpus(struct pki_cpus *cpus, const void *memory, int threads)
{
    /* Where the mask cannot be read, every processor is allowed. */
    if (sched_getaffinity(0, sizeof *cpus, cpus->sets) != 0)
        memset(cpus, 0xFF, sizeof *cpus);
#ifdef PKI_HAVE_HWLOC
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_nodes);
    if (has_several_nodes)
        pki_prefer_near(cpus, memory, threads);
#endif
}

/* If the system refuses, the work is still done, only elsewhere. */
void pki_bind_thread(const struct pki_cpus *cpus, struct pki_cpus *bound)
{
    if (!CPU_EQUAL_S(sizeof *cpus, cpus->sets, bound->sets) &&
        sched_setaffinity(0, sizeof *cpus, cpus->sets) == 0)
        *bound = *cpus;
}
