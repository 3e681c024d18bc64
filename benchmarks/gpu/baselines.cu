#include "layout.cuh"

#include <cub/device/device_memcpy.cuh>

double time_pitched_copy(const Layout &layout, Buffers buffers)
{
    constexpr size_t MAX_PITCH = INT32_MAX;
    const Box &box = layout.box;
    if (box.rows == 0 || box.pitch > MAX_PITCH)
        return 0;
    cudaPitchedPtr user = {buffers.user + box.corner, box.pitch, box.row_bytes, box.plane_rows};
    cudaPitchedPtr packed = {buffers.packed, box.row_bytes, box.row_bytes, box.rows};
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = buffers.packs ? user : packed;
    copy.dstPtr = buffers.packs ? packed : user;
    copy.extent = {box.row_bytes, box.rows, box.planes};
    copy.kind = cudaMemcpyDeviceToDevice;
    auto start = [&] {
        return box.planes > 1
                   ? cudaMemcpy3DAsync(&copy)
                   : cudaMemcpy2DAsync(copy.dstPtr.ptr, copy.dstPtr.pitch, copy.srcPtr.ptr,
                                       copy.srcPtr.pitch, box.row_bytes, box.rows, copy.kind);
    };

    /* CUDA may refuse this many rows, or copy narrow ones so slowly that one sample must do. */
    double began = now();
    cudaError_t error = start();
    require(cudaDeviceSynchronize());
    double once = now() - began;
    if (error != cudaSuccess) {
        cudaGetLastError();
        return 0;
    }
    return once > 0.02 ? once : device_seconds([&] { require(start()); });
}

struct Runs {
    std::vector<char *> from, to;
    std::vector<uint32_t> sizes;
    int64_t bytes;
};

static Runs runs_of(const Layout &layout, Buffers buffers, int64_t max)
{
    std::vector<iovec> entries(static_cast<size_t>(max));
    Runs runs;
    int64_t count =
        pk_iov(buffers.user, 1, layout.type.get(), 0, INT64_MAX, entries.data(), max, &runs.bytes);
    require(count);
    char *packed = buffers.packed;
    for (int64_t i = 0; i < count; packed += entries[i++].iov_len) {
        char *user = static_cast<char *>(entries[i].iov_base);
        runs.from.push_back(buffers.packs ? user : packed);
        runs.to.push_back(buffers.packs ? packed : user);
        runs.sizes.push_back(static_cast<uint32_t>(entries[i].iov_len));
    }
    return runs;
}

double time_copy_per_block(const Layout &layout, Buffers buffers)
{
    Runs runs = runs_of(layout, buffers, 300);
    double seconds = device_seconds([&] {
        for (size_t i = 0; i < runs.sizes.size(); i++)
            require(
                cudaMemcpyAsync(runs.to[i], runs.from[i], runs.sizes[i], cudaMemcpyDeviceToDevice));
    });
    return seconds * static_cast<double>(layout.bytes()) / static_cast<double>(runs.bytes);
}

double time_cub(const Layout &layout, Buffers buffers)
{
    constexpr int64_t MAX_RUNS = 1 << 24; /* CUB's three lists take 20 bytes for each */
    int64_t count = pk_iov_count(1, layout.type.get());
    if (count > MAX_RUNS)
        return 0;
    Runs runs = runs_of(layout, buffers, count);
    Owned<char *> from = upload(runs.from), to = upload(runs.to);
    Owned<uint32_t> sizes = upload(runs.sizes);
    size_t scratch_bytes = 0;
    auto copy = [&](void *scratch) {
        require(cub::DeviceMemcpy::Batched(scratch, scratch_bytes, from.get(), to.get(),
                                           sizes.get(), static_cast<uint32_t>(count)));
    };
    copy(nullptr);
    Owned<char> scratch = on_device(scratch_bytes + 1);
    return device_seconds([&] { copy(scratch.get()); });
}

static __global__ void copy_words(const uint4 *from, uint4 *to, size_t words)
{
    if (thread_number() < words)
        to[thread_number()] = from[thread_number()];
}

double time_roof(size_t bytes)
{
    size_t words = (bytes + sizeof(uint4) - 1) / sizeof(uint4);
    Owned<char> from = on_device(words * sizeof(uint4)), to = on_device(words * sizeof(uint4));
    fill_with_noise(from.get(), bytes);
    double by_kernel = device_seconds([&] {
        copy_words<<<thread_blocks_for(words), THREADS>>>(
            reinterpret_cast<uint4 *>(from.get()), reinterpret_cast<uint4 *>(to.get()), words);
    });
    return std::min(by_kernel, device_seconds([&] {
                        require(
                            cudaMemcpyAsync(to.get(), from.get(), bytes, cudaMemcpyDeviceToDevice));
                    }));
}
