#include "support.cuh"

bool is_rehearsal;

constexpr unsigned THREAD_BLOCKS = 4096;
constexpr size_t GRID = static_cast<size_t>(THREAD_BLOCKS) * THREADS;

static __global__ void write_noise(char *memory, size_t bytes)
{
    for (size_t i = thread_number(); i < bytes; i += GRID) {
        size_t mixed = (i + 1) * 0x9E3779B97F4A7C15;
        memory[i] = static_cast<char>((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 >> 56);
    }
}

void fill_with_noise(char *memory, size_t bytes)
{
    write_noise<<<THREAD_BLOCKS, THREADS>>>(memory, bytes);
    require(cudaGetLastError());
}

static __global__ void compare(const char *a, const char *b, size_t bytes, int *differs)
{
    for (size_t i = thread_number(); i < bytes; i += GRID)
        if (a[i] != b[i])
            *differs = 1;
}

void require_equal(const std::string &name, const char *a, const char *b, size_t bytes)
{
    Owned<int> flag = upload(std::vector<int>{0});
    compare<<<THREAD_BLOCKS, THREADS>>>(a, b, bytes, flag.get());
    require(cudaGetLastError());
    int differs;
    require(cudaMemcpy(&differs, flag.get(), sizeof differs, cudaMemcpyDeviceToHost));
    if (differs)
        fail("%s: the bytes are wrong", name.c_str());
}

/* Times several launches in a row, so that the GPU seldom waits for the host. */
static double time_by_events(void *work, int)
{
    constexpr int IN_A_ROW = 3;
    cudaEvent_t start, end;
    float milliseconds;
    require(cudaEventCreate(&start)), require(cudaEventCreate(&end));
    require(cudaEventRecord(start));
    for (int i = 0; i < IN_A_ROW; i++)
        (*static_cast<Work *>(work))();
    require(cudaEventRecord(end));
    require(cudaEventSynchronize(end));
    require(cudaGetLastError());
    require(cudaEventElapsedTime(&milliseconds, start, end));
    require(cudaEventDestroy(start)), require(cudaEventDestroy(end));
    return milliseconds / 1e3 / IN_A_ROW;
}

double device_seconds(Work work)
{
    return measure({nullptr, nullptr, &work, 1, 7, 1, time_by_events}).of[0].median;
}

double host_seconds(Work work, int iterations)
{
    auto run = [](void *context, int) { (*static_cast<Work *>(context))(); };
    return measure({run, nullptr, &work, 1, iterations}).of[0].median;
}

void start_and_wait(const std::vector<pk_job> &jobs)
{
    pk_request *request;
    require(pk_start(jobs.data(), static_cast<int64_t>(jobs.size()), nullptr, nullptr, &request));
    require(pk_wait(&request));
}
