/* Modules, launches, and what happens while a kernel runs. */
#include "machine.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "dtpools/rng.h"

#define FATBIN_MAGIC 0xBA55ED50

enum {
    MAX_KERNELS = 8,
    MAX_THREADS = 1024,
    MAX_SHARED_BYTES = 48 << 10,
    MAX_PARAMETER_BYTES = 32764,
    WARP = 32,
    SECTOR = 32,
    COUNTED_ACCESSES = 1 << 19, /* in a phase */
    POISON = 0xA7,
    GUARD_BYTES = 4096,
};

struct CUfunc_st {
    struct owner owner;
    const struct kernel *kernel;
};

struct CUmod_st {
    struct CUfunc_st functions[MAX_KERNELS];
    CUmodule next;
};

struct launch {
    const struct kernel *kernel;
    uint32_t thread_blocks, threads, shared_bytes;
    _Alignas(16) char parameter[];
};

/* Visits 0 to count - 1 in some order. */
struct shuffle {
    uint64_t count, first, step, taken;
};

/* One thread's access, which may share a memory transaction with others of its instruction. */
struct request {
    uint64_t sector;
    uint32_t meetings, since_meeting, warp, access;
};

static struct {
    const struct launch *launch;
    CUcontext context;
    struct dtp_rng rng;
    struct shuffle threads;
    int thread;
    jmp_buf fault;
    _Alignas(16) unsigned char shared[MAX_SHARED_BYTES + GUARD_BYTES];

    struct request requests[COUNTED_ACCESSES];
    size_t request_count;
    uint32_t meetings, since_meeting[TABLE_READ]; /* of the running thread */
} gpu;

static struct shuffle shuffle_of(uint64_t count)
{
    const uint64_t steps[] = {1, count - 1, 2147483659 /* a prime above any count */ % count};
    return (struct shuffle){count, dtp_one_in(&gpu.rng, 2) ? 0 : dtp_random(&gpu.rng) % count,
                            steps[dtp_between(&gpu.rng, 0, 2)], 0};
}

static uint32_t next_of(struct shuffle *shuffle)
{
    uint64_t next = shuffle->first;
    shuffle->first += shuffle->step;
    shuffle->first -= shuffle->first >= shuffle->count ? shuffle->count : 0;
    shuffle->taken++;
    return (uint32_t)next;
}

static int compare_requests(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct request));
}

static void count_sectors(void)
{
    qsort(gpu.requests, gpu.request_count, sizeof *gpu.requests, compare_requests);
    for (const struct request *r = gpu.requests; r < gpu.requests + gpu.request_count; r++)
        if (r == gpu.requests || compare_requests(r - 1, r) != 0)
            ++*(r->access == LOAD ? &counts.sectors_loaded : &counts.sectors_stored);
    gpu.request_count = 0;
}

/* From here on, the n-th access of each thread in a warp counts as one instruction. */
void converge(void)
{
    gpu.meetings++;
    gpu.since_meeting[LOAD] = gpu.since_meeting[STORE] = 0;
}

int next_thread(void)
{
    converge();
    gpu.meetings = 0;
    if (gpu.threads.taken < gpu.threads.count)
        return gpu.thread = (int)next_of(&gpu.threads);
    count_sectors();
    gpu.threads = shuffle_of(gpu.launch->threads);
    return NO_THREAD;
}

void *checked_access(enum access access, uint64_t address, size_t bytes, size_t alignment)
{
    if (address & (alignment - 1))
        longjmp(gpu.fault, CUDA_ERROR_MISALIGNED_ADDRESS);
    void *view = kernel_view(gpu.context, address, bytes);
    if (!view)
        longjmp(gpu.fault, CUDA_ERROR_ILLEGAL_ADDRESS);
    counts.loads += access == LOAD;
    counts.stores += access == STORE;
    if (settings.counts_sectors && access != TABLE_READ) {
        if (gpu.request_count == COUNTED_ACCESSES)
            misuse("a phase makes too many accesses to count");
        gpu.requests[gpu.request_count++] =
            (struct request){address / SECTOR, gpu.meetings, gpu.since_meeting[access]++,
                             (uint32_t)gpu.thread / WARP, access};
    }
    return view;
}

void *shared_memory(void)
{
    return gpu.shared;
}

static void run_grid(const struct launch *launch)
{
    unsigned char *guard = memset(gpu.shared + launch->shared_bytes, POISON, GUARD_BYTES);
    for (struct shuffle thread_blocks = shuffle_of(launch->thread_blocks);
         thread_blocks.taken < thread_blocks.count;) {
        memset(gpu.shared, POISON, launch->shared_bytes);
        gpu.threads = shuffle_of(launch->threads);
        launch->kernel->run_thread_block(launch->parameter, next_of(&thread_blocks));
    }
    if (guard[0] != POISON || memcmp(guard, guard + 1, GUARD_BYTES - 1) != 0)
        longjmp(gpu.fault, CUDA_ERROR_ILLEGAL_ADDRESS);
}

static CUresult run_launch(const struct work *work, CUcontext context)
{
    gpu.launch = ARGUMENTS(struct launch, work);
    gpu.context = context;
    switch (setjmp(gpu.fault)) {
    case 0:
        run_grid(gpu.launch);
        return CUDA_SUCCESS;
    case CUDA_ERROR_MISALIGNED_ADDRESS:
        return CUDA_ERROR_MISALIGNED_ADDRESS;
    default:
        return CUDA_ERROR_ILLEGAL_ADDRESS;
    }
}

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    CALL(NEEDS_CONTEXT);
    static CUmodule all;
    TRY(check_captures());
    if ((uintptr_t)image % 8 != 0 || *(const uint32_t *)image != FATBIN_MAGIC)
        return CUDA_ERROR_INVALID_IMAGE;
    *module = allocate(sizeof **module);
    for (int i = 0; kernels[i].name; i++)
        (*module)->functions[i] = (struct CUfunc_st){current_owner(), &kernels[i]};
    (*module)->next = all;
    all = *module;
    counts.module_loads++;
    return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name)
{
    CALL(NEEDS_CONTEXT);
    for (*hfunc = hmod->functions; (*hfunc)->kernel; ++*hfunc)
        if (strcmp((*hfunc)->kernel->name, name) == 0)
            return CUDA_SUCCESS;
    return CUDA_ERROR_NOT_FOUND;
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra)
{
    CALL(NEEDS_CONTEXT);
    size_t bytes = f->kernel->parameter_bytes;
    if (context_of(f->owner) != current_context())
        return CUDA_ERROR_INVALID_HANDLE;
    if (gridDimX == 0 || gridDimX > INT32_MAX || blockDimX == 0 || blockDimX > MAX_THREADS ||
        gridDimY * gridDimZ * blockDimY * blockDimZ != 1 || sharedMemBytes > MAX_SHARED_BYTES ||
        bytes > MAX_PARAMETER_BYTES || extra)
        return CUDA_ERROR_INVALID_VALUE;

    struct launch *launch = allocate(sizeof *launch + bytes);
    *launch = (struct launch){f->kernel, gridDimX, blockDimX, sharedMemBytes};
    memcpy(launch->parameter, kernelParams[0], bytes);
    struct work *work = make_work(run_launch, launch, sizeof *launch + bytes);
    free(launch);
    counts.launches++;
    counts.thread_blocks += gridDimX;
    return submit(hStream, work);
}
