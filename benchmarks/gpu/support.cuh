/* What the GPU benchmarks share. All end the program on a failure. */
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <libpack.h>

extern "C" {
#include "common/report.h"
#include "layouts/layouts.h"
}

inline void require(cudaError_t error)
{
    if (error != cudaSuccess)
        fail("CUDA: %s", cudaGetErrorString(error));
}

template <class T> using Owned = std::shared_ptr<T>;

inline Owned<char> on_device(size_t bytes)
{
    char *memory;
    require(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
}

inline Owned<char> pinned(size_t bytes)
{
    char *memory;
    require(cudaMallocHost(&memory, bytes));
    return {memory, cudaFreeHost};
}

inline Owned<char> pageable(size_t bytes)
{
    return {static_cast<char *>(allocate(static_cast<int64_t>(bytes))), free};
}

template <class T> Owned<T> upload(const std::vector<T> &values)
{
    Owned<char> memory = on_device(values.size() * sizeof(T));
    require(cudaMemcpy(memory.get(), values.data(), values.size() * sizeof(T), cudaMemcpyDefault));
    require(cudaDeviceSynchronize());
    return {memory, reinterpret_cast<T *>(memory.get())};
}

inline Owned<pk_type> own(pk_type *type)
{
    return {type, pk_type_unref};
}

constexpr unsigned THREADS = 256;

inline unsigned thread_blocks_for(size_t threads)
{
    return static_cast<unsigned>((threads + THREADS - 1) / THREADS);
}

__device__ inline size_t thread_number()
{
    return blockIdx.x * static_cast<size_t>(THREADS) + threadIdx.x;
}

/* Zeros would hide wrong indexing, and may move faster than real data. */
void fill_with_noise(char *memory, size_t bytes);
void require_equal(const std::string &name, const char *a, const char *b, size_t bytes);

using Work = std::function<void()>;

/* Median seconds by CUDA events, for work that is queued on the legacy CUDA stream. */
double device_seconds(Work work);

/* Median seconds by the host's clock, for work that waits for its own end. */
double host_seconds(Work work, int iterations);

void start_and_wait(const std::vector<pk_job> &jobs);

/* A rehearsal, on the driver double, only shows that everything runs. */
extern bool is_rehearsal;

inline int64_t scaled(int64_t bytes)
{
    return is_rehearsal ? bytes >> 11 : bytes;
}

/* The names of a table's columns, which end with NULL. */
using Columns = std::array<const char *, 16>;

inline void put_rate(size_t bytes, double seconds)
{
    put_real(seconds > 0 ? static_cast<double>(bytes) / seconds / 1e9 : NAN);
}

/* The last two cells of a row. A target of 0 is none. */
inline void put_target(double percent, double target)
{
    put_real(target > 0 ? target : NAN);
    put_text(target <= 0 ? "" : percent >= target ? "met" : "MISSED");
    end_row();
}

/* The parts of the program. */
void time_small_calls();
void time_packing_to_host();
void time_probes(const char *group);
