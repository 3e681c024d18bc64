#include "peers.h"

#include <stdlib.h>

/* Each list is followed by room for its weights. */
static bool make_lists(struct pkm_company *company, int sources, int destinations)
{
    int *ranks = calloc(2 * ((size_t)sources + (size_t)destinations) + 1, sizeof *ranks);
    company->sources = (struct pkm_peers){sources, ranks};
    company->destinations =
        (struct pkm_peers){destinations, ranks ? ranks + 2 * (size_t)sources : NULL};
    return ranks != NULL;
}

static bool list_grid_neighbours(MPI_Comm comm, struct pkm_company *company)
{
    int axes = 0;
    mpi()->Cartdim_get(comm, &axes);
    if (!make_lists(company, 2 * axes, 0))
        return false;
    int *pair = company->sources.ranks;
    for (int axis = 0; axis < axes; axis++, pair += 2)
        mpi()->Cart_shift(comm, axis, 1, &pair[0], &pair[1]);
    company->destinations = company->sources;
    return true;
}

static bool list_graph_neighbours(MPI_Comm comm, struct pkm_company *company)
{
    int sources = 0, destinations = 0, is_weighted;
    mpi()->Dist_graph_neighbors_count(comm, &sources, &destinations, &is_weighted);
    if (!make_lists(company, sources, destinations))
        return false;
    int *from = company->sources.ranks, *to = company->destinations.ranks;
    return mpi()->Dist_graph_neighbors(comm, sources, from, from + sources, destinations, to,
                                       to + destinations) == MPI_SUCCESS;
}

static bool list_neighbours(MPI_Comm comm, int rank, struct pkm_company *company)
{
    int topology = MPI_UNDEFINED;
    mpi()->Topo_test(comm, &topology);
    if (topology == MPI_CART)
        return list_grid_neighbours(comm, company);
    if (topology == MPI_DIST_GRAPH)
        return list_graph_neighbours(comm, company);
    if (topology != MPI_GRAPH)
        return false;
    mpi()->Graph_neighbors_count(comm, rank, &company->sources.count);
    company->destinations = company->sources;
    return true;
}

bool pkm_open_company(MPI_Comm comm, bool is_neighbourhood, struct pkm_company *company)
{
    int is_inter, rank;
    *company = (struct pkm_company){.rank = -1};
    if (!comm || comm == mpi()->no_comm || mpi()->Comm_test_inter(comm, &is_inter) != MPI_SUCCESS)
        return false;
    mpi()->Comm_rank(comm, &rank);
    if (is_neighbourhood)
        return !is_inter && list_neighbours(comm, rank, company);
    (is_inter ? mpi()->Comm_remote_size : mpi()->Comm_size)(comm, &company->sources.count);
    *company =
        (struct pkm_company){is_inter ? -1 : rank, is_inter, company->sources, company->sources};
    return true;
}

void pkm_close_company(struct pkm_company *company)
{
    free(company->sources.ranks);
}
