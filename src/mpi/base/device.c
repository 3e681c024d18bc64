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

static bool is_loaded(const char *library)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    return handle && dlclose(handle) == 0;
}

/* An MPI that has no such question may take any memory that the process has a driver for. MPICH
 * 3.4, on which some of its relatives are built, aborts at the questions. */
static bool may_support(const char *question, bool has_driver)
{
    return mpi()->release >= 4 && pkm_next_symbol(question) ? mpi_affirms(question) : has_driver;
}

/* UCX may load ROCm's library on a machine without a GPU. */
bool pkm_mpi_drives_other_gpus(void)
{
    bool asks_hip = pkm_next_symbol("MPIX_Query_hip_support");
    bool has_rocm = is_loaded("libhsa-runtime64.so.1") && access("/dev/kfd", F_OK) == 0;
    bool has_cuda = is_loaded("libcuda.so.1") || access("/dev/nvidiactl", F_OK) == 0;
    return may_support(asks_hip ? "MPIX_Query_hip_support" : "MPIX_Query_rocm_support", has_rocm) ||
           may_support("MPIX_Query_ze_support", is_loaded("libze_intel_gpu.so.1")) ||
           (pk_gpu() == PK_GPU_NOT_BUILT && has_cuda &&
            (pkm_mpi_reads_devices() || !pkm_next_symbol("MPIX_Query_cuda_support")));
}

bool pkm_run_jobs(const pk_job *jobs, int count, uint64_t flags, pk_memory from, pk_memory to)
{
    pk_options options = {sizeof options, flags, .from = from, .to = to};
    pk_request *request;
    return pk_start(jobs, count, &options, NULL, &request) == PK_OK && pk_wait(&request) == PK_OK;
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
    __typeof__(cuThreadExchangeStreamCaptureMode) *exchange_mode =
        driver ? dlsym(driver, "cuThreadExchangeStreamCaptureMode") : NULL;
    if (!allocate || !get_attributes || !exchange_mode)
        return false;

    /* In any other mode, this would spoil another thread's capture. */
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    CUdeviceptr start;
    exchange_mode(&mode);
    CUresult result = allocate(&start, (size_t)bytes);
    exchange_mode(&mode);
    return result == CUDA_SUCCESS && identify((char *)start, memory);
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
