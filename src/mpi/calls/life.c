#include "life.h"

#include <pthread.h>

#include "mpi/staging/arrival.h"
#include "mpi/staging/proxy.h"

/* The MPI may call back while libpack begins or ends. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static atomic_int users;
static bool has_seen_world;
static int rank = -1;
static const char *obstacle;

static void open_library(bool is_world_idle, bool has_threads)
{
    pkm_read_settings();
    pkm_is_inside = false;
    if (pkm_settings.appetite == PKM_TAKE_NONE) {
        pkm_open_layouts(PKM_SWITCHED_OFF, has_threads);
        obstacle = "PACK_MPI_TAKE is none";
        return;
    }
    pkm_open_proxies();
    if (pkm_mpi_drives_other_gpus()) {
        pkm_open_layouts(PKM_OTHER_GPUS, has_threads);
        obstacle = "it drives a GPU whose memory libpack cannot tell from the host's";
        return;
    }
    pkm_open_layouts(PKM_TAKEN, has_threads);
    obstacle = pkm_step_inside(is_world_idle);
}

static void end(void)
{
    pthread_mutex_lock(&lock);
    if (users > 0 && --users == 0) {
        pkm_close_proxies();
        pkm_close_layouts();
        if (pkm_settings.reports)
            pkm_print_report(rank, obstacle);
    }
    pthread_mutex_unlock(&lock);
}

static int end_world(MPI_Comm comm, int key, void *value, void *state)
{
    pkm_close_arrivals();
    end();
    return MPI_SUCCESS;
}

/* MPI_Finalize begins by deleting the attributes of MPI_COMM_SELF, the oldest last. So this hears
 * of it however it is called, and after the program's own callbacks. */
static void begin_world(bool is_idle)
{
    int key, level;
    mpi()->Query_thread(&level);
    has_seen_world = true;
    mpi()->Comm_rank(mpi()->world, &rank);
    mpi()->Comm_create_keyval(pkm_copy_nothing_of_comm, end_world, &key, NULL);
    mpi()->Comm_set_attr(mpi()->self, key, NULL);
    mpi()->Comm_free_keyval(&key);
    if (users++ == 0)
        open_library(is_idle, level == MPI_THREAD_MULTIPLE);
    if (is_idle && !pkm_is_inside && !pkm_layouts_end_early &&
        pkm_settings.appetite != PKM_TAKE_NONE)
        pkm_open_arrivals();
}

void pkm_catch_up(void)
{
    if (users > 0)
        return;
    int is_initialized, is_finalized;
    mpi()->Initialized(&is_initialized);
    mpi()->Finalized(&is_finalized);
    pthread_mutex_lock(&lock);
    if (is_initialized && !is_finalized && !has_seen_world)
        begin_world(false);
    pthread_mutex_unlock(&lock);
}

static int initialized(int result)
{
    pthread_mutex_lock(&lock);
    if (result == MPI_SUCCESS && !has_seen_world)
        begin_world(true);
    pthread_mutex_unlock(&lock);
    return result;
}

INTERCEPT(Init)(int *argc, char ***argv)
{
    return initialized(mpi()->Init(argc, argv));
}

INTERCEPT(Init_thread)(int *argc, char ***argv, int required, int *provided)
{
    return initialized(mpi()->Init_thread(argc, argv, required, provided));
}

#if PKM_HAS_MPI_4

/* Those that libpack saw begin. */
static int sessions;

INTERCEPT(Session_init)(MPI_Info info, MPI_Errhandler handler, MPI_Session *session)
{
    pkm_catch_up();
    int result = mpi()->Session_init(info, handler, session);
    pthread_mutex_lock(&lock);
    if (result == MPI_SUCCESS && users++ == 0)
        open_library(false, true);
    sessions += result == MPI_SUCCESS;
    pthread_mutex_unlock(&lock);
    return result;
}

INTERCEPT(Session_finalize)(MPI_Session *session)
{
    pthread_mutex_lock(&lock);
    if (sessions > 0) {
        sessions--;
        end();
    }
    pthread_mutex_unlock(&lock);
    return mpi()->Session_finalize(session);
}

#endif
