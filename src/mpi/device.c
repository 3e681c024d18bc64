#include "device.h"

#include <dlfcn.h>
#include <pthread.h>

#include "beneath.h"
#include "settings.h"

static bool is_aware;

static void ask_mpi(void)
{
    is_aware = pkm_settings.awareness == PKM_ASK_MPI
                   ? mpi.query_cuda_support && mpi.query_cuda_support()
                   : pkm_settings.awareness == PKM_AWARE;
}

bool pkm_mpi_reads_devices(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_mpi);
    return is_aware;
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
