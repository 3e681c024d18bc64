/* What this library needs of a GPU beyond libpack's own calls. */
#ifndef PKM_DEVICE_H
#define PKM_DEVICE_H

#include <libpack.h>
#include <stdbool.h>

/* Whether a buffer may lie outside host memory. */
static inline bool pkm_may_meet_gpu(void)
{
#ifdef PKM_HAVE_CUDA
    return pk_gpu() == PK_GPU_DRIVER_LOADED;
#else
    return false;
#endif
}

bool pkm_mpi_reads_devices(void);

/* Whether the MPI takes memory of a GPU that libpack cannot tell from the host's. */
bool pkm_mpi_drives_other_gpus(void);

/* Moves data between any kinds of memory, which are hints, and waits. False if the driver fails. */
bool pkm_run_jobs(const pk_job *jobs, int count, uint64_t flags, pk_memory from, pk_memory to);

static inline bool pkm_run_job(pk_job job)
{
    return pkm_run_jobs(&job, 1, 0, (pk_memory){PK_MEMORY_ANY}, (pk_memory){PK_MEMORY_ANY});
}

/* One allocation, in the context that was current when it was made. */
struct pkm_device_memory {
    char *start;
    int device;
    unsigned long long identity;
};

bool pkm_allocate_on_device(int64_t bytes, struct pkm_device_memory *memory);

/* False once its context has been destroyed, when its address may be another's. */
bool pkm_is_still_allocated(const struct pkm_device_memory *memory);

#endif
