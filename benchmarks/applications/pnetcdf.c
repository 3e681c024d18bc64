/* Writes and reads cubes that have ghost cells, with the flexible API of PnetCDF. */
#include <mpi.h>
#include <pnetcdf.h>
#include <stdlib.h>

#include "driver.h"

enum { AXES = 4 };

static double *field, *restored;
static MPI_Datatype interior;
static int file, variable;
static MPI_Offset corner[AXES], edges[AXES];

static void check(int status)
{
    if (status != NC_NOERR)
        fail("PnetCDF", ncmpi_strerror(status));
}

static void create_file(const char *name)
{
    static const char *const names[AXES] = {"cube", "z", "y", "x"};
    int axes[AXES];
    check(ncmpi_create(MPI_COMM_WORLD, name, NC_CLOBBER | NC_64BIT_DATA, MPI_INFO_NULL, &file));
    for (int i = 0; i < AXES; i++)
        check(ncmpi_def_dim(file, names[i], edges[i] * (i == 0 ? ranks : 1), &axes[i]));
    check(ncmpi_def_var(file, "field", NC_DOUBLE, AXES, axes, &variable));
    check(ncmpi_enddef(file));
}

static void write_field(void)
{
    check(ncmpi_put_vara_all(file, variable, corner, edges, field, 1, interior));
}

static void read_field(void)
{
    check(ncmpi_get_vara_all(file, variable, corner, edges, restored, 1, interior));
}

static void run_on(const char *name, int cubes, int edge, int ghosts)
{
    int width = edge + 2 * ghosts;
    size_t cells = (size_t)cubes * (size_t)(width * width * width);
    field = random_numbers(cells);
    restored = random_numbers(cells);
    corner[0] = (MPI_Offset)rank * cubes;
    edges[0] = cubes;
    edges[1] = edges[2] = edges[3] = edge;
    MPI_Type_create_subarray(AXES, (int[]){cubes, width, width, width},
                             (int[]){cubes, edge, edge, edge}, (int[]){0, ghosts, ghosts, ghosts},
                             MPI_ORDER_C, MPI_DOUBLE, &interior);
    MPI_Type_commit(&interior);

    create_file(name);
    time_phase("write", name, 15, write_field);
    time_phase("read", name, 15, read_field);
    check(ncmpi_close(file));
    save_result(restored, cells * sizeof *restored);

    MPI_Type_free(&interior);
    free(field);
    free(restored);
}

/* Each rank has one part of a uniform mesh, or many patches of an adaptive one. */
int main(void)
{
    start_driver();
    run_on("one cube", 1, 128, 2);
    run_on("patches", 512, 16, 4);
    return finish_driver();
}
