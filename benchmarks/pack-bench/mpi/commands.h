/* The subcommands, each of which runs on every rank, and what they share. */
#ifndef BENCH_MPI_COMMANDS_H
#define BENCH_MPI_COMMANDS_H

#include <mpi.h>

#include "message.h"

void run_pack(void);
void run_presta(void);
void run_ddtbench(void);
void run_halo(void);
void run_rma(void);

/* The ranks that the timer and the report take for the world. Rank 0 must stay rank 0. */
extern MPI_Comm comm;
void use_comm(MPI_Comm ranks);

void require_ranks(int min, int max);

/* The MPI datatype with the same constructors, not committed. `element` gets the one built-in type
 * that it is made of, or MPI_DATATYPE_NULL if it has several. */
MPI_Datatype datatype_of(pk_type *type, MPI_Datatype *element);

#define METHODS (CONTIGUOUS + 1)

/* Device memory has only LIBPACK, since the MPI may not be able to read it. */
static inline int method_count(void)
{
    return settings.on_device ? 1 : METHODS;
}

/* This program is linked with the library that others preload. LIBPACK's calls go through that,
 * and the other methods' straight to the MPI. */
extern struct calls {
    __typeof__(MPI_Send) *Send;
    __typeof__(MPI_Recv) *Recv;
    __typeof__(MPI_Isend) *Isend;
    __typeof__(MPI_Irecv) *Irecv;
    __typeof__(MPI_Sendrecv) *Sendrecv;
    __typeof__(MPI_Waitall) *Waitall;
    __typeof__(MPI_Alltoall) *Alltoall;
    __typeof__(MPI_Pack) *Pack;
    __typeof__(MPI_Unpack) *Unpack;
    __typeof__(MPI_Type_commit) *Type_commit;
} mpi_for[METHODS];

void resolve_calls(void);

struct mpi_message {
    struct message buffers;     /* first, so that a callback that is given it can cast back */
    MPI_Datatype type, element; /* of the user buffer, as datatype_of() gives them */

    /* The same again, but committed past libpack, which so leaves it alone even inside the MPI. */
    MPI_Datatype unseen_type;
};

static inline MPI_Datatype type_for(const struct mpi_message *message, enum method method)
{
    return method == LIBPACK     ? message->type
           : method == DATATYPES ? message->unseen_type
                                 : MPI_BYTE;
}

/* The message owns `user` from here on. */
struct mpi_message make_mpi_message(struct buffer user);
void free_mpi_message(struct mpi_message *message);

/* The buffer, count and datatype of an MPI call. */
#define DATA(message, method)                                                                      \
    wire_of(&(message)->buffers, method)->base,                                                    \
        (int)wire_of(&(message)->buffers, method)->pattern.count, type_for(message, method)

/* A blocking send or receive of an mpi_message's buffers. The peer is rank `world.rank ^ 1`. */
void transfer(const struct message *buffers, enum method method, bool sends);

#endif
