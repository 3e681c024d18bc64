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

static void start_and_wait(const std::vector<pk_job> &jobs)
{
    pk_request *request;
    require(pk_start(jobs.data(), static_cast<int64_t>(jobs.size()), nullptr, nullptr, &request));
    require(pk_wait(&request));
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
    printf("\nMicroseconds, with the wait. An empty launch takes %.2f.\n", empty * 1e6);
    for (const std::vector<pk_job> &jobs : {std::vector<pk_job>{faces[4]}, faces}) {
        double target = jobs.size() == 1 ? 1.2 : 2;
        double seconds[] = {host_seconds([&] { enqueue_and_wait(jobs, queue); }, ITERATIONS),
                            host_seconds([&] { start_and_wait(jobs); }, ITERATIONS)};
        for (int i = 0; i < 2; i++)
            printf("%2zu faces by %-10s %7.2f  %.2f times as long; %.1f: %s\n", jobs.size(),
                   i ? "pk_start" : "pk_enqueue", seconds[i] * 1e6, seconds[i] / empty, target,
                   met_or_missed(seconds[i] <= target * empty));
    }
    require(cudaStreamDestroy(queue));
}

void time_packing_to_host()
{
    constexpr int64_t BYTES = 128 << 20;
    constexpr int ITERATIONS = 7;
    Owned<char> user = on_device(2 * BYTES);
    fill_with_noise(user.get(), 2 * BYTES);
    std::vector<char> pageable(BYTES, 1);
    char *pinned;
    require(cudaMallocHost(&pinned, BYTES));
    printf("\nFrom the device to the host, in GB/s.\n");
    for (char *host : {pinned, pageable.data()}) {
        double plain = host_seconds(
            [&] { require(cudaMemcpy(host, user.get(), BYTES, cudaMemcpyDeviceToHost)); },
            ITERATIONS);
        for (int64_t block : {1, 4, 8, 256}) {
            Owned<pk_type> type =
                own(layout_of("vector(%ld,%ld,%ld,byte)", BYTES / block, block, 2 * block));
            double seconds = host_seconds(
                [&] {
                    start_and_wait({{user.get(), 1, type.get(), 0, host, BYTES, PK_BYTE, 0}});
                },
                ITERATIONS);
            printf("%-8s blocks of %3ld %6.1f  %3.0f%% of a plain copy%s%s\n",
                   host == pinned ? "pinned" : "pageable", block, BYTES / seconds / 1e9,
                   100 * plain / seconds, host == pinned ? "; 85%: " : "",
                   host == pinned ? met_or_missed(plain >= 0.85 * seconds) : "");
        }
    }
    require(cudaFreeHost(pinned));
}
