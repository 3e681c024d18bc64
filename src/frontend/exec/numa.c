#include "numa.h"

#include <hwloc.h>
#include <pthread.h>

/* NULL if the machine has only one NUMA node. Never changed once loaded, so threads share it. */
static hwloc_topology_t machine;

static void load_machine(void)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0)
        return;
    /* Discovery must not move the caller's thread, and needs only processors and nodes. Groups
     * stay, because a node gets the processors of its parent, which would else be the whole
     * machine. */
    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
    hwloc_topology_set_all_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_GROUP, HWLOC_TYPE_FILTER_KEEP_STRUCTURE);
    if (hwloc_topology_load(topology) == 0 &&
        hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE) > 1)
        machine = topology;
    else
        hwloc_topology_destroy(topology);
}

static void prefer_nodes(struct pki_cpus *cpus, hwloc_const_nodeset_t nodes, int threads)
{
    struct pki_cpus near = {0};
    hwloc_obj_t node = hwloc_get_obj_by_type(machine, HWLOC_OBJ_NUMANODE, 0);
    for (; node; node = node->next_cousin)
        if (hwloc_bitmap_isset(nodes, node->os_index))
            for (int cpu = -1; (cpu = hwloc_bitmap_next(node->cpuset, cpu)) >= 0;)
                CPU_SET_S((size_t)cpu, sizeof near, near.sets);

    CPU_AND_S(sizeof near, near.sets, near.sets, cpus->sets);
    if (pki_count_cpus(&near) >= threads)
        *cpus = near;
}

void pki_prefer_near(struct pki_cpus *cpus, const void *memory, int threads)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_machine);
    hwloc_nodeset_t nodes = machine ? hwloc_bitmap_alloc() : NULL;
    if (nodes &&
        hwloc_get_area_memlocation(machine, memory, 1, nodes, HWLOC_MEMBIND_BYNODESET) == 0)
        prefer_nodes(cpus, nodes, threads);
    hwloc_bitmap_free(nodes);
}
