#include "arrival.h"

#include <stdlib.h>

static int key = MPI_KEYVAL_INVALID;

/* The check has no stage, and only wants to know when. */
static bool has_check_arrived;

static int arrive(MPI_Datatype type, int unused_key, void *stage, void *unused_state)
{
    if (stage)
        pkm_end_stage(stage, MPI_SUCCESS, NULL);
    else
        has_check_arrived = true;
    pkm_close_stage(stage);
    return MPI_SUCCESS;
}

MPI_Datatype pkm_arrival_type(struct pkm_stage *stage)
{
    MPI_Datatype type;
    if (mpi()->Type_dup(mpi()->packed, &type) != MPI_SUCCESS ||
        mpi()->Type_set_attr(type, key, stage) != MPI_SUCCESS)
        pkm_die("the MPI cannot make a type with an attribute");
    return type;
}

/* The callback must come after the message, and before the request is waited for. */
static bool arrives_in_time(void)
{
    char sent = 1, received = 0;
    MPI_Request request;
    MPI_Datatype type = pkm_arrival_type(NULL);
    has_check_arrived = false;
    mpi()->Irecv(&received, 1, type, 0, 0, mpi()->self, &request);
    mpi()->Type_free(&type);
    bool is_early = has_check_arrived;
    mpi()->Send(&sent, 1, mpi()->packed, 0, 0, mpi()->self);
    for (int is_done = 0; !is_done;)
        mpi()->Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    bool is_in_time = has_check_arrived && !is_early && received == sent;
    mpi()->Wait(&request, MPI_STATUS_IGNORE);
    return is_in_time;
}

/* What is known of each rank of a communicator, which holds this as an attribute. */
struct senders {
    int count;
    enum __attribute__((packed)) { UNCHECKED, TELLS, DOES_NOT_TELL } found[];
};

static int senders_key = MPI_KEYVAL_INVALID;

static int free_senders(MPI_Comm comm, int unused_key, void *senders, void *unused_state)
{
    free(senders);
    return MPI_SUCCESS;
}

static struct senders *senders_of(MPI_Comm comm)
{
    struct senders *senders;
    int is_found, is_inter, count;
    if (mpi()->Comm_get_attr(comm, senders_key, (void *)&senders, &is_found) != MPI_SUCCESS)
        return NULL;
    if (is_found)
        return senders;
    mpi()->Comm_test_inter(comm, &is_inter);
    (is_inter ? mpi()->Comm_remote_size : mpi()->Comm_size)(comm, &count);
    if ((senders = calloc(1, sizeof *senders + (size_t)count * sizeof *senders->found))) {
        senders->count = count;
        mpi()->Comm_set_attr(comm, senders_key, senders);
    }
    return senders;
}

/* For UCX, MPICH holds no reference to a contiguous type. It posts a receive from any source twice,
 * and may let go of the spare one late. */
bool pkm_tells_arrival(MPI_Comm comm, int sender)
{
    if (senders_key == MPI_KEYVAL_INVALID || sender < 0 || !comm || comm == mpi()->no_comm)
        return false;
    struct senders *senders = senders_of(comm);
    if (!senders || sender >= senders->count)
        return false;
    if (senders->found[sender] == UNCHECKED)
        senders->found[sender] = pkm_may_receive_by_ucx(comm, sender) ? DOES_NOT_TELL : TELLS;
    return senders->found[sender] == TELLS;
}

/* The check covers one path. The others were read in the sources of these releases. */
void pkm_open_arrivals(void)
{
    if (mpi()->is_open_mpi || mpi()->release < 4 || mpi()->release > 5)
        return;
    mpi()->Type_create_keyval(pkm_copy_nothing, arrive, &key, NULL);
    if (arrives_in_time())
        mpi()->Comm_create_keyval(pkm_copy_nothing_of_comm, free_senders, &senders_key, NULL);
}

void pkm_close_arrivals(void)
{
    if (key != MPI_KEYVAL_INVALID)
        mpi()->Type_free_keyval(&key);
    if (senders_key != MPI_KEYVAL_INVALID)
        mpi()->Comm_free_keyval(&senders_key);
}
