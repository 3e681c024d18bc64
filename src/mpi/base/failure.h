/* A failure of the CUDA driver, as the program learns of it. */
#ifndef PKM_FAILURE_H
#define PKM_FAILURE_H

#include "beneath.h"

/* What a call works on, and so whose error handler applies: the file, if there is one. */
struct pkm_owner {
    MPI_Comm comm;
    MPI_File file;
};

/* An error code cannot hold the cause, so that goes to stderr. */
void pkm_tell_cause(const char *cause);

/* Calls the handler, which need not return, and gives the code for the call to return. */
int pkm_raise(struct pkm_owner owner);

#endif
