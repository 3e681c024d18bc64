/* Thread placement on synthetic machines of four NUMA nodes with eight processors each. */
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "frontend/exec/numa.h"
#include "support/guarded.h"
#include "support/suite.h"

/* The page is on node 0, whose processors are 0x00FF0000. */
static const struct {
    uint32_t allowed;
    int threads;
    uint32_t chosen;
} cases[] = {
    {0xFFFFFFFF, 4, 0x00FF0000},
    {0xFFFFFFFF, 9, 0xFFFFFFFF}, /* the node is too small */
    {0x0F0F0F0F, 4, 0x000F0000},
    {0x000000FF, 1, 0x000000FF}, /* the affinity mask allows none of the node's processors */
};

static struct pki_cpus cpus_of(uint32_t bits)
{
    struct pki_cpus cpus = {0};
    for (size_t i = 0; i < 32; i++)
        if (bits >> i & 1)
            CPU_SET(i, cpus.sets);
    return cpus;
}

/* The NUMA node that holds a page; negative if the page has no memory yet. */
static int node_of(void *page)
{
    int node;
    if (syscall(SYS_move_pages, 0L, 1L, &page, NULL, &node, 0L) != 0)
        SKIP("the kernel refuses move_pages: %s", strerror(errno));
    return node;
}

/* The library loads the machine itself, and asks the real kernel where a page is. The nodes are
 * numbered out of order, so that choosing the first one is wrong even on a real machine of one. */
START_TEST(workers_go_near_the_memory_if_the_mask_has_room_there)
{
    setenv("HWLOC_SYNTHETIC", "package:4 [numa(indexes=1,3,0,2)] core:4 pu:2", 1);
    setenv("HWLOC_THISSYSTEM", "1", 1);
    struct guarded page = map_guarded(1, false);
    struct pki_cpus cpus = cpus_of(cases[_i].allowed), wanted = cpus;

    ck_assert_int_lt(node_of(page.start), 0);
    pki_prefer_near(&cpus, page.start, cases[_i].threads);
    ck_assert_mem_eq(&cpus, &wanted, sizeof cpus);

    *page.start = 1;
    if (node_of(page.start) != 0)
        SKIP("the page is not on node 0");
    wanted = cpus_of(cases[_i].chosen);
    pki_prefer_near(&cpus, page.start, cases[_i].threads);
    ck_assert_mem_eq(&cpus, &wanted, sizeof cpus);
    unmap_guarded(page);
}
END_TEST

SUITE("numa", {workers_go_near_the_memory_if_the_mask_has_room_there, LENGTH(cases)})
