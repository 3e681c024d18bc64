/* Threads make, use and free types and requests at once, and share one type's first use. */
#include <pthread.h>
#include <sched.h>

#include "transcript.h"

enum { THREADS = 3, MAX_COUNT = 600, MAX_STRIDE = 4, GAP = -1 };

static MPI_Datatype shared;
static int rounds;

static void exchange(int thread, int round)
{
    int count = round % 5 ? (round * 37 + thread) % MAX_COUNT + 1 : MAX_COUNT;
    int stride = round % 5 ? round % MAX_STRIDE + 1 : 2, is_done = 0;
    int from[MAX_COUNT * MAX_STRIDE], to[MAX_COUNT * MAX_STRIDE];
    for (int i = 0; i < MAX_COUNT * MAX_STRIDE; i++) {
        from[i] = i + round + rank;
        to[i] = GAP;
    }
    MPI_Datatype type = shared;
    MPI_Request requests[2];
    MPI_Status statuses[2];
    if (round % 5) {
        MPI_Type_vector(count, 1, stride, MPI_INT, &type);
        MPI_Type_commit(&type);
    }
    MPI_Irecv(to, 1, type, 1 - rank, thread, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(from, 1, type, 1 - rank, thread, MPI_COMM_WORLD, &requests[1]);
    if (round % 5)
        MPI_Type_free(&type);
    for (; !is_done; sched_yield())
        MPI_Testall(2, requests, &is_done, statuses);
    for (int i = 0; i < MAX_COUNT * MAX_STRIDE; i++)
        expect(to[i] == (i % stride == 0 && i / stride < count ? i + round + 1 - rank : GAP),
               "thread %d has %d at %d in round %d", thread, to[i], i, round);
}

static void *work(void *thread)
{
    for (int round = 0; round < rounds; round++)
        exchange((int)(intptr_t)thread, round);
    return NULL;
}

void test_threads(int trials)
{
    int level;
    pthread_t threads[THREADS];
    MPI_Query_thread(&level);
    expect(level == MPI_THREAD_MULTIPLE, "the MPI has no MPI_THREAD_MULTIPLE");
    rounds = rank < 2 ? trials : 0;
    MPI_Type_vector(MAX_COUNT, 1, 2, MPI_INT, &shared);
    MPI_Type_commit(&shared);
    for (intptr_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    MPI_Type_free(&shared);
    say("\nthreads: %d rounds", rounds);
}
