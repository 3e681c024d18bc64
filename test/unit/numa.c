/* Placement on a made-up machine of four NUMA nodes with eight processors each. */
#include "frontend/exec/numa.h"
#include "support/suite.h"

static const char machine[] = "package:4 [numa] core:4 pu:2";

static const struct {
    uint32_t allowed;
    unsigned node;
    int threads;
    uint32_t chosen;
} cases[] = {
    {0xFFFFFFFF, 2, 4, 0x00FF0000},
    {0xFFFFFFFF, 2, 9, 0xFFFFFFFF}, /* the node is too small */
    {0x0F0F0F0F, 1, 4, 0x00000F00},
    {0x000000FF, 3, 1, 0x000000FF}, /* the mask counts for more than the memory */
};

static struct pki_cpus cpus_of(uint32_t bits)
{
    struct pki_cpus cpus = {0};
    for (size_t i = 0; i < 32; i++)
        if (bits >> i & 1)
            CPU_SET(i, cpus.sets);
    return cpus;
}

START_TEST(workers_go_near_the_memory_if_the_mask_has_room_there)
{
    hwloc_topology_t topology;
    ck_assert(hwloc_topology_init(&topology) == 0 &&
              hwloc_topology_set_synthetic(topology, machine) == 0 &&
              hwloc_topology_load(topology) == 0);
    struct pki_cpus cpus = cpus_of(cases[_i].allowed), chosen = cpus_of(cases[_i].chosen);
    pki_prefer_nodes(&cpus, topology,
                     hwloc_get_numanode_obj_by_os_index(topology, cases[_i].node)->nodeset,
                     cases[_i].threads);
    ck_assert_mem_eq(&cpus, &chosen, sizeof cpus);
    hwloc_topology_destroy(topology);
}
END_TEST

/* Here the library loads that machine itself, and asks the real kernel where the page is. */
START_TEST(the_kernel_says_which_node_has_the_memory)
{
    setenv("HWLOC_SYNTHETIC", machine, 1);
    setenv("HWLOC_THISSYSTEM", "1", 1);
    struct pki_cpus cpus = cpus_of(0xFFFFFFFF);
    pki_prefer_near(&cpus, noise(64, 1), 1);
    /* A sandbox may forbid the question. */
    int count = pki_count_cpus(&cpus);
    ck_assert_msg(count == 8 || count == 32, "%d processors were kept", count);
}
END_TEST

SUITE("numa", {workers_go_near_the_memory_if_the_mask_has_room_there, LENGTH(cases)},
      {the_kernel_says_which_node_has_the_memory})
