/* Checks that the driver double catches the mistakes that it is meant to. */
#include <unistd.h>

#include "backend/cuda/driver/context.h"
#include "backend/cuda/kernels/job.h"
#include "controls.h"

START_TEST(a_missing_wait_by_the_host_shows)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, ON_GPU(0), PINNED);
    pk_request *request;
    REQUIRE_OK(pk_start(&job, 1, NULL, NULL, &request));
    REQUIRE_OK(pk_test(&request));
    ck_assert(request && !is_packed(&job));
    REQUIRE_OK(pk_wait(&request));
    ck_assert(is_packed(&job));
}
END_TEST

START_TEST(a_missing_wait_between_streams_shows)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 99, ON_GPU(0), ON_HOST);
    SET(.ignores_waits = true);
    cost_of(&job, 1, NULL);
    ck_assert(!is_packed(&job));
}
END_TEST

/* Has the library's kernel copy one word of 16 bytes. */
static CUresult copy_word(const char *from, char *to)
{
    struct pki_context *context;
    struct pki_job job = {{(uintptr_t)from},      {(uintptr_t)to}, .bytes = 16, .tiles = 1,
                          .method = PKI_BY_WORDS, .width = 16,     .unroll = 1};
    REQUIRE_OK(pki_context_of(gpu_context(0), &context));
    REQUIRE_OK(pki_context_ready(context));
    push_gpu(0);
    CUDA(cuLaunchKernel, context->kernels[0][PKI_ONE_JOB], 1, 1, 1, PKI_THREADS, 1, 1, 0, NULL,
         &(void *){&job}, NULL);
    return DRIVER(cuStreamSynchronize)(NULL);
}

START_TEST(a_bad_access_breaks_the_context)
{
    char *own = noise_in(ON_GPU(0), 64);
    const struct {
        char *from, *to;
        CUresult result;
    } cases[] = {
        {own + 48, own, CUDA_SUCCESS},
        {own + 24, own, CUDA_ERROR_MISALIGNED_ADDRESS},
        {own + 48, own + 4, CUDA_ERROR_MISALIGNED_ADDRESS},
        {own + 64, own, CUDA_ERROR_ILLEGAL_ADDRESS},
        {noise_in(ON_GPU(1), 64), own, CUDA_ERROR_ILLEGAL_ADDRESS},
        {noise_in(ON_HOST, 64), own, CUDA_ERROR_ILLEGAL_ADDRESS},
    };
    ck_assert_int_eq(copy_word(cases[_i].from, cases[_i].to), cases[_i].result);
}
END_TEST

/* A system call fails where a plain read would kill the process. */
START_TEST(the_host_cannot_read_device_memory)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], noise_in(PINNED, 64), 1), 1);
    ck_assert_int_eq(write(ends[1], noise_in(ON_GPU(0), 64), 1), -1);
}
END_TEST

START_TEST(the_legacy_stream_is_unusable_while_a_blocking_one_is_captured)
{
    CUdeviceptr memory = (uintptr_t)noise_in(ON_GPU(0), 64);
    CUstream stream;
    CUevent event;
    push_gpu(0);
    CUDA(cuEventCreate, &event, CU_EVENT_DISABLE_TIMING);
    CUDA(cuStreamCreate, &stream, CU_STREAM_DEFAULT);
    CUDA(cuStreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    CUDA(cuThreadExchangeStreamCaptureMode, &(CUstreamCaptureMode){CU_STREAM_CAPTURE_MODE_RELAXED});
    CUresult result = _i == 0   ? DRIVER(cuMemcpyAsync)(memory, memory + 32, 32, NULL)
                      : _i == 1 ? DRIVER(cuEventRecord)(event, NULL)
                      : _i == 2 ? DRIVER(cuStreamWaitEvent)(NULL, event, CU_EVENT_WAIT_DEFAULT)
                      : _i == 3 ? DRIVER(cuStreamSynchronize)(NULL)
                                : DRIVER(cuStreamQuery)(NULL);
    ck_assert_int_eq(result, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
    ck_assert_int_eq(DRIVER(cuMemcpyAsync)(memory, memory + 32, 32, stream),
                     CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    ck_assert_int_eq(DRIVER(cuStreamEndCapture)(stream, &(CUgraph){NULL}),
                     CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
}
END_TEST

START_TEST(the_start_of_a_page_says_nothing_of_a_small_allocation)
{
    CUdeviceptr memory = (uintptr_t)noise_in(_i ? MANAGED : ON_GPU(0), 64);
    unsigned type = CU_MEMORYTYPE_DEVICE;
    CUDA(cuPointerGetAttributes, 1, &(CUpointer_attribute){CU_POINTER_ATTRIBUTE_MEMORY_TYPE},
         &(void *){&type}, memory - memory % (2 << 20));
    ck_assert_int_eq(type, 0);
}
END_TEST

SUITE("the double", {a_missing_wait_by_the_host_shows}, {a_missing_wait_between_streams_shows},
      {a_bad_access_breaks_the_context, 6}, {the_host_cannot_read_device_memory},
      {the_legacy_stream_is_unusable_while_a_blocking_one_is_captured, 5},
      {the_start_of_a_page_says_nothing_of_a_small_allocation, 2})
