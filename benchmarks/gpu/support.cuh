/* What the GPU benchmarks share. All end the program on a failure. */
#pragma once

#include <algorithm>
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

inline const char *met_or_missed(bool met)
{
    return met ? "met" : "MISSED";
}
