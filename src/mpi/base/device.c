#include "device.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include "beneath.h"
#include "settings.h"

static bool is_aware;

static bool mpi_affirms(const char *question)
{
    int (*ask)(void) = pkm_next_symbol(question);
    return ask && ask();
}

static void ask_mpi(void)
{
    is_aware = pkm_settings.awareness == PKM_ASK_MPI ? mpi_affirms("MPIX_Query_cuda_support")
                                                     : pkm_settings.awareness == PKM_AWARE;
}

bool pkm_mpi_reads_devices(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_mpi);
    return is_aware;
}

/* MPICH 3.4, on which some of its relatives are built, aborts at these questions. */
bool pkm_mpi_drives_other_gpus(void)
{
    return mpi()->release >= 4 &&
           (mpi_affirms("MPIX_Query_hip_support") || mpi_affirms("MPIX_Query_rocm_support") ||
            mpi_affirms("MPIX_Query_ze_support") ||
            (pk_gpu() == PK_GPU_NOT_BUILT && access("/dev/nvidiactl", F_OK) == 0 &&
             pkm_mpi_reads_devices()));
}

void pkm_run_jobs(const pk_job *jobs, int count, const pk_options *options)
{
    pk_request *request;
    if (pk_start(jobs, count, options, NULL, &request) != PK_OK ||
        (request && pk_wait(&request) != PK_OK))
        pkm_die("%s", pk_last_error());
}

#ifdef PKM_HAVE_CUDA

#include <cuda.h>

static __typeof__(cuPointerGetAttributes) *get_attributes;

static bool identify(char *start, struct pkm_device_memory *memory)
{
    CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                    CU_POINTER_ATTRIBUTE_BUFFER_ID};
    *memory = (struct pkm_device_memory){start};
    return get_attributes(2, wanted, (void *[]){&memory->device, &memory->identity},
                          (uintptr_t)start) == CUDA_SUCCESS;
}

bool pkm_allocate_on_device(int64_t bytes, struct pkm_device_memory *memory)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    __typeof__(cuMemAlloc_v2) *allocate = driver ? dlsym(driver, "cuMemAlloc_v2") : NULL;
    get_attributes = driver ? dlsym(driver, "cuPointerGetAttributes") : NULL;
    CUdeviceptr start;
    return allocate && get_attributes && allocate(&start, (size_t)bytes) == CUDA_SUCCESS &&
           identify((char *)start, memory);
}

bool pkm_is_still_allocated(const struct pkm_device_memory *memory)
{
    struct pkm_device_memory found;
    return identify(memory->start, &found) && found.identity == memory->identity;
}

#else

bool pkm_allocate_on_device(int64_t bytes, struct pkm_device_memory *memory)
{
    return false;
}

bool pkm_is_still_allocated(const struct pkm_device_memory *memory)
{
    return false;
}

#endif
