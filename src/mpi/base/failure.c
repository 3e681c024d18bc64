#include "failure.h"

#include <stdio.h>

void pkm_tell_cause(const char *cause)
{
    fprintf(stderr, "libpack: %s\n", cause);
}

int pkm_raise(struct pkm_owner owner)
{
    if (owner.file)
        mpi()->File_call_errhandler(owner.file, MPI_ERR_OTHER);
    else
        mpi()->Comm_call_errhandler(owner.comm, MPI_ERR_OTHER);
    return MPI_ERR_OTHER;
}
