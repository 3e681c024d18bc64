/* Thread placement on synthetic machines of four NUMA nodes with eight processors each. */
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "frontend/exec/numa.h"
#include "support/guarded.h"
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
    {0x000000FF, 3, 1, 0x000000FF}, /* the affinity mask allows none of the node's processors */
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

/* The NUMA node that holds a page; negative if the page has no memory yet. */
static int node_of(void *page)
{
    int node;
    if (syscall(SYS_move_pages, 0L, 1L, &page, NULL, &node, 0L) != 0)
        SKIP("the kernel refuses move_pages: %s", strerror(errno));
    return node;
}

/* Here the library loads a machine itself, and asks the real kernel where a page is. The nodes are
 * numbered out of order, so that choosing the first one is wrong even on a real machine of one. */
START_TEST(the_kernel_says_which_node_has_the_memory)
{
    static const uint32_t cpus_of_node[] = {0x00FF0000, 0x000000FF, 0xFF000000, 0x0000FF00};
    setenv("HWLOC_SYNTHETIC", "package:4 [numa(indexes=1,3,0,2)] core:4 pu:2", 1);
    setenv("HWLOC_THISSYSTEM", "1", 1);
    struct guarded page = map_guarded(1, false);
    struct pki_cpus cpus = cpus_of(0xFFFFFFFF), wanted = cpus;

    ck_assert_int_lt(node_of(page.start), 0);
    pki_prefer_near(&cpus, page.start, 1);
    ck_assert_mem_eq(&cpus, &wanted, sizeof cpus);

    *page.start = 1;
    int node = node_of(page.start);
    ck_assert_int_ge(node, 0);
    if (node >= LENGTH(cpus_of_node))
        SKIP("the page is on node %d, which the synthetic machine lacks", node);
    wanted = cpus_of(cpus_of_node[node]);
    pki_prefer_near(&cpus, page.start, 1);
    ck_assert_mem_eq(&cpus, &wanted, sizeof cpus);
    unmap_guarded(page);
}
END_TEST

SUITE("numa", {workers_go_near_the_memory_if_the_mask_has_room_there, LENGTH(cases)},
      {the_kernel_says_which_node_has_the_memory})
