/* The types that describe a bounce buffer to the MPI. The caller frees them. */
#ifndef PKM_PLAIN_H
#define PKM_PLAIN_H

#include "mpi/base/beneath.h"

/* Any number of a one-byte `element` in a row. If `is_split`, the last lies one further on. */
MPI_Datatype pkm_plain_type(int64_t bytes, MPI_Datatype element, bool is_split);

/* Copies of a type at a displacement that an int cannot hold. */
MPI_Datatype pkm_displaced_type(int count, MPI_Datatype type, int64_t displacement);

#endif
