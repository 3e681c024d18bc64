#include <dlfcn.h>
#include <inttypes.h>
#include <limits.h>

#include "commands.h"

struct calls mpi_for[METHODS];

static struct calls calls_in(void *library)
{
#define CALL(name) .name = (__typeof__(MPI_##name) *)dlsym(library, "MPI_" #name)
    return (struct calls){CALL(Send),     CALL(Recv),       CALL(Isend),    CALL(Irecv),
                          CALL(Sendrecv), CALL(Waitall),    CALL(Alltoall), CALL(Pack),
                          CALL(Unpack),   CALL(Type_commit)};
}

/* The preloaded library does not define the version call, so that leads to the MPI's own file. */
void resolve_calls(void)
{
    Dl_info found;
    void *mpi = dladdr(dlsym(RTLD_DEFAULT, "PMPI_Get_library_version"), &found)
                    ? dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD)
                    : NULL;
    for (enum method method = 0; method < METHODS; method++)
        mpi_for[method] = calls_in(method == LIBPACK ? RTLD_DEFAULT : mpi);
    if (mpi_for[LIBPACK].Send == mpi_for[DATATYPES].Send)
        fail("libpack does not come before the MPI in this program");
}

struct mpi_message make_mpi_message(struct buffer user)
{
    if (user.pattern.bytes > INT_MAX)
        fail("a message of %" PRId64 " bytes is past the limit of 2 GiB", user.pattern.bytes);
    struct mpi_message message = {make_message(user)};
    message.type = datatype_of(user.pattern.type, &message.element);
    message.unseen_type = datatype_of(user.pattern.type, &message.element);
    mpi_for[LIBPACK].Type_commit(&message.type);
    mpi_for[DATATYPES].Type_commit(&message.unseen_type);
    return message;
}

void free_mpi_message(struct mpi_message *message)
{
    free_message(&message->buffers);
    MPI_Type_free(&message->type);
    MPI_Type_free(&message->unseen_type);
}

void transfer(const struct message *buffers, enum method method, bool sends)
{
    const struct mpi_message *message = (const struct mpi_message *)buffers;
    if (sends) {
        before_sending(buffers, method);
        mpi_for[method].Send(DATA(message, method), world.rank ^ 1, 0, comm);
    } else {
        mpi_for[method].Recv(DATA(message, method), world.rank ^ 1, 0, comm, MPI_STATUS_IGNORE);
        after_receiving(buffers, method);
    }
}
