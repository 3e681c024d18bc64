/* Random pairs of types, by each one-sided call. */
#include <string.h>

#include "transcript.h"

#define DATA(data) (data).base, (data).count, (data).type

enum { CALLS = 6 };

static void call(int number, struct data *own, struct data *target, MPI_Aint place, MPI_Win window)
{
    MPI_Request request = MPI_REQUEST_NULL;
    int peer = (rank + 1) % ranks;
#define TARGET peer, place, target->count, target->type
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, peer, 0, window);
    if (number == 0)
        MPI_Put(DATA(*own), TARGET, window);
    else if (number == 1)
        MPI_Rput(DATA(*own), TARGET, window, &request);
    else if (number == 2)
        MPI_Accumulate(DATA(*own), TARGET, MPI_BXOR, window);
    else if (number == 3)
        MPI_Get(DATA(*own), TARGET, window);
    else if (number == 4)
        MPI_Rget(DATA(*own), TARGET, window, &request);
    else
        MPI_Get_accumulate(NULL, 0, MPI_INT, DATA(*own), TARGET, MPI_NO_OP, window);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Win_unlock(peer, window);
}

/* An MPI copies between equal types in a way of its own. */
static struct data like(const struct data *model)
{
    struct data data = make_data(model->type, model->count, dtp_random(&rng));
    data.layout = model->layout;
    return data;
}

static void run_trial(int trial)
{
    int number = trial % CALLS, repeats = between(1, 1 << between(0, 13));
    struct dtp_signature signature = random_signature();
    if (number == 2 || number == 5)
        dtp_parse_signature("int", &signature);
    struct data own = random_data(&signature, repeats, 0);
    bool is_alike = between(0, 1);
    struct data target = is_alike ? like(&own) : random_data(&signature, repeats, 0);

    /* MPICH 4.0 misplaces a window whose size is not of whole pages. */
    void *shared;
    MPI_Win window;
    size_t bytes = (size_t)target.memory.bytes;
    MPI_Aint before = target.low > 0 ? target.low : 0;
    MPI_Win_allocate((before + target.memory.bytes + 4095) / 4096 * 4096, 1, MPI_INFO_NULL,
                     MPI_COMM_WORLD, &shared, &window);
    MPI_Win_fence(0, window);
    memcpy((char *)shared + before, target.memory.original, bytes);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    call(number, &own, &target, before - target.low, window);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_fence(0, window);
    memcpy(target.memory.original, (char *)shared + before, bytes);
    MPI_Win_free(&window);

    /* Each rank checks the target's stream against that of the rank before it. */
    uint64_t origin = digest(stream_of(&own), own.layout->size);
    MPI_Sendrecv_replace(&origin, 1, MPI_UINT64_T, (rank + 1) % ranks, 0,
                         (rank + ranks - 1) % ranks, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    say("\nwindow %d, call %d, alike %d:", trial, number, is_alike);
    say_if_wrong(number == 2 || origin == digest(stream_of(&target), own.layout->size));
    if (is_alike)
        target.type = MPI_DATATYPE_NULL;
    say_and_free(&own), say_and_free(&target);
}

void test_windows(int trials)
{
    for (int trial = 0; trial < trials; trial++, dtp_empty(&pool))
        run_trial(trial);
}
