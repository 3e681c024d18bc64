/* Replaces launch.c in pack-bench-fabric-MPI. mpiexec starts the ranks, on any number of hosts, and
 * ends them all if one fails. MPI carries only their addresses. */
#include <err.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "network.h"

const char launch_advice[] =
    "Start it with its MPI's mpiexec. --domain names the interface to use.";

int count_started_ranks(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.ranks);
    return world.ranks;
}

static bool spans_hosts(void)
{
    MPI_Comm host;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_size(host, &ranks);
    MPI_Comm_free(&host);
    return ranks < world.ranks;
}

/* tcp and sockets would stay on loopback, so between hosts each listens at its own name. */
static void choose_endpoint(void)
{
    static char name[MPI_MAX_PROCESSOR_NAME];
    bool spans = spans_hosts();
    use_settings(spans || settings.domain ? "tcp" : "shm");
    const char *provider = fabric_options.provider;
    if (spans && strcmp(provider, "shm") == 0)
        errx(USAGE_ERROR, "shm stays on one host");
    if (spans && !settings.domain && !settings.fabric &&
        (strncmp(provider, "tcp", strlen("tcp")) == 0 || strcmp(provider, "sockets") == 0)) {
        MPI_Get_processor_name(name, &(int){0});
        fabric_options.node = name;
    }
}

int launch(const struct command *command)
{
    if (command->max_ranks == 0 || command->before_ranks || settings.listen || settings.host)
        errx(USAGE_ERROR, "%s is for pack-bench itself",
             settings.listen || settings.host ? "naming a host" : command->name);
    choose_endpoint();
    pk_fabric_address own, all[MAX_RANKS];
    open_fabric(&own);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, MPI_COMM_WORLD);
    check(pk_fabric_join(fabric, world.rank, world.ranks, all));
    use_fabric();
    run_command(command);
    check(pk_fabric_close(fabric));
    MPI_Finalize();
    return EXIT_SUCCESS;
}
