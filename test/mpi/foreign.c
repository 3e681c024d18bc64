/* Usage: foreign [LIBRARY]
 * Passes memory that the CPU cannot touch, as that of a ROCm or Level Zero device, to an MPI that
 * is mocked by foreign_mpi.c. The library stands for the GPU's driver. */
#include <dlfcn.h>
#include <err.h>
#include <mpi.h>
#include <stdlib.h>
#include <sys/mman.h>

int main(int argc, char **argv)
{
    enum { ROWS = 8192, BYTES = sizeof(double[ROWS][2]) };
    if (argc > 1 && !dlopen(argv[1], RTLD_NOW))
        errx(EXIT_FAILURE, "%s", dlerror());
    char *from = mmap(NULL, 2 * (size_t)BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    MPI_Datatype column;
    MPI_Init(NULL, NULL);
    MPI_Type_vector(ROWS, 1, 2, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    MPI_Pack(from, 1, column, from + BYTES, BYTES, &(int){0}, MPI_COMM_SELF);
    MPI_Ssend(from, 1, column, 0, 0, MPI_COMM_SELF);
    return MPI_Finalize();
}
