#include "report.h"

#include <inttypes.h>
#include <libpack.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "beneath.h"

static const char *const descriptions[PKM_OUTCOMES] = {
    [PKM_TAKEN] = "took over",
    [PKM_TAKEN_ON_GPU] = "took over, on the GPU",
    [PKM_TAKEN_THROUGH_HOST] = "took over, from the GPU through the host",
    [PKM_TAKEN_INSIDE] = "took over, inside the MPI",
    [PKM_CONTIGUOUS] = "handed on: contiguous",
    [PKM_TOO_NEW] = "handed on: the type is not yet used enough to repay compiling it",
    [PKM_FEW_RUNS] = "handed on: too few blocks to repay staging",
    [PKM_LONG_RUNS] = "handed on: blocks too long to repay staging",
    [PKM_OVERSIZED] = "handed on: it may have room for much more than comes",
    [PKM_NO_WAY_IN] = "handed on: libpack has no way into this call of this MPI",
    [PKM_UNSEEN_END] = "handed on: this MPI could start or end it without telling libpack",
    [PKM_FRAGILE] =
        "handed on: MPICH could not receive it packed without libpack (PACK_MPI_EVERYWHERE)",
    [PKM_NO_ROOM] = "handed on: no room in the pool (PACK_MPI_POOL_MIB), or 2 GiB and more",
    [PKM_CONVERTED] = "handed on: the file's data representation is not native",
    [PKM_RESIZED_EXTERNALLY] = "handed on: external32 gives one of its types another size or form",
    [PKM_PADDED] = "handed on: holds long double, whose padding each MPI treats in its own way",
    [PKM_NOT_UNDERSTOOD] = "handed on: libpack cannot build the type as this MPI has it",
    [PKM_NOT_COMMITTED] = "handed on: the type is unknown, or not committed",
    [PKM_NO_DATA] = "handed on: no data, or no peer",
    [PKM_BAD_ARGUMENT] = "handed on: an argument is for the MPI to judge",
    [PKM_DRIVER_FAILED] = "handed on: the CUDA driver has failed, or is too old",
    [PKM_OTHER_GPUS] = "handed on: it may lie on a GPU that libpack cannot drive",
    [PKM_SWITCHED_OFF] = "handed on: PACK_MPI_TAKE is none",
};

atomic_int_least64_t pkm_moved_inside;
_Thread_local int64_t pkm_moved_inside_here;

/* One for each function, in the order of their first calls. */
static struct tally {
    const char *call;
    struct {
        int64_t buffers, bytes;
    } of[PKM_OUTCOMES];
} tallies[sizeof pkm_mpi / sizeof pkm_mpi.Init];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void pkm_add_to_report(const char *call, enum pkm_outcome outcome, int64_t bytes)
{
    pthread_mutex_lock(&lock);
    struct tally *tally = tallies;
    while (tally->call && tally->call != call)
        tally++;
    tally->call = call;
    tally->of[outcome].buffers++;
    tally->of[outcome].bytes += bytes;
    pthread_mutex_unlock(&lock);
}

void pkm_print_report(int rank, const char *obstacle)
{
    char who[40], *text;
    size_t length;
    FILE *report = open_memstream(&text, &length);
    if (!report)
        return;
    snprintf(who, sizeof who,
             rank < 0 ? "libpack, process %d:" : "libpack, rank %d:", rank < 0 ? getpid() : rank);
    fprintf(report, "%s %-26s %10s %14s  (%s kernels)\n", who, "call", "buffers", "bytes",
            pk_isa());

    pthread_mutex_lock(&lock);
    for (const struct tally *tally = tallies; tally->call; tally++)
        for (int i = 0; i < PKM_OUTCOMES; i++)
            if (tally->of[i].buffers > 0)
                fprintf(report, "%s %-26s %10" PRId64 " %14" PRId64 "  %s\n", who,
                        tally->call + strlen("P"), tally->of[i].buffers, tally->of[i].bytes,
                        descriptions[i]);
    memset(tallies, 0, sizeof tallies);
    pthread_mutex_unlock(&lock);

    if (obstacle)
        fprintf(report, "%s not inside the MPI: %s\n", who, obstacle);
    else
        fprintf(report, "%s moved %" PRId64 " bytes inside the MPI\n", who,
                atomic_exchange(&pkm_moved_inside, 0));

    /* In one piece, so that the ranks' lines do not mix. */
    if (fclose(report) == 0)
        fputs(text, stderr);
    free(text);
}
