/* Which processors the workers use. A worker is bound to a set and not to one processor, so that
 * the scheduler can keep it off a core that the caller, or another rank, is busy on. */
#ifndef PKI_AFFINITY_H
#define PKI_AFFINITY_H

#include <sched.h>

/* Room for 8192 processors, the most that Linux can be built for. */
struct pki_cpus {
    cpu_set_t sets[8];
};

/* The calling thread's affinity mask; only its part near `memory`, if `threads` fit there. */
void pki_choose_cpus(struct pki_cpus *cpus, const void *memory, int threads);

/* Binds the calling thread, unless `bound` says that it is there already; updates `bound`. */
void pki_bind_thread(const struct pki_cpus *cpus, struct pki_cpus *bound);

static inline int pki_count_cpus(const struct pki_cpus *cpus)
{
    return CPU_COUNT_S(sizeof *cpus, cpus->sets);
}

/* Returns how many `all` has then. */
static inline int pki_add_cpus(struct pki_cpus *all, const struct pki_cpus *more)
{
    CPU_OR_S(sizeof *all, all->sets, all->sets, more->sets);
    return pki_count_cpus(all);
}

#endif
