#include "driver.h"

#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int rank, ranks;
static FILE *results;
static int turns;

void fail(const char *what, const char *why)
{
    fprintf(stderr, "%s: %s\n", what, why);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    abort();
}

void start_driver(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    srand48(rank);

    char name[32];
    snprintf(name, sizeof name, "result.%d", rank);
    if (!(results = fopen(name, "wb")))
        fail(name, strerror(errno));
    if ((turns = open("turns", O_RDONLY)) < 0)
        fail("turns", strerror(errno));
}

int finish_driver(void)
{
    if (fclose(results) != 0)
        fail("saving the results", strerror(errno));
    return MPI_Finalize();
}

double *random_numbers(size_t count)
{
    double *numbers = calloc(count, sizeof *numbers);
    if (!numbers)
        fail("allocating an array", strerror(errno));
    for (size_t i = 0; i < count; i++)
        numbers[i] = drand48();
    return numbers;
}

static void await_turn(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        puts("ready");
        fflush(stdout);
    }
    if (read(turns, &(char){0}, 1) != 1)
        fail("turns", "nobody gives any more");
    MPI_Barrier(MPI_COMM_WORLD);
}

void time_phase(const char *name, const char *shape, int repetitions, void (*run)(void))
{
    for (int i = 0; i < repetitions; i++) {
        await_turn();
        double start = MPI_Wtime();
        run();
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 0)
            printf("phase %.9f %s, %s\n", MPI_Wtime() - start, name, shape);
    }
}

void save_result(const void *data, size_t bytes)
{
    if (fwrite(data, 1, bytes, results) != bytes)
        fail("saving the results", strerror(errno));
}
