/* This library is in use from the first MPI_Init or session until the last of them ends. */
#include <pthread.h>

#include "pending.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int users, rank = -1;

static void prepare(void)
{
    pthread_mutex_lock(&lock);
    pkm_find_mpi();
    if (users == 0)
        pkm_read_settings();
    pthread_mutex_unlock(&lock);
}

static int begin(bool has_world, int result)
{
    if (result != MPI_SUCCESS)
        return result;
    pthread_mutex_lock(&lock);
    if (has_world)
        mpi.Comm_rank(mpi.world, &rank);
    if (users++ == 0)
        pkm_open_layouts();
    pthread_mutex_unlock(&lock);
    return result;
}

/* Calls that the MPI's own ending makes, from attribute callbacks, are handed on. */
static void end(void)
{
    pthread_mutex_lock(&lock);
    if (users > 0 && --users == 0) {
        pkm_abandon_orphans();
        pkm_close_layouts();
        pkm_close_pools();
        if (pkm_settings.reports)
            pkm_print_report(rank);
    }
    pthread_mutex_unlock(&lock);
}

INTERCEPT(Init)(int *argc, char ***argv)
{
    prepare();
    return begin(true, mpi.Init(argc, argv));
}

INTERCEPT(Init_thread)(int *argc, char ***argv, int required, int *provided)
{
    prepare();
    return begin(true, mpi.Init_thread(argc, argv, required, provided));
}

INTERCEPT(Finalize)(void)
{
    prepare();
    end();
    return mpi.Finalize();
}

#if PKM_HAS_SESSIONS

INTERCEPT(Session_init)(MPI_Info info, MPI_Errhandler handler, MPI_Session *session)
{
    prepare();
    return begin(false, mpi.Session_init(info, handler, session));
}

INTERCEPT(Session_finalize)(MPI_Session *session)
{
    end();
    return mpi.Session_finalize(session);
}

#endif
