/* Preloaded after libpack, this makes any MPI seem to drive the kind of GPU that FOREIGN names. It
 * takes buffers without touching them. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int is_named(const char *kind)
{
    const char *named = getenv("FOREIGN");
    return named && strcmp(named, kind) == 0;
}

#define QUESTION(kind)                                                                             \
    int MPIX_Query_##kind##_support(void); /* NOLINT(readability-redundant-declaration) */         \
    int MPIX_Query_##kind##_support(void)                                                          \
    {                                                                                              \
        return is_named(#kind);                                                                    \
    }

QUESTION(cuda)
QUESTION(hip)

int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
              int *position, MPI_Comm comm)
{
    return puts("the MPI packs") < 0;
}

int PMPI_Ssend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm)
{
    return printf("the MPI sends %d\n", count) < 0;
}
