/* mpiexec -n 2 pack-bench-MPI SUBCOMMAND [OPTION]... */
#include <stdlib.h>
#include <string.h>

#include "commands.h"

static alias_list presta = {"b first-size", "e last-size", "s factor",    "o operations",
                            "f processes",  "t per-node",  "p placement", "i show-pairs",
                            "n no-barrier", "r nearest",   NULL};

static const struct command commands[] = {
    {"pack", "one rank packs every family of layouts", run_pack, .aliases = {osu, osu_version},
     .key = "mpi-pack"},
    {"presta", "bandwidth and latency between pairs of ranks", run_presta, .aliases = {presta}},
    {"ddtbench", "a ping-pong of the layouts of real applications", run_ddtbench,
     .aliases = {osu, osu_version}},
    {"halo", "a periodic 3-D exchange of subarrays", run_halo, .aliases = {osu, osu_version},
     .key = "mpi-halo"},
    {"rma", "typed put, get and accumulate, and compare-and-swap", run_rma,
     .aliases = {osu, osu_version}, .key = "mpi-rma"},
};

const struct program program = {
    commands, LENGTH(commands), "mpiexec -n 2 pack-bench-MPI SUBCOMMAND [OPTION]...",
    "Each compares the MPI's own datatypes, hand packing, libpack, and a contiguous message."};

MPI_Comm comm;

static void mpi_allgather(const void *own, int64_t bytes, void *all)
{
    MPI_Allgather(own, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, comm);
}

static void mpi_barrier(void)
{
    MPI_Barrier(comm);
}

void use_comm(MPI_Comm ranks)
{
    comm = ranks;
    MPI_Comm_rank(comm, &world.rank);
    MPI_Comm_size(comm, &world.ranks);
}

void require_ranks(int min, int max)
{
    if (world.ranks < min || world.ranks > max)
        fail("this needs %s %d ranks, and has %d%s", min == max ? "exactly" : "at least", min,
             world.ranks, world.ranks == 1 ? "; start it with this MPI's own mpiexec" : "");
}

/* The start of the MPI's version text, with each stretch of blanks as one space. */
static const char *name_of_mpi(void)
{
    static char text[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(text, &length);
    text[strcspn(text, ",\n")] = 0;
    char *kept = text;
    for (const char *c = text; *c; c++)
        if (!strchr(" \t", *c) || !strchr(" \t", c[1]))
            *kept++ = (char)(*c == '\t' ? ' ' : *c);
    *kept = 0;
    return text;
}

int main(int argc, char **argv)
{
    const struct command *command = find_command(argc, argv);
    parse_options(command, argc - 1, argv + 1);
    MPI_Init(NULL, NULL);
    world = (struct world){0, 1, "pack-bench", name_of_mpi(), mpi_allgather, mpi_barrier};
    use_comm(MPI_COMM_WORLD);
    resolve_calls();
    run_command(command);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
