#include "plain.h"

#include <limits.h>

static MPI_Datatype committed(int result, MPI_Datatype *type)
{
    if (result != MPI_SUCCESS || mpi()->Type_commit(type) != MPI_SUCCESS)
        pkm_die("the MPI cannot make a type for packed data");
    return *type;
}

MPI_Datatype pkm_plain_type(int64_t bytes, MPI_Datatype element, bool is_split)
{
    enum { CHUNK = 1 << 30 };
    MPI_Datatype type;
    if (bytes <= INT_MAX && !is_split)
        return committed(mpi()->Type_contiguous((int)bytes, element, &type), &type);

    int64_t chunks = (bytes - is_split) / CHUNK, rest = (bytes - is_split) % CHUNK;
    MPI_Datatype chunk = chunks > 0 ? pkm_plain_type(CHUNK, element, false) : element;
    int result = mpi()->Type_create_struct(2 + is_split, (int[]){(int)chunks, (int)rest, 1},
                                           (MPI_Aint[]){0, chunks * CHUNK, bytes},
                                           (MPI_Datatype[]){chunk, element, element}, &type);
    if (chunks > 0)
        mpi()->Type_free(&chunk);
    return committed(result, &type);
}

MPI_Datatype pkm_displaced_type(int count, MPI_Datatype type, int64_t displacement)
{
    MPI_Datatype displaced;
    return committed(
        mpi()->Type_create_struct(1, &count, &(MPI_Aint){displacement}, &type, &displaced),
        &displaced);
}
