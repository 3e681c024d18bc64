/* Small calls beside an empty launch, and packing to the host beside a plain copy. */
#include "support.cuh"

static __global__ void do_nothing()
{
}

static void enqueue_and_wait(const std::vector<pk_job> &jobs, cudaStream_t queue)
{
    require(pk_enqueue(jobs.data(), static_cast<int64_t>(jobs.size()), nullptr, nullptr, queue));
    require(cudaStreamSynchronize(queue));
}

void time_small_calls()
{
    constexpr int ITERATIONS = 2001, SIDE = 36, FACE_BYTES = 2 * 32 * 32 * sizeof(double);
    Owned<char> grid = on_device(sizeof(double[SIDE][SIDE][SIDE])),
                packed = on_device(27 * FACE_BYTES);
    fill_with_noise(grid.get(), sizeof(double[SIDE][SIDE][SIDE]));
    require(cudaDeviceSynchronize());
    std::vector<Owned<pk_type>> types;
    std::vector<pk_job> faces;
    for (int i = 0; i < 27; i++) {
        const int sizes[] = {2, 32, 2}, starts[] = {2, 2, 32}, x = i % 3, y = i / 3 % 3, z = i / 9;
        types.push_back(own(layout_of("subarray([36,36,36],[%d,%d,%d],[%d,%d,%d],double)", sizes[x],
                                      sizes[y], sizes[z], starts[x], starts[y], starts[z])));
        if (i != 13)
            faces.push_back({grid.get(), 1, types[i].get(), 0, packed.get() + i * FACE_BYTES,
                             FACE_BYTES, PK_BYTE, 0});
    }

    cudaStream_t queue;
    require(cudaStreamCreateWithFlags(&queue, cudaStreamNonBlocking));
    double empty = host_seconds(
        [&] {
            do_nothing<<<1, 1, 0, queue>>>();
            require(cudaStreamSynchronize(queue));
        },
        ITERATIONS);
    report_table(
        "Small calls, with the wait", false,
        Columns{"Call", "Faces", "Time (us)", "Empty (us)", "Of empty (%)", "Wanted", "Target"}
            .data());
    for (const std::vector<pk_job> &jobs : {std::vector<pk_job>{faces[4]}, faces}) {
        double seconds[] = {host_seconds([&] { enqueue_and_wait(jobs, queue); }, ITERATIONS),
                            host_seconds([&] { start_and_wait(jobs); }, ITERATIONS)};
        for (int i = 0; i < 2; i++) {
            put_text(i ? "pk_start" : "pk_enqueue"), put_count(static_cast<int64_t>(jobs.size()));
            put_real(seconds[i] * 1e6), put_real(empty * 1e6), put_real(100 * empty / seconds[i]);
            put_target(100 * empty / seconds[i], 100 / (jobs.size() == 1 ? 1.2 : 2));
        }
    }
    require(cudaStreamDestroy(queue));
}

void time_packing_to_host()
{
    constexpr int ITERATIONS = 7;
    const int64_t bytes = scaled(128 << 20);
    Owned<char> user = on_device(2 * bytes);
    fill_with_noise(user.get(), 2 * bytes);
    report_table("From the device to the host", false,
                 Columns{"Memory", "Block", "GB/s", "Of a copy (%)", "Wanted", "Target"}.data());
    for (bool is_pinned : {true, false}) {
        Owned<char> host = is_pinned ? pinned(bytes) : pageable(bytes);
        double plain = host_seconds(
            [&] { require(cudaMemcpy(host.get(), user.get(), bytes, cudaMemcpyDeviceToHost)); },
            ITERATIONS);
        for (int64_t block : {1, 4, 8, 256}) {
            Owned<pk_type> type =
                own(layout_of("vector(%ld,%ld,%ld,byte)", bytes / block, block, 2 * block));
            pk_job job = {user.get(), 1, type.get(), 0, host.get(), bytes, PK_BYTE, 0};
            double seconds = host_seconds([&] { start_and_wait({job}); }, ITERATIONS);
            put_text(is_pinned ? "pinned" : "pageable"), put_count(block);
            put_rate(bytes, seconds), put_real(100 * plain / seconds);
            put_target(100 * plain / seconds, is_pinned ? 85 : 0);
        }
    }
}
